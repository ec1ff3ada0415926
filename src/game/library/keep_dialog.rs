//! The dialog that asks for a name under which to keep the selection.

use bevy_egui::egui::Ui;

use super::command::LibraryCommand;
use super::kept::KeptPatterns;
use super::shelves::LibraryForm;
use crate::game::dialog::{Dialog, DialogCommand};
use crate::game::panel::Context;
use crate::game::theme::widgets;
use crate::library::plain;

pub const KEEP: Dialog = Dialog("Keep in the library");
const WIDTH: f32 = 380.0;

#[derive(Clone, Default)]
struct NameForm(String);

pub fn show(ui: &Ui, cx: &Context) {
    cx.dialog(ui, KEEP, WIDTH, |ui| widgets::with_form(ui, |ui, NameForm(typed)| fields(ui, cx, typed)));
}

fn fields(ui: &mut Ui, cx: &Context, typed: &mut String) {
    let field = widgets::field(ui, "Name", typed, "A name for it", ui.available_width());
    widgets::focus_by_default(&field);
    let name = typed.trim();
    let is_taken = crate::library::entry(name).is_some()
        || cx.get::<KeptPatterns>().patterns.iter().any(|kept| plain(&kept.name) == plain(name));
    if is_taken {
        widgets::fault(ui, "The library already has a pattern of this name.");
    }
    let is_usable = !plain(name).is_empty() && !is_taken;
    if cx.primary_if(ui, is_usable, "Keep").clicked() || is_usable && widgets::entered(&field) {
        cx.send(LibraryCommand::Keep(name.into()));
        cx.send(DialogCommand::Close);
        typed.clear();
        // A search could hide the new pattern.
        widgets::with_form(ui, |_, library: &mut LibraryForm| library.search.clear());
    }
}
