//! A board in the hands of a script. Whatever the script does to it is one step to undo.

use std::sync::Arc;
use std::time::Duration;

use super::{Board, Loan, State};
use crate::format::Pattern;
use crate::game::document::history::{Arrival, Gesture};
use crate::game::document::permissions::{Everything, Lent};
use crate::game::document::source::Contents;
use crate::life::Grid;
use crate::script::{StateColour, Tab};

impl Board {
    /// Keeps the player from changing the board, and returns it as a script's layer.
    pub(in crate::game) fn lend(&mut self) -> Tab {
        self.check_file();
        self.permissions = Arc::new(Lent);
        let before = self.now.clone();
        self.loan = Some(Loan { before, has_step: false, is_drawing_kept: false, revision: self.revision });
        let seed = self.timeline().seed();
        Tab {
            seed: (seed.generation() < self.grid().generation()).then(|| seed.clone()),
            file: self.file().map(Into::into),
            selection: self.selection().map(|area| [area.min(), area.max()]),
            colours: self.colours().into(),
            ..Tab::of(Pattern::new(self.grid().clone(), self.info().clone()))
        }
    }

    /// Whether a script has it, and nothing else has changed it since.
    pub(in crate::game) fn is_lent(&self) -> bool {
        self.loan.as_ref().is_some_and(|loan| loan.revision == self.revision)
    }

    pub(in crate::game) fn end_loan(&mut self) {
        let Some(loan) = self.loan.take() else { return };
        self.permissions = Arc::new(Everything);
        if loan.has_step && self.grid().generation() > self.timeline().seed().generation() {
            // The time that it took to compute is unknown. A long one keeps the snapshot from being dropped.
            self.timeline().record(self.grid(), Duration::from_secs(1));
        }
    }

    /// The colours that a script gave to states.
    pub(in crate::game) fn colours(&self) -> &[StateColour] {
        self.now
            .colours
            .as_ref()
            .filter(|(rule, _)| rule == self.grid().rule())
            .map_or(&[], |(_, colours)| colours)
    }

    /// Shows what the script has made of it. The first time that this takes cells from a drawing, it returns the board
    /// as that was.
    pub(in crate::game) fn show_scripts_work(&mut self, tab: &Tab) -> Option<Self> {
        let mut loan = self.loan.take()?;
        let mut displaced = None;
        let begins_afresh = tab.is_fresh && self.now.id == loan.before.id;
        if begins_afresh || tab.grid != *self.grid() || tab.info != *self.info() {
            if !std::mem::replace(&mut loan.has_step, true) {
                self.steps.before_change(Gesture::Single, &self.now);
            }
            let seed = tab.seed.as_ref().unwrap_or(&tab.grid);
            // The steps of the changes below are not wanted.
            let steps = std::mem::take(&mut self.steps);
            if begins_afresh || seed != self.timeline().seed() {
                self.now = loan.before.clone();
                if self.has_drawing() && !loan.is_drawing_kept && loses_drawing(&self.now, seed, tab.is_fresh)
                {
                    loan.is_drawing_kept = true;
                    displaced = Some(self.without_steps());
                }
                self.take_seed(seed, tab);
            }
            if tab.grid != *self.grid() {
                self.arrive(Arrival::after(self.grid(), tab.grid.clone()));
            }
            if tab.info != *self.info() {
                self.set_info(tab.info.clone());
                self.now.saved = None;
            }
            self.steps = steps;
        }
        // A selection of another shape than a rectangle stays, unless the script changed it.
        if tab.selected() != self.selection() {
            self.select(tab.selected());
        }
        self.now.colours = Some((*tab.grid.rule(), tab.colours.clone()));
        self.loan = Some(Loan { revision: self.revision, ..loan });
        displaced
    }

    fn take_seed(&mut self, seed: &Grid, tab: &Tab) {
        if tab.is_fresh {
            return self.replace(Contents::unsaved(Pattern::new(seed.clone(), tab.info.clone())));
        }
        let from = self.grid().edges().golly_origin();
        let to = seed.edges().golly_origin();
        self.move_labels(to.x - from.x, to.y - from.y);
        if seed == self.timeline().seed() {
            self.reset();
        } else if seed.generation() == self.grid().generation() {
            self.edit(seed.clone(), None);
        } else {
            self.begin_timeline_with(seed.clone());
        }
    }
}

/// Whether going on from `seed` leaves any cell or edit of `before` on no board.
fn loses_drawing(before: &State, seed: &Grid, is_fresh: bool) -> bool {
    let last_edit = before.timeline.seed();
    let is_in_place =
        seed.generation() == before.grid.generation() && seed.generation() >= last_edit.generation();
    let only_adds = is_in_place && seed.rule() == before.grid.rule() && seed.overlaid(&before.grid) == *seed;
    is_fresh || !(seed == last_edit || only_adds)
}
