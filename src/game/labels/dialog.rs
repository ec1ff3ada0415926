//! The dialog for a label's text.

use bevy_egui::egui::Ui;

use super::command::{LabelCommand, LabelInDialog, WRITE};
use crate::game::dialog::DialogCommand;
use crate::game::panel::Context;
use crate::game::shortening::fits;
use crate::game::theme::widgets;

const WIDTH: f32 = 420.0;
/// How a line break is typed in the one-line field.
const LINE_BREAK: &str = "\\n";

#[derive(Clone)]
struct LabelForm(String);

pub fn show(ui: &Ui, cx: &Context) {
    let existing = match *cx.get::<LabelInDialog>() {
        LabelInDialog::Existing(index) => cx.board.labels().get(index),
        LabelInDialog::New(_) | LabelInDialog::None => None,
    };
    let write = |text: String| {
        cx.send(LabelCommand::Write(text));
        cx.send(DialogCommand::Close);
    };
    if let Some(label) = existing.filter(|label| !fits(&label.text, widgets::LONGEST_FIELD)) {
        return cx.dialog(ui, WRITE, WIDTH, |ui| {
            if widgets::too_long_to_edit(ui, "Label", &label.text) {
                write(String::new());
            }
        });
    }
    let first = || LabelForm(existing.map(|label| label.text.replace('\n', LINE_BREAK)).unwrap_or_default());
    cx.form_dialog(ui, WRITE, WIDTH, first, |ui, LabelForm(typed)| {
        let hint = "Its text; \\n starts a new line";
        let field = widgets::field(ui, "Label text", typed, hint, ui.available_width());
        widgets::focus_by_default(&field);
        ui.horizontal(|ui| {
            let apply = cx.primary(if existing.is_some() { "Apply" } else { "Add" });
            if ui.add_enabled(!typed.trim().is_empty(), apply).clicked() || widgets::entered(&field) {
                write(typed.replace(LINE_BREAK, "\n"));
            } else if existing.is_some() && ui.button("Remove the label").clicked() {
                write(String::new());
            }
        });
    });
}
