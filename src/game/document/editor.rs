//! The one way to change the cells of the document on show.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::board::Board;
use super::permissions::Ability;
use super::playback::Playback;
use super::source::Contents;
use super::tabs::{Document, DocumentRef};
use super::view::View;
use crate::format::Info;
use crate::game::notices::Notices;
use crate::life::{Grid, Point};

/// Announces that the board's seed has changed, by an edit or by undoing one.
#[derive(Event)]
pub struct Edited;

/// Announces the cells that a stroke has brought to life.
#[derive(Event)]
pub struct Drawn(pub Vec<Point>);

/// Announces that the board has jumped to another state or document, so that no drag can go on.
#[derive(Event)]
pub struct Interrupted;

/// Announces a document whose unsaved work is about to be on no board.
#[derive(Event)]
pub struct Displaced(pub Document);

/// The document on show, with the checks and announcements that go with changing it.
#[derive(SystemParam)]
pub struct Editor<'w, 's> {
    pub board: ResMut<'w, Board>,
    pub playback: ResMut<'w, Playback>,
    pub view: ResMut<'w, View>,
    pub notices: ResMut<'w, Notices>,
    pub commands: Commands<'w, 's>,
}

impl Editor<'_, '_> {
    /// Whether the document permits this grid. If not, a notice says why.
    fn permits(&mut self, grid: &Grid) -> bool {
        let Some(reason) = self.board.permissions().refusal_of(grid) else { return true };
        self.notices.tell(reason);
        false
    }

    /// Changes the generation on show, and returns whether that is permitted. A stroke gives the cells that it set.
    pub fn edit(&mut self, edited: Grid, stroke: Option<Vec<(Point, u8)>>) -> bool {
        if edited == *self.board.grid() {
            return true;
        }
        if !self.permits(&edited) {
            return false;
        }
        if self.playback.seeking().is_some() {
            self.playback.stop();
        }
        if let Some(stroke) = &stroke {
            let brought_to_life = stroke.iter().filter(|(_, state)| *state > 0).map(|(cell, _)| *cell);
            self.commands.trigger(Drawn(brought_to_life.collect()));
        }
        self.view.hold_still();
        if self.begins_a_drawing(&edited) {
            self.keep_drawing();
            self.playback.stop();
            self.board.begin_drawing(&edited, stroke.is_some());
        } else {
            if self.is_before_last_edit() || self.loses_cells_to_world(&edited) {
                self.keep_drawing();
            }
            self.board.edit(edited, stroke);
        }
        self.commands.trigger(Edited);
        true
    }

    /// Changes the cells and the labels in one step, and returns whether that is permitted. `relabel` is given the cell
    /// that labels count from.
    pub fn edit_with_labels(&mut self, edited: Grid, relabel: impl FnOnce(&mut Info, Point)) -> bool {
        let changes_cells = edited != *self.board.grid();
        if !self.edit(edited, None) {
            return false;
        }
        let mut info = self.board.info().clone();
        relabel(&mut info, self.board.label_origin());
        if !changes_cells {
            self.describe(info);
        } else if info != *self.board.info() {
            self.board.set_info(info);
        }
        true
    }

    /// Changes the name, author and comments.
    pub fn describe(&mut self, info: Info) {
        if *self.board.info() != info {
            if self.is_before_last_edit() {
                self.keep_drawing();
            }
            self.board.describe(info);
        }
    }

    /// Whether `edited` puts cells on a board that has died and left nothing, not even marks.
    fn begins_a_drawing(&self, edited: &Grid) -> bool {
        edited.population() > 0 && self.board.grid().population() == 0 && self.board.has_died()
    }

    /// An edit here would take the place of the later ones.
    fn is_before_last_edit(&self) -> bool {
        self.board.grid().generation() < self.board.timeline().seed().generation()
    }

    /// Whether the rule or the edges of `edited` cost the last edit some of its cells or their states.
    fn loses_cells_to_world(&self, edited: &Grid) -> bool {
        let grid = self.board.grid();
        let loses_to_edges = edited.edges() != grid.edges() && edited.population() < grid.population();
        let loses_to_rule = edited.rule() != grid.rule()
            && !grid.with_rule(*edited.rule()).with_rule(*grid.rule()).has_same_cells(grid);
        grid.generation() == self.board.timeline().seed().generation() && (loses_to_edges || loses_to_rule)
    }

    /// Call this before anything but the player's own edit takes cells from the board.
    fn keep_drawing(&mut self) {
        self.board.check_file();
        if let Some(document) = self.drawing() {
            self.commands.trigger(Displaced(document));
        }
    }

    /// A copy of the document, if it holds a drawing. A mode keeps its own work.
    fn drawing(&self) -> Option<Document> {
        let is_wanted = self.board.permissions().allows(Ability::Tabs) && self.board.has_drawing();
        let shown = DocumentRef { board: &self.board, view: &self.view, playback: &self.playback };
        is_wanted.then(|| shown.without_steps())
    }

    /// Starts the board afresh, as a step that can be undone.
    pub fn replace(&mut self, contents: Contents) {
        self.interrupt();
        self.keep_drawing();
        self.board.replace(contents);
        self.commands.trigger(Edited);
    }

    /// Starts the board again from what it was so many generations before, as a step that can be undone.
    pub fn begin_with_parent(&mut self, parent: Grid, generations: u128) {
        self.interrupt();
        self.keep_drawing();
        self.view.hold_still();
        self.board.begin_with_parent(parent, generations);
        self.commands.trigger(Edited);
    }

    /// Puts a mode's grid on its board, and lets the simulation tick it so many times.
    pub fn show(&mut self, grid: Grid, ticks: u128) {
        let now = grid.generation();
        self.replace(Contents::from_library(grid.into()));
        if ticks > 0 {
            self.playback.hurry(now, now + ticks);
        }
    }

    /// Goes back to the generation of the last edit, and makes this grid the seed there.
    pub fn restart_with(&mut self, seed: Grid) {
        self.reset();
        self.edit(seed, None);
    }

    /// Goes back to the grid as last edited.
    pub fn reset(&mut self) {
        self.go_back(Board::reset);
    }

    pub fn undo(&mut self) {
        self.go_back(Board::undo);
    }

    /// Undoes a step that was never meant, so that it cannot be redone.
    pub fn take_back(&mut self) {
        self.go_back(Board::take_back);
    }

    pub fn redo(&mut self) {
        self.go_back(Board::redo);
    }

    /// Returns to an earlier state of the board, and brings it into view if it would be out of sight.
    fn go_back(&mut self, how: fn(&mut Board)) {
        self.interrupt();
        let before = self.board.grid().clone();
        let seed = self.board.seed_version();
        let drawing = self.drawing();
        how(&mut self.board);
        // Undoing an opening, or redoing a Clear, takes the whole drawing away.
        if let Some(drawing) = drawing
            && drawing.board.id() != self.board.id()
        {
            self.commands.trigger(Displaced(drawing));
        }
        // Undoing an edit is an edit too.
        if self.board.seed_version() != seed {
            self.commands.trigger(Edited);
        }
        let grid = self.board.grid();
        let visible = self.view.visible();
        let is_in_sight =
            |grid: &Grid| grid.bounds().is_none_or(|bounds| bounds.intersection(visible).is_some());
        if grid.edges() != before.edges() {
            self.view.fit();
        } else if is_in_sight(&before) && !is_in_sight(grid) {
            self.view.glide_to_fit();
        }
    }

    pub(super) fn interrupt(&mut self) {
        self.playback.stop();
        self.commands.trigger(Interrupted);
    }
}
