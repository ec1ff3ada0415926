//! The drawings that quitting would lose.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::command::EarlierBoards;
use super::session::OpenTabs;
use super::session_writer::TABS;
use super::stored_board::Unwritten;
use crate::format::Pattern;
use crate::game::storage::{Folders, Unsaved};

/// A drawing's seeds and edits, as far as they are whole grids.
pub struct Drawing {
    pub title: String,
    pub patterns: Vec<Pattern>,
}

#[derive(SystemParam)]
pub struct Unstored<'w> {
    open: OpenTabs<'w>,
    earlier: Res<'w, EarlierBoards>,
    folders: Option<Res<'w, Folders>>,
}

impl Unstored<'_> {
    /// All the drawings that are in memory and in no file, unless storing them has succeeded.
    pub fn drawings(&self, unsaved: &Unsaved) -> Vec<Drawing> {
        if self.folders.is_some() && !unsaved.failures().any(|(what, _)| what == TABS) {
            return Vec::new();
        }
        let drawing = |board: Unwritten| Drawing {
            patterns: board.whole_edits().collect(),
            title: board.details.title,
        };
        let boards = self.open.in_memory().filter_map(|(_, board)| board).chain(self.earlier.waiting());
        boards.filter(|board| board.details.has_unsaved_work).map(drawing).collect()
    }
}
