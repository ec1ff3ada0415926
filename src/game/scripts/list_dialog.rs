//! The recent scripts and the player's own, and where Golly is.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Button, RichText, Ui, vec2};

use super::choosing::{GOLLY_FOLDER, RUN_SCRIPT, SCRIPT_LIST};
use super::command::ScriptCommand;
use super::record::ScriptRecord;
use super::state::Scripts;
use crate::game::dialog::DialogCommand;
use crate::game::panel::Context;
use crate::game::picker::PickerCommand;
use crate::game::shortening::short_name;
use crate::game::storage::Folders;
use crate::game::theme::{size, widgets};

const WIDTH: f32 = 520.0;

pub fn show(ui: &Ui, cx: &Context) {
    cx.dialog(ui, SCRIPT_LIST, WIDTH, |ui| {
        let record = cx.get::<ScriptRecord>();
        ui.label("Petri runs Golly's scripts, in Lua and Python. A whole run is one step to undo.");
        if ui.button("Run a file…").clicked() {
            cx.send(DialogCommand::Close);
            cx.send(PickerCommand::Ask(RUN_SCRIPT));
        }
        if !record.recent.is_empty() {
            widgets::caption(ui, "Recent");
            ui.push_id("recent", |ui| rows(ui, cx, &record.recent));
        }
        if let Some(folders) = cx.find::<Folders>() {
            widgets::caption(ui, "Your scripts");
            ui.push_id("own", |ui| rows(ui, cx, &cx.get::<Scripts>().own));
            remark(ui, &format!("Scripts that you put in {} are listed here.", folders.scripts().display()));
        }
        widgets::caption(ui, "Golly");
        match &record.golly {
            Some(golly) => remark(ui, &format!("Its libraries and rules come from {}.", golly.display())),
            None => remark(
                ui,
                "Many scripts need its gplus or glife. Petri looks where Golly is usually installed.",
            ),
        }
        cx.button(ui, "Choose Golly's folder…", "", PickerCommand::Ask(GOLLY_FOLDER));
    });
}

fn remark(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).small().weak());
}

fn rows(ui: &mut Ui, cx: &Context, files: &[PathBuf]) {
    ui.spacing_mut().item_spacing.y = size::GAP_HAIRLINE;
    for file in files {
        let folder = RichText::new(file.parent().map(name_of).unwrap_or_default()).small().weak();
        let button = Button::selectable(false, name_of(file)).right_text(folder).truncate();
        let row = ui.add(button.min_size(vec2(ui.available_width(), size::CONTROL_HEIGHT_SMALL)));
        if row.on_hover_text(file.to_string_lossy()).clicked() {
            cx.send(DialogCommand::Close);
            cx.send(ScriptCommand::Run(file.clone()));
        }
    }
}

pub fn name_of(path: &Path) -> String {
    short_name(&path.file_name().unwrap_or_default().to_string_lossy())
}
