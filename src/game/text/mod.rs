//! The Text tool: a dialog that puts typed words in hand as cells.

use bevy_egui::egui::{Ui, vec2};

use super::dialog::{Dialog, DialogCommand};
use super::document::Ability;
use super::editing::{EditCommand, Hand};
use super::notices::capitalised;
use super::panel::Context;
use super::theme::thumbnail::{self, Thumbnail};
use super::theme::widgets;
use crate::lettering::{LetterSize, lettering};
use crate::life::Grid;

pub(super) const WRITE_TEXT: Dialog = Dialog("Write with cells");

const WIDTH: f32 = 460.0;
const PREVIEW_HEIGHT: f32 = 120.0;
const SIZES: [(LetterSize, &str); 3] =
    [(LetterSize::Small, "Small"), (LetterSize::Medium, "Medium"), (LetterSize::Large, "Large")];

#[derive(Clone, Default)]
struct TextForm {
    text: String,
    size: LetterSize,
}

pub(super) fn dialog(ui: &Ui, cx: &Context) {
    cx.dialog(ui, WRITE_TEXT, WIDTH, |ui| {
        if cx.board.permissions().allows(Ability::Building) {
            widgets::with_form(ui, |ui, form| fields(ui, cx, form));
        } else {
            ui.label("Text is for the sandbox.");
        }
    });
}

fn fields(ui: &mut Ui, cx: &Context, form: &mut TextForm) {
    let field =
        widgets::field(ui, "Your text", &mut form.text, "Your name, or any word", ui.available_width());
    widgets::focus_by_default(&field);
    ui.horizontal(|ui| {
        for (size, name) in SIZES {
            ui.selectable_value(&mut form.size, size, name);
        }
    });
    let written = lettering(&form.text, form.size);
    let cells = written.clone().unwrap_or_default();
    let frame = widgets::reserve(ui, vec2(ui.available_width(), PREVIEW_HEIGHT));
    thumbnail::paint(ui, cx.palette, frame, |dots| Thumbnail::of(&cells, dots));
    if let Err(error) = written {
        widgets::fault(ui, capitalised(format!("{error}.")));
    }
    let has_cells = cells.population() > 0;
    let is_wanted =
        cx.primary_if(ui, has_cells, "Take it to the board").clicked() || widgets::entered(&field);
    if is_wanted && has_cells {
        take_in_hand(cx, &cells);
    }
}

fn take_in_hand(cx: &Context, cells: &Grid) {
    let rule = *cx.board.grid().rule();
    let state = cx.get::<Hand>().state_under(&rule).max(1);
    cx.send(DialogCommand::Close);
    cx.send(EditCommand::Hold(Box::new(cells.with_rule(rule).with_states_mapped(|_| state).into())));
}
