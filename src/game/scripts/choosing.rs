//! The dialogs that choose scripts and their files, and the scripts that can be chosen by name.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use walkdir::WalkDir;

use super::record::ScriptRecord;
use super::state::Scripts;
use crate::game::dialog::{Dialog, OpenDialog};
use crate::game::panel::Context;
use crate::game::picker::Purpose;
use crate::game::storage::Folders;
use crate::script::Language;

pub const SCRIPT_LIST: Dialog = Dialog("Scripts");
pub const TRUST: Dialog = Dialog("Run this script?");
pub const QUESTION: Dialog = Dialog("A script is waiting");

pub const RUN_SCRIPT: Purpose = Purpose {
    dialog: Dialog("Run a script"),
    advice: "One of Golly's scripts, ending in .lua or .py.",
    endings: &["lua", "py"],
    is_to_write: false,
};

pub const GOLLY_FOLDER: Purpose = Purpose {
    dialog: Dialog("Golly's folder"),
    advice: "The folder that holds Golly's Scripts, Rules and Patterns.",
    endings: &[],
    is_to_write: false,
};

pub const ANSWER_FILE: Purpose = Purpose {
    dialog: Dialog("A file for the script"),
    advice: "",
    endings: &["rle", "mc", "txt", "csv", "rule"],
    is_to_write: false,
};
pub const ANSWER_NEW_FILE: Purpose =
    Purpose { dialog: Dialog("A file for the script to write"), is_to_write: true, ..ANSWER_FILE };
pub const ANSWER_FOLDER: Purpose =
    Purpose { dialog: Dialog("A folder for the script"), endings: &[], ..ANSWER_FILE };

const DEEPEST_FOLDER: usize = 3;
const MOST_ENTRIES: usize = 2000;
/// Golly's libraries may lie beside the player's scripts.
const LIBRARIES: [&str; 3] = ["gplus", "oplus", "glife"];

/// Any dialog may list them, so the folder is read whenever one opens.
pub(super) fn list_own_scripts(
    dialog: Res<OpenDialog>,
    mut last_dialog: Local<OpenDialog>,
    folders: Option<Res<Folders>>,
    mut scripts: ResMut<Scripts>,
) {
    if std::mem::replace(&mut *last_dialog, *dialog) == *dialog {
        return;
    }
    if dialog.0 != Some(TRUST) {
        scripts.offered = None;
    }
    let Some(folder) = folders.filter(|_| dialog.0.is_some()).map(|folders| folders.scripts()) else {
        return;
    };
    if dialog.0 == Some(SCRIPT_LIST) {
        // The list names the folder, so the player must find it there.
        let _ = std::fs::create_dir_all(&folder);
    }
    let entries = WalkDir::new(folder).max_depth(DEEPEST_FOLDER).sort_by_file_name().into_iter();
    let entries =
        entries.filter_entry(|entry| !LIBRARIES.iter().any(|library| entry.file_name() == *library));
    let paths = entries.take(MOST_ENTRIES).flatten().map(walkdir::DirEntry::into_path);
    scripts.own = paths.filter(|path| Language::of_path(path).is_some()).collect();
}

/// The player's own scripts, and then the other recent ones.
pub fn known_scripts<'a>(cx: &Context<'a>) -> impl Iterator<Item = &'a Path> {
    let own = &cx.get::<Scripts>().own;
    let recent = cx.get::<ScriptRecord>().recent.iter().filter(|path| !own.contains(path));
    own.iter().chain(recent).map(PathBuf::as_path)
}
