//! Copying and pasting. Large patterns are turned into text and back by jobs.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::ghost::Ghost;
use super::hand::Editing;
use super::selecting::excerpt;
use crate::format::{self, WriteError};
use crate::game::clipboard::Clipboard;
use crate::game::files::{Destination, Opening, Pasted};
use crate::game::jobs::{Job, Jobs};
use crate::game::notices::Notices;
use crate::game::rules::{self, RuleFolders};
use crate::life::Rect;
use crate::number_text;

/// A copy of no more cells than this is on the clipboard at once.
const QUICK_COPY: u128 = 100_000;

#[derive(Resource, Default)]
pub struct Transfers {
    copying: Option<Job<Result<String, WriteError>, Ghost>>,
    /// The text that was last copied, and its cells with the empty margin that was selected.
    last_copy: Option<(String, Ghost)>,
}

#[derive(SystemParam)]
pub struct Copying<'w> {
    transfers: ResMut<'w, Transfers>,
    opening: ResMut<'w, Opening>,
    clipboard: Clipboard<'w>,
    jobs: Res<'w, Jobs>,
    folders: Res<'w, RuleFolders>,
}

impl Copying<'_> {
    pub(super) fn copy(&mut self, editing: &mut Editing) {
        let Some(selection) = editing.selection() else { return };
        let cells = excerpt(editing.editor.board.grid(), selection);
        let ghost = Ghost::new(&cells, Rect::at((0, 0), selection.width(), selection.height()));
        self.transfers.copying = None;
        if cells.population() > QUICK_COPY {
            self.transfers.copying =
                Some(self.jobs.start("copying", ghost, |_| format::to_text(&cells.into())));
        } else {
            self.finish_copy(format::to_text(&cells.into()), ghost, &mut editing.editor.notices);
        }
    }

    fn finish_copy(&mut self, text: Result<String, WriteError>, ghost: Ghost, notices: &mut Notices) {
        match text {
            Ok(text) => {
                let cells = number_text::counted(ghost.grid().population(), "cell");
                notices.tell(format!("Copied {cells}."));
                self.clipboard.set_text(text.clone());
                self.transfers.last_copy = Some((text, ghost));
            }
            Err(error) => notices.warn(format!("Cannot copy: {error}.")),
        }
    }

    pub(super) fn paste(&mut self, editing: &mut Editing) {
        if let Some(job) = &self.transfers.copying {
            return paste_own_copy(job.about.clone(), editing);
        }
        let text = self.clipboard.text();
        if let Some((copied, ghost)) = &self.transfers.last_copy
            && *copied == text
        {
            return paste_own_copy(ghost.clone(), editing);
        }
        self.opening.read_clipboard(&mut self.clipboard, Destination::Hand, self.folders.clone());
    }
}

/// A copy has no board of its own, so an empty board takes only its rule.
fn paste_own_copy(ghost: Ghost, editing: &mut Editing) {
    if rules::is_open_to_pasted_world(&editing.editor.board) {
        let edges = editing.editor.board.grid().edges();
        rules::take_pasted_world(&mut editing.editor, *ghost.grid().rule(), edges);
    }
    editing.pick_up(ghost);
}

pub(super) fn collect_transfers(mut copying: Copying, mut editing: Editing) {
    if let Some(ghost) = copying.transfers.copying.as_ref().map(|job| job.about.clone())
        && let Some(text) = Job::take(&mut copying.transfers.copying)
    {
        copying.finish_copy(text, ghost, &mut editing.editor.notices);
    }
}

pub(super) fn hold_pasted(pasted: On<Pasted>, mut editing: Editing) {
    editing.hold(&pasted.0);
}
