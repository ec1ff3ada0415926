//! Asks for a path where the system has no file dialog, or its dialog could not warn of replacing a file.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use bevy_egui::egui::{RichText, Ui};

use super::command::{Picker, PickerCommand};
use super::purpose::Purpose;
use crate::game::dialog::{DialogCommand, OpenDialog};
use crate::game::panel::Context;
use crate::game::theme::widgets;

const WIDTH: f32 = 560.0;

/// The text of the field while the dialog is open.
#[derive(Clone, Default)]
struct PathForm(Option<String>);

pub fn show(ui: &mut Ui, cx: &Context) {
    let open = cx.get::<OpenDialog>().0;
    let purpose = cx.get::<Picker>().purpose.filter(|purpose| open == Some(purpose.dialog));
    widgets::with_form(ui, |ui, form: &mut PathForm| match purpose {
        Some(purpose) => cx.dialog(ui, purpose.dialog, WIDTH, |ui| fields(ui, cx, form, purpose)),
        None => form.0 = None,
    });
}

fn fields(ui: &mut Ui, cx: &Context, form: &mut PathForm, purpose: Purpose) {
    let text = form.0.get_or_insert_with(|| {
        let suggestion =
            cx.get::<Picker>().to_confirm.clone().unwrap_or_else(|| purpose.suggestion(cx.board));
        match suggestion.parent() {
            Some(folder) if !purpose.is_to_write => format!("{}{MAIN_SEPARATOR}", folder.display()),
            _ => suggestion.display().to_string(),
        }
    });
    ui.label(RichText::new(purpose.advice).small().weak());
    let field = widgets::field(ui, "Path", text, "The file's path", ui.available_width());
    widgets::focus_by_default(&field);
    let typed = expanded(text);
    let path = purpose.completed(typed.clone());
    let replaces = purpose.is_to_write && path.is_file();
    if replaces {
        widgets::fault(ui, "A file of this name is already there.");
    }
    let label = match (purpose.is_to_write, replaces) {
        (false, _) => "Open",
        (true, true) => "Replace",
        (true, false) => "Save",
    };
    let is_complete = !typed.as_os_str().is_empty() && typed.is_dir() == purpose.is_for_a_folder();
    if purpose.is_for_a_folder() && !is_complete {
        ui.weak("There is no folder of this name.");
    }
    let button = cx.primary_if(ui, is_complete, label);
    if is_complete && (button.clicked() || widgets::entered(&field) && !replaces) {
        cx.send(DialogCommand::Close);
        cx.send(PickerCommand::Choose(purpose, path));
    }
}

/// Removes the quotes that file managers add, and expands `~` to the home folder.
fn expanded(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches(['"', '\'']));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}
