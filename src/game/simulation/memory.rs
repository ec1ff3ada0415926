//! How much memory a run may use, and the dialog that sets it.

use std::sync::LazyLock;

use bevy_egui::egui::Ui;
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use crate::game::dialog::Dialog;
use crate::game::panel::Context;
use crate::game::settings::{LEAST_MEMORY_MIB, Settings};
use crate::life::DEFAULT_MEMORY_MIB;

pub const MEMORY: Dialog = Dialog("Memory");
const WIDTH: f32 = 420.0;
/// Unless the player says otherwise, a run may use one part in this many of the machine's memory.
const USUAL_PARTS: usize = 4;

/// The memory of the machine, or of the container that the game runs in.
static MACHINE_MIB: LazyLock<usize> = LazyLock::new(|| {
    let system = System::new_with_specifics(
        RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()),
    );
    if system.total_memory() == 0 {
        return USUAL_PARTS * DEFAULT_MEMORY_MIB;
    }
    let bytes = system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory);
    (bytes >> 20) as usize
});

fn usual_mib() -> usize {
    (*MACHINE_MIB / USUAL_PARTS).max(LEAST_MEMORY_MIB)
}

/// The limit in force.
pub(super) fn limit_mib(settings: &Settings) -> usize {
    settings.memory_mib.unwrap_or_else(usual_mib)
}

fn size_text(mebibytes: usize) -> String {
    if mebibytes < 1024 {
        return format!("{mebibytes} MiB");
    }
    let tenths_of_a_gib = (mebibytes as f64 / 102.4).round();
    format!("{} GiB", tenths_of_a_gib / 10.0)
}

pub fn dialog(ui: &Ui, cx: &Context) {
    cx.dialog(ui, MEMORY, WIDTH, |ui| {
        ui.label("The most that a run may use. Very large patterns run faster with more.");
        let doubles = std::iter::successors(Some(LEAST_MEMORY_MIB), |mebibytes| mebibytes.checked_mul(2));
        let mut choices: Vec<usize> = doubles.take_while(|&mebibytes| mebibytes < *MACHINE_MIB).collect();
        if let Some(chosen) = cx.settings.memory_mib
            && !choices.contains(&chosen)
        {
            choices.push(chosen);
        }
        cx.configure(|settings| {
            ui.horizontal_wrapped(|ui| {
                ui.selectable_value(
                    &mut settings.memory_mib,
                    None,
                    format!("Automatic, {}", size_text(usual_mib())),
                );
                for choice in choices {
                    ui.selectable_value(&mut settings.memory_mib, Some(choice), size_text(choice));
                }
            });
        });
        ui.weak(
            "Automatic is a quarter of this machine's memory. The timeline and Undo take up to 224 MiB more.",
        );
    });
}
