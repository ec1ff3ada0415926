//! Asks for a path where the system has no file dialog.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use bevy_egui::egui::{RichText, Ui};

use super::{Game, widgets};
use crate::game::files::{Purpose, suggest_path};
use crate::game::{Command, Dialog};

/// The text of the field while the dialog is open.
#[derive(Default)]
pub(super) struct PathForm(pub Option<String>);

pub(super) fn title(purpose: Purpose) -> &'static str {
    match purpose {
        Purpose::Open => "Open a pattern",
        Purpose::Save => "Save the board",
        Purpose::Picture => "Export a picture",
        Purpose::Level => "Open a level",
        Purpose::Animation => "Export an animation",
    }
}

pub(super) fn show(ui: &mut Ui, game: &Game, form: &mut PathForm, purpose: Purpose) {
    let text = form.0.get_or_insert_with(|| {
        let suggestion = suggest_path(game.board, purpose);
        match suggestion.parent().filter(|_| purpose.is_to_open()) {
            Some(folder) => format!("{}{MAIN_SEPARATOR}", folder.display()),
            None => suggestion.display().to_string(),
        }
    });
    let advice = match purpose {
        Purpose::Open => "RLE, plaintext, Life 1.05 or 1.06, MCell or macrocell, gzipped or not.",
        Purpose::Save => "The ending chooses the format: .rle, .mc, .cells or .lif. Add .gz to compress it.",
        Purpose::Level => "A level is a text file that ends in .toml.",
        Purpose::Picture => "A PNG of the selection, or else of the view.",
        Purpose::Animation => "A GIF of the selection, or else of the view. It loops if the pattern does.",
    };
    ui.label(RichText::new(advice).small().weak());
    let field = widgets::field(ui, "Path", text, "The file's path", ui.available_width());
    widgets::focus_by_default(&field);
    let path = expanded(text);
    let command = purpose.command(path.clone());
    let replaces = matches!(&command, Command::SaveTo(file) | Command::Export(file) if file.is_file());
    if replaces {
        widgets::fault(ui, "A file of this name is already there.");
    }
    let label = match purpose {
        Purpose::Open | Purpose::Level => "Open",
        _ if replaces => "Replace",
        _ => "Save",
    };
    let is_complete = !path.as_os_str().is_empty() && !path.is_dir();
    let button = ui.add_enabled(is_complete, game.primary(label));
    if is_complete && (button.clicked() || widgets::entered(&field) && !replaces) {
        game.send(Command::Show(Dialog::Closed));
        game.send(command);
    }
}

/// The path that is meant, without the quotes that file managers add and with `~` for the home folder.
fn expanded(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches(['"', '\'']));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}
