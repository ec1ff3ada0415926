//! Commands for the library.

use std::path::PathBuf;

use bevy::prelude::*;

use super::kept::KeptPatterns;
use crate::format::Pattern;
use crate::game::document::{Ability, Contents, Documents};
use crate::game::editing::{self, Hand};
use crate::game::storage::Folders;
use crate::library::own;

/// What a player can do with the library.
#[derive(Clone, Debug, PartialEq)]
pub enum LibraryCommand {
    /// Unfold the panel, and put the focus in its search field.
    Search,
    /// Open one of its patterns on a board of its own.
    OpenAlone(Box<Pattern>),
    /// Add the selection under this name.
    Keep(String),
    /// Take out the player's pattern in this file.
    RemoveKept(PathBuf),
}

/// How many times the search field has been asked for.
#[derive(Resource, Default)]
pub struct SearchCalls(pub u64);

pub fn handle(
    In(command): In<LibraryCommand>,
    mut documents: Documents,
    mut kept: ResMut<KeptPatterns>,
    mut hand: ResMut<Hand>,
    folders: Option<Res<Folders>>,
) {
    let board = &documents.shown.board;
    let notices = &mut documents.shown.notices;
    match command {
        LibraryCommand::Search if !board.permissions().allows(Ability::Tabs) => {
            notices.tell("The library is for the sandbox.");
        }
        LibraryCommand::Search => {
            documents.settings.shows_library = true;
            documents.shown.commands.queue(|world: &mut World| world.resource_mut::<SearchCalls>().0 += 1);
        }
        LibraryCommand::OpenAlone(pattern) => {
            hand.ghost = None;
            documents.open(Contents::from_library(*pattern));
        }
        LibraryCommand::Keep(name) => {
            let Some(region) = editing::selection(board, notices) else { return };
            let Some(folders) = folders else {
                return notices.warn("Cannot keep it: there is no home folder to keep it in.");
            };
            let pattern = editing::excerpt(board, &region, region.bounds().min(), &documents.shown.view);
            if pattern.grid.population() == 0 {
                return notices.tell("The selection has no cells.");
            }
            kept.keep(folders.patterns(), name, pattern);
        }
        LibraryCommand::RemoveKept(file) => match own::remove(&file) {
            Ok(folder) => {
                kept.patterns.retain(|kept| kept.file != file);
                notices.tell(format!("Moved it to {}.", folder.display()));
            }
            Err(error) => notices.warn(format!("Cannot remove {}: {error}.", file.display())),
        },
    }
}
