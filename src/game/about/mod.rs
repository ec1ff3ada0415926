//! About Petri: the version, the graphics adapter, the folders and the licences.

use bevy::render::renderer::RenderAdapterInfo;
use bevy_egui::egui::{CollapsingHeader, RichText, Ui};

use super::dialog::Dialog;
use super::panel::Context;
use super::storage::Folders;
use super::theme::widgets;
use crate::life::simd_level_in_use;

pub const ABOUT: Dialog = Dialog("About Petri");
const WIDTH: f32 = 620.0;

const LICENCES: [(&str, &str); 2] = [
    ("Petri: the MIT licence", include_str!("../../../LICENSE")),
    ("Its font, Inter: the Open Font License", include_str!("../../../assets/fonts/LICENSE.txt")),
];

/// Such as `Petri 0.1.0 for linux, x86_64`.
pub fn version() -> String {
    use std::env::consts::{ARCH, OS};
    format!("Petri {} for {OS}, {ARCH}", env!("CARGO_PKG_VERSION"))
}

/// The adapter's name, the interface that it is used through, and its driver.
pub fn adapter(info: &wgpu::AdapterInfo) -> String {
    let interface = match info.backend {
        wgpu::Backend::Vulkan => "Vulkan",
        wgpu::Backend::Metal => "Metal",
        wgpu::Backend::Dx12 => "DirectX 12",
        wgpu::Backend::Gl => "OpenGL",
        other => other.to_str(),
    };
    let driver = format!("{} {}", info.driver, info.driver_info);
    format!("{}, through {interface} ({})", info.name, driver.trim())
}

pub fn dialog(ui: &Ui, cx: &Context) {
    cx.dialog(ui, ABOUT, WIDTH, |ui| {
        let facts = facts(cx);
        for (name, value) in &facts {
            widgets::caption(ui, name);
            ui.label(value);
        }
        if ui.button("Copy these details").on_hover_text("For a report of a fault").clicked() {
            let lines: Vec<String> = facts.iter().map(|(name, value)| format!("{name}: {value}")).collect();
            ui.ctx().copy_text(lines.join("\n"));
        }
        licences(ui);
    });
}

fn facts(cx: &Context) -> Vec<(&'static str, String)> {
    let mut facts = vec![("Version", version())];
    if let Some(info) = cx.find::<RenderAdapterInfo>() {
        facts.push(("Graphics", adapter(info)));
    }
    facts.push(("SIMD instructions", simd_level_in_use().to_string()));
    if let Some(folders) = cx.find::<Folders>() {
        facts.push(("Your boards, patterns and rules", folders.data.display().to_string()));
        facts.push(("Settings", folders.config.display().to_string()));
        facts.push(("Logs of crashes", folders.logs().display().to_string()));
    }
    facts
}

fn licences(ui: &mut Ui) {
    widgets::caption(ui, "Licences");
    for (title, text) in LICENCES {
        CollapsingHeader::new(title).show(ui, |ui| ui.label(RichText::new(text).small()));
    }
    ui.label(
        "Petri is built on Bevy, egui and other free libraries, and its icons are Phosphor's. Their licences are in \
         the file THIRD-PARTY-LICENSES.txt, which comes with every package.",
    );
    ui.label(
        "Patterns' names, finders and cells are as LifeWiki's contributors record them. The rarities of objects are \
         from the census of Catagolue's contributors.",
    );
}
