//! The dialog for changing one state to another.

use bevy_egui::egui::Ui;

use super::command::StateCommand;
use super::swatch::{Swatches, title};
use crate::game::dialog::{Dialog, DialogCommand};
use crate::game::editing::Hand;
use crate::game::panel::Context;
use crate::game::theme::widgets;

pub const REPLACE: Dialog = Dialog("Replace a state");
const WIDTH: f32 = 460.0;
const COLUMNS: u16 = 16;
const MOST_ROWS: f32 = 3.5;

#[derive(Clone)]
struct ReplaceForm {
    from: u8,
    to: u8,
}

pub fn show(ui: &Ui, cx: &Context) {
    let rule = cx.board.grid().rule();
    let has_selection = cx.board.selection().is_some();
    let first = || match cx.get::<Hand>().state_under(rule) {
        1 => ReplaceForm { from: 1, to: 0 },
        to => ReplaceForm { from: 1, to },
    };
    cx.form_dialog(ui, REPLACE, WIDTH, first, |ui, ReplaceForm { from, to }| {
        for (name, state) in [("From", &mut *from), ("To", &mut *to)] {
            ui.label(format!("{name}: {}", title(rule, *state)));
            let swatches = Swatches { name, rule, chosen: *state, columns: COLUMNS, most_rows: MOST_ROWS };
            if let Some(clicked) = swatches.show(ui, cx.palette) {
                *state = clicked;
            }
        }
        let is_possible = *from != 0 || has_selection;
        if !is_possible {
            widgets::fault(ui, "Empty cells can be replaced only in a selection.");
        }
        let label = if has_selection { "Replace in the selection" } else { "Replace everywhere" };
        if cx.primary_if(ui, is_possible && from != to, label).clicked() {
            cx.send(StateCommand::Replace { from: *from, to: *to });
            cx.send(DialogCommand::Close);
        }
    });
}
