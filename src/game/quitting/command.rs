//! The decision to quit, and the player's answers when not all could be stored.

use std::path::PathBuf;

use bevy::prelude::*;

use super::archive;
use crate::game::autosave::Unstored;
use crate::game::dialog::{Dialog, OpenDialog};
use crate::game::picker::Purpose;
use crate::game::storage::Unsaved;
use crate::game::wake::Wake;
use crate::number_text;

pub(super) const NOT_STORED: Dialog = Dialog("Your work is not saved");

pub const SAVE_ELSEWHERE: Purpose = Purpose {
    dialog: Dialog("Save your work elsewhere"),
    advice: "One zip file, on a disk that has room. Petri opens it like any pattern file.",
    endings: &["zip"],
    is_to_write: true,
};

/// What a player can do when quitting would lose work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum QuitCommand {
    /// Store it once more, and quit if that works.
    TryAgain,
    /// Write it to this zip file, and quit if that works.
    SaveTo(PathBuf),
    /// Quit without it.
    Anyway,
}

#[derive(Resource, Default)]
pub struct Quitting {
    /// Where to write whatever cannot be stored.
    elsewhere: Option<PathBuf>,
    /// What would be lost, as a list in words.
    pub(super) at_risk: String,
    pub(super) cause: String,
}

/// Asks for everything to be written at the end of this frame. If that works, the game ends.
pub fn begin(mut unsaved: ResMut<Unsaved>) {
    unsaved.is_quitting = true;
}

pub fn handle(
    In(command): In<QuitCommand>,
    mut quitting: ResMut<Quitting>,
    unsaved: ResMut<Unsaved>,
    mut exit: MessageWriter<AppExit>,
) {
    match command {
        QuitCommand::TryAgain => begin(unsaved),
        QuitCommand::SaveTo(path) => {
            quitting.elsewhere = Some(path);
            begin(unsaved);
        }
        QuitCommand::Anyway => {
            exit.write(AppExit::Success);
        }
    }
}

pub(super) fn quit_or_ask(
    mut unsaved: ResMut<Unsaved>,
    unstored: Unstored,
    mut quitting: ResMut<Quitting>,
    mut dialog: ResMut<OpenDialog>,
    mut wake: ResMut<Wake>,
    mut exit: MessageWriter<AppExit>,
) {
    if !std::mem::take(&mut unsaved.is_quitting) {
        return;
    }
    let drawings = unstored.drawings(&unsaved);
    let mut record_names = Vec::new();
    let mut records = Vec::new();
    for (what, failure) in unsaved.failures() {
        if let Some(record) = &failure.record {
            record_names.push(what);
            records.push(record);
        }
    }
    let cause = match quitting.elsewhere.take() {
        Some(path) => archive::write(&path, &drawings, &records)
            .err()
            .map(|error| format!("Cannot save {}: {error}.", path.display())),
        None if drawings.is_empty() && records.is_empty() => None,
        None => Some(match unsaved.failures().next() {
            Some((_, failure)) => format!("Cannot write to Petri's folder: {}.", failure.cause),
            None => "There is no home folder to keep it in.".into(),
        }),
    };
    let Some(cause) = cause else {
        exit.write(AppExit::Success);
        return;
    };
    let boards = number_text::counted(drawings.len() as u128, "board");
    let mut at_risk = record_names;
    if !drawings.is_empty() {
        at_risk.insert(0, &boards);
    }
    quitting.at_risk = at_risk.join(", ");
    quitting.cause = cause;
    dialog.0 = Some(NOT_STORED);
    wake.now();
}
