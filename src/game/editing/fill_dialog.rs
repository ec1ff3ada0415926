//! The dialog for filling the selection at random.

use bevy_egui::egui::Ui;

use super::command::EditCommand;
use crate::game::dialog::{Dialog, DialogCommand};
use crate::game::panel::Context;
use crate::game::theme::widgets;
use crate::life::{Lattice, Soup, Symmetry};

const DEFAULT_PERCENT: usize = 35;
/// Suggested seeds are below this, so that they are short enough to note down.
const SEED_LIMIT: u32 = 1_000_000;
const SLIDER_WIDTH: f32 = 315.0;
const SEED_FIELD_WIDTH: f32 = 200.0;

pub const FILL: Dialog = Dialog("Fill at random");
const WIDTH: f32 = 420.0;

pub(super) fn symmetries(lattice: Lattice) -> [(&'static str, Symmetry); 7] {
    [
        ("None", Symmetry::None),
        ("Left and right", Symmetry::LeftRight),
        ("Top and bottom", Symmetry::TopBottom),
        ("Both mirrors", Symmetry::BothMirrors),
        ("Half turn", Symmetry::HalfTurn),
        (if lattice == Lattice::Square { "Quarter turn" } else { "Sixth of a turn" }, Symmetry::QuarterTurn),
        ("Full", Symmetry::Full),
    ]
}

#[derive(Clone)]
struct FillForm {
    percent: usize,
    symmetry: Symmetry,
    seed: String,
}

impl Default for FillForm {
    fn default() -> Self {
        Self { percent: DEFAULT_PERCENT, symmetry: Symmetry::None, seed: new_seed() }
    }
}

fn new_seed() -> String {
    fastrand::u32(..SEED_LIMIT).to_string()
}

pub fn show(ui: &Ui, cx: &Context) {
    cx.dialog(ui, FILL, WIDTH, |ui| widgets::with_form(ui, |ui, form| fields(ui, cx, form)));
}

fn fields(ui: &mut Ui, cx: &Context, form: &mut FillForm) {
    widgets::caption(ui, "Density");
    ui.horizontal(|ui| {
        cx.slider(ui, "Density", &mut form.percent, 100, SLIDER_WIDTH);
        ui.label(format!("{}%", form.percent));
    });
    widgets::caption(ui, "Symmetry");
    ui.horizontal_wrapped(|ui| {
        for (label, symmetry) in symmetries(cx.view.lattice()) {
            ui.selectable_value(&mut form.symmetry, symmetry, label);
        }
    });
    widgets::caption(ui, "Seed");
    let field = ui.horizontal(|ui| {
        let field = widgets::field(ui, "Seed", &mut form.seed, "", SEED_FIELD_WIDTH);
        if ui.button("Another").clicked() {
            form.seed = new_seed();
        }
        field
    });
    widgets::focus_by_default(&field.inner);
    let seed = form.seed.trim().parse::<u64>();
    if seed.is_ok() {
        ui.weak("The same choices and size always give the same cells.");
    } else {
        widgets::fault(ui, "A seed is a whole number of up to 19 digits.");
    }
    let is_wanted = cx.primary_if(ui, seed.is_ok(), "Fill").clicked() || widgets::entered(&field.inner);
    if is_wanted && let Ok(seed) = seed {
        cx.send(EditCommand::Fill(Soup { percent: form.percent as u8, symmetry: form.symmetry, seed }));
        cx.send(DialogCommand::Close);
    }
}
