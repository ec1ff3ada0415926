//! Commands that find and replace.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::state::Find;
use crate::building::Likeness;
use crate::game::document::{Ability, Editor};
use crate::game::editing::{Copying, Hand};
use crate::game::jobs::Jobs;
use crate::game::settings::Settings;
use crate::life::{Grid, Point};

/// A match is looked at with at least this many pixels to a cell, if it fits.
const SMALLEST_CELL: f64 = 6.0;

/// Where a pattern is taken from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatternSource {
    /// The selected cells.
    Selection,
    /// The clipboard.
    Clipboard,
    /// The ghost, which is let go of.
    Hand,
}

/// What a player can do to find and replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FindCommand {
    /// Show the panel, and look for what is in hand or selected.
    Open,
    /// Hide it.
    Close,
    /// Look for this.
    LookFor(PatternSource),
    /// Choose what else counts as the pattern.
    SetLikeness(Likeness),
    /// Search only what is selected now, or the whole board again.
    KeepToSelection(bool),
    /// Choose what takes each match's place. With nothing, matches are deleted.
    ReplaceWith(Option<PatternSource>),
    /// Move that by so many cells to the right and down.
    Shift(i64, i64),
    /// Go to the next match, or with -1 the previous one.
    Step(isize),
    /// Replace the match that has been stepped to.
    ReplaceOne,
    /// Replace every match.
    ReplaceAll,
}

#[derive(SystemParam)]
pub struct Finding<'w, 's> {
    find: ResMut<'w, Find>,
    editor: Editor<'w, 's>,
    hand: ResMut<'w, Hand>,
    copying: Copying<'w>,
    settings: ResMut<'w, Settings>,
    jobs: Res<'w, Jobs>,
}

pub fn handle(In(command): In<FindCommand>, mut finding: Finding) {
    match command {
        _ if !finding.editor.board.permissions().allows(Ability::Building) => {}
        FindCommand::Open => finding.open(),
        FindCommand::Close => finding.find.is_open = false,
        FindCommand::LookFor(source) => finding.look_for(source),
        FindCommand::SetLikeness(likeness) => finding.find.query.likeness = likeness,
        FindCommand::KeepToSelection(is_wanted) => {
            finding.find.query.within = finding.editor.board.region().filter(|_| is_wanted).cloned();
        }
        FindCommand::ReplaceWith(None) => finding.find.query.replacement = None,
        FindCommand::ReplaceWith(Some(source)) => {
            if let Some(cells) = finding.take(source) {
                finding.find.query.replacement = Some(cells);
                finding.find.shift = Point::default();
            }
        }
        FindCommand::Shift(dx, dy) => finding.find.shift = finding.find.shift.offset(dx, dy),
        FindCommand::Step(by) => finding.step(by),
        FindCommand::ReplaceOne => {
            if let Some(place) = finding.find.current {
                finding.replace(Some(place));
            }
        }
        FindCommand::ReplaceAll => finding.replace(None),
    }
}

/// Closes the panel, and returns whether it was open.
pub fn cancel(mut find: ResMut<Find>) -> bool {
    std::mem::take(&mut find.is_open)
}

impl Finding<'_, '_> {
    fn open(&mut self) {
        self.editor.playback.stop();
        self.settings.shows_inspector = true;
        self.find.is_open = true;
        self.find.query.within = None;
        if self.hand.is_holding() {
            self.look_for(PatternSource::Hand);
        } else if self.editor.board.selected_cells().is_some_and(|cells| cells.population() > 0) {
            self.look_for(PatternSource::Selection);
        }
    }

    fn look_for(&mut self, source: PatternSource) {
        if let Some(cells) = self.take(source) {
            self.find.query.pattern = Some(cells);
            self.find.current = None;
        }
    }

    /// The cells from a source, or else a notice of why there are none.
    fn take(&mut self, source: PatternSource) -> Option<Grid> {
        let cells = match source {
            PatternSource::Selection => {
                self.editor.board.selected_cells().ok_or("nothing is selected".into())
            }
            PatternSource::Clipboard => self.copying.cells().map(|ghost| ghost.grid().clone()),
            PatternSource::Hand => {
                self.hand.ghost.take().map(|ghost| ghost.grid().clone()).ok_or("nothing is in hand".into())
            }
        };
        let with_cells =
            |cells: Grid| if cells.population() > 0 { Ok(cells) } else { Err("it has no cells".into()) };
        let tell = |reason: &String| self.editor.notices.tell(format!("Cannot take a pattern: {reason}."));
        cells.and_then(with_cells).inspect_err(tell).ok()
    }

    fn step(&mut self, by: isize) {
        let Some(found) = self.find.found_on(&self.editor.board).filter(|found| !found.matches.is_empty())
        else {
            return;
        };
        let before = self.find.current.map_or(-by.max(0), |place| place as isize);
        let place = (before + by).rem_euclid(found.matches.len() as isize) as usize;
        let bounds = found.matcher.bounds(found.matches[place]);
        let view = &mut self.editor.view;
        let fitting = f64::from(view.area().size().min_element()) / bounds.longer_side() as f64;
        let cell_size = view.cell_size().max(SMALLEST_CELL.min(fitting));
        view.place(bounds.centre(), cell_size);
        self.find.current = Some(place);
    }

    /// Replaces the match at this place, or else all.
    fn replace(&mut self, only: Option<usize>) {
        let board = &self.editor.board;
        let Some(found) = self.find.found_on(board).map(Arc::clone) else { return };
        let replacement = self.find.replacement_of(&found);
        let grid = board.grid().clone();
        self.find.replacing = Some(self.jobs.start("replacing", board.version(), move |_| {
            let matches = only.map_or(&found.matches[..], |place| &found.matches[place..=place]);
            replacement.applied(&grid, &found.matcher, matches)
        }));
    }
}
