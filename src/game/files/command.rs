//! Commands that open and save.

use std::path::{Path, PathBuf};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::opening::{self, Choice, Destination, Opening};
use super::picture::PictureChoice;
use super::recent::GoneFiles;
use super::saving::Saving;
use crate::format::{Format, Interpretation, Pattern, Warning};
use crate::game::clipboard::Clipboard;
use crate::game::dialog::Dialog;
use crate::game::document::{Contents, Documents};
use crate::game::jobs::Jobs;
use crate::game::panel::{Context, Wait};
use crate::game::picker::{self, PickerCommand, Purpose};
use crate::game::rules::RuleFolders;

pub const OPEN: Purpose = Purpose {
    dialog: Dialog("Open a pattern"),
    advice: "A pattern file, a typed grid, a post, a picture, a zip file or a .rule file.",
    endings: &[
        "rle", "cells", "lif", "life", "mcl", "mc", "gz", "txt", "zip", "rule", "l", "md", "csv", "tsv",
        "json", "png", "gif", "bmp", "pbm", "jpg", "jpeg", "webp", "table", "tree",
    ],
    is_to_write: false,
};

pub const SAVE: Purpose = Purpose {
    dialog: Dialog("Save the board"),
    advice: "The ending chooses the format: .rle, .mc, .cells or .lif. Add .gz to compress it.",
    endings: &["rle", "mc", "cells", "lif", "gz"],
    is_to_write: true,
};

/// What a player can do with files.
#[derive(Clone, Debug, PartialEq)]
pub enum FileCommand {
    /// Read a file, and open it.
    Open(PathBuf),
    /// Read the clipboard's text or picture, and open it.
    OpenClipboard,
    /// Open a pattern that is in no file.
    OpenPattern(Box<Pattern>),
    /// Open the patterns at these places among those that are offered.
    Choose(Vec<usize>),
    /// Turn the picture that is on offer into cells in this way.
    Interpret(Interpretation),
    /// Open the picture that is on offer, as it is previewed.
    ChoosePicture,
    /// Give up whatever is being read.
    CancelOpening,
    /// Find out which of the recent files have gone.
    CheckRecent,
    /// Empty the list of recent files.
    ForgetRecent,
    /// Save to the board's file, or ask for one.
    Save,
    /// Save to this file.
    SaveTo(PathBuf),
}

/// The files that are being read, chosen among, saved or looked for.
#[derive(SystemParam)]
pub struct FileWork<'w> {
    opening: ResMut<'w, Opening>,
    saving: ResMut<'w, Saving>,
    gone: ResMut<'w, GoneFiles>,
    choice: Res<'w, Choice>,
    picture: ResMut<'w, PictureChoice>,
}

pub fn handle(
    In(command): In<FileCommand>,
    work: FileWork,
    folders: Res<RuleFolders>,
    jobs: Res<Jobs>,
    mut documents: Documents,
    mut clipboard: Clipboard,
    mut commands: Commands,
) {
    let FileWork { mut opening, mut saving, mut gone, choice, mut picture } = work;
    let board = &documents.shown.board;
    // Only a format that keeps everything is written without asking.
    let keeps_all = |file: &&Path| matches!(Format::of_path(file), Some(Format::Rle | Format::Macrocell));
    match command {
        FileCommand::Open(path) => opening.read_file(path, folders.clone()),
        FileCommand::OpenClipboard => {
            opening.read_clipboard(&mut clipboard, Destination::Tab, folders.clone());
        }
        FileCommand::OpenPattern(pattern) => opening::open(&mut documents, Contents::unsaved(*pattern)),
        FileCommand::Choose(places) => {
            for pattern in places.into_iter().filter_map(|place| choice.patterns.get(place)) {
                choice.destination.deliver(&mut documents, Contents::unsaved(pattern.clone()));
            }
        }
        FileCommand::Interpret(how) => picture.interpret(how, &jobs),
        FileCommand::ChoosePicture => {
            if let Some(Ok(pattern)) = picture.preview() {
                // The dialog has shown how it was read.
                let mut pattern = pattern.clone();
                pattern.info.name = Some(format!("From {}", choice.source));
                pattern.warnings.retain(|warning| !matches!(warning, Warning::ReadAs(_)));
                choice.destination.deliver(&mut documents, Contents::unsaved(pattern));
            }
        }
        FileCommand::CancelOpening => {
            opening.cancel();
        }
        FileCommand::CheckRecent => gone.check(documents.settings.recent_files.clone(), &jobs),
        FileCommand::ForgetRecent => documents.settings.recent_files.clear(),
        FileCommand::SaveTo(path) => saving.write(board, path),
        FileCommand::Save => match board.file().filter(keeps_all) {
            Some(file) if saving.is_idle() && file.exists() && board.origin().is_outdated() => {
                let warning = format!("{} has changed since this tab read or saved it.", board.title());
                documents.shown.notices.warn(warning);
                commands.run_system_cached_with(picker::handle, PickerCommand::Ask(SAVE));
            }
            Some(file) => saving.write(board, file.into()),
            None => commands.run_system_cached_with(picker::handle, PickerCommand::Ask(SAVE)),
        },
    }
}

/// The file that is being read.
pub fn wait(cx: &Context) -> Option<Wait> {
    let share = Some(cx.get::<Opening>().progress()?);
    Some(Wait { text: "Opening…".into(), share, cancel: FileCommand::CancelOpening.into() })
}
