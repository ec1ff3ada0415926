//! The question that is asked when quitting would lose work.

use bevy_egui::egui::Ui;

use super::command::{NOT_STORED, QuitCommand, Quitting, SAVE_ELSEWHERE};
use crate::game::dialog::DialogCommand;
use crate::game::panel::Context;
use crate::game::picker::PickerCommand;
use crate::game::theme::{size, widgets};

const WIDTH: f32 = 560.0;

pub fn show(ui: &Ui, cx: &Context) {
    let Quitting { at_risk, cause, .. } = cx.get();
    cx.dialog(ui, NOT_STORED, WIDTH, |ui| {
        ui.label(format!("Quitting now could lose {at_risk}."));
        widgets::fault(ui, cause);
        ui.add_space(size::GAP);
        ui.horizontal_wrapped(|ui| {
            let save = ui.add(cx.primary("Save elsewhere…"));
            widgets::focus_by_default(&save);
            cx.wire(save, "Write it to a zip file, and quit", PickerCommand::Ask(SAVE_ELSEWHERE));
            cx.button(ui, "Try again", "Quit if it can be stored now", QuitCommand::TryAgain);
            cx.button(ui, "Keep playing", "", DialogCommand::Close);
            cx.button(ui, "Quit anyway", "", QuitCommand::Anyway);
        });
    });
}
