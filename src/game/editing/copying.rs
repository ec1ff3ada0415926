//! Copying and pasting. Large patterns are turned into text and back by jobs.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::carrying::excerpt;
use super::ghost::Ghost;
use super::hand::Editing;
use crate::format::{self, Progress, WriteError};
use crate::game::clipboard::Clipboard;
use crate::game::document::placed;
use crate::game::files::{Destination, Opening, Pasted};
use crate::game::jobs::{Job, Jobs};
use crate::game::notices::Notices;
use crate::game::rules::{self, RuleFolders};
use crate::life::{Point, Rect};
use crate::number_text;

/// A copy of no more cells than this is on the clipboard at once.
const QUICK_COPY: u128 = 100_000;
/// A text of no more bytes than this can be read within a frame or two.
const QUICK_TEXT: usize = 1 << 20;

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
        let area = selection.bounds();
        let pattern = excerpt(&editing.editor.board, &selection, area.min(), &editing.editor.view);
        let ghost = Ghost::new(&pattern.grid, Rect::at((0, 0), area.width(), area.height()));
        let ghost = ghost.with_labels(placed(&pattern.info.labels(), Point::default(), 0));
        self.transfers.copying = None;
        if pattern.grid.population() > QUICK_COPY {
            self.transfers.copying =
                Some(self.jobs.start("copying", ghost, move |_| format::to_text(&pattern)));
        } else {
            self.finish_copy(format::to_text(&pattern), ghost, &mut editing.editor.notices);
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

    /// What was last copied here, if the clipboard still holds it.
    fn own_copy(&mut self) -> Option<Ghost> {
        if let Some(job) = &self.transfers.copying {
            return Some(job.about.clone());
        }
        let text = self.clipboard.text();
        self.transfers
            .last_copy
            .as_ref()
            .filter(|(copied, _)| *copied == text)
            .map(|(_, ghost)| ghost.clone())
    }

    /// The cells on the clipboard, read at once, or why there are none.
    pub(in crate::game) fn cells(&mut self) -> Result<Ghost, String> {
        if let Some(ghost) = self.own_copy() {
            return Ok(ghost);
        }
        let text = self.clipboard.text();
        if text.len() > QUICK_TEXT {
            return Err("the clipboard's text is over 1 MiB, so paste it and copy it again first".into());
        }
        let options = self.folders.read_options(Progress::default());
        let pattern = format::read_with(text.as_bytes(), &options)
            .map_err(|error| format!("on the clipboard, {error}"))?;
        Ok(Ghost::new(&pattern.grid, pattern.grid.bounds().ok_or("the clipboard has no cells")?))
    }

    pub(super) fn paste(&mut self, editing: &mut Editing) {
        if let Some(ghost) = self.own_copy() {
            return paste_own_copy(ghost, editing);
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
