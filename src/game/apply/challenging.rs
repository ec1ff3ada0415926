//! Commands that go to a level and back, and the limits on editing one.

use std::sync::Arc;

use super::Game;
use crate::challenge::{Answer, Level, Refusal, levels};
use crate::game::challenges::{Attempt, Sandbox};
use crate::game::{Board, Origin, Tool};
use crate::life::{Grid, Point};

impl Game<'_, '_> {
    pub(super) fn level(&self) -> Option<Arc<Level>> {
        self.challenges.attempt.as_ref().map(|attempt| Arc::clone(&attempt.level))
    }

    /// Goes to the level that was last in play, or else to the first without stars.
    pub(super) fn show_challenges(&mut self) {
        let unsolved =
            || levels().iter().find(|level| self.progress.stars(level) == 0).or(levels().first()).cloned();
        if let (None, Some(level)) = (self.level(), self.challenges.last_level.clone().or_else(unsolved)) {
            self.play(level);
        }
    }

    pub(super) fn play(&mut self, level: Arc<Level>) {
        self.leave_level();
        self.files.cancel_reading();
        if !levels().iter().chain(&self.challenges.own_levels).any(|known| known.id == level.id) {
            self.challenges.own_levels.retain(|known| known.title != level.title);
            self.challenges.own_levels.push(Arc::clone(&level));
        }
        let start = level.start(self.challenges.drafts.get(&level.id).unwrap_or(&Answer::new()));
        let board = std::mem::replace(&mut *self.board, Board::new(start.into(), None, Origin::default()));
        let sandbox = Sandbox { board, view: self.view.clone(), tool: *self.tool };
        self.challenges.sandbox.get_or_insert(sandbox);
        self.view.show_scene(level.frame);
        *self.tool = if level.explains { Tool::Explain } else { Tool::Draw };
        self.settings.offers_tutorial = false;
        self.challenges.attempt = Some(Attempt::new(level));
    }

    pub(super) fn show_sandbox(&mut self) {
        let Some(sandbox) = self.challenges.sandbox.take() else { return };
        self.leave_level();
        (*self.board, *self.view, *self.tool) = (sandbox.board, sandbox.view, sandbox.tool);
    }

    fn leave_level(&mut self) {
        self.interrupt();
        self.hand.ghost = None;
        self.notices.dismiss_news();
        if let Some(Attempt { level, .. }) = self.challenges.attempt.take() {
            let answer = level.answer_in(self.board.timeline().seed()).unwrap_or_default();
            self.challenges.drafts.insert(level.id.clone(), answer);
            self.challenges.last_level = Some(level);
        }
    }

    /// Whether the level in play, if any, allows this grid. If not, a notice says why.
    pub(super) fn allows(&mut self, grid: &Grid) -> bool {
        self.level()
            .and_then(|level| level.answer_in(grid).err())
            .inspect(|refusal| self.refuse(refusal))
            .is_none()
    }

    fn refuse(&mut self, refusal: &Refusal) {
        self.notices.tell(format!("{refusal}."));
    }

    /// Goes back to the start of the level, with these cells placed.
    pub(super) fn place(&mut self, answer: &Answer) {
        let Some(level) = self.level() else { return };
        self.go_back(Board::reset);
        self.edit(level.start(answer), None);
    }

    /// Deals with a click of the pen that a level does not take as drawing, and returns whether it was one.
    pub(super) fn level_takes_click(&mut self, cell: Point) -> bool {
        let Some(level) = self.level() else { return false };
        match (level.answer_in(self.board.grid()), &level.stamp) {
            (Err(refusal), _) => self.refuse(&refusal),
            _ if level.fixed.is_alive(cell) => self.refuse(&Refusal::FixedCell),
            _ if !level.build_area.contains(&cell) => self.refuse(&Refusal::OutsideArea),
            (_, None) => return false,
            // A click on a stamp picks it up again, and a click beside one picks up a new one.
            (Ok(answer), Some(stamp)) => {
                let copy = stamp.copies_in(&answer).into_iter().flatten().find(|copy| copy.contains(&cell));
                self.place(&(&answer - copy.as_ref().unwrap_or(&Answer::new())));
                self.hold(
                    &copy
                        .map_or_else(|| stamp.grid.clone(), Grid::from_cells)
                        .with_rule(*level.fixed.rule())
                        .into(),
                );
            }
        }
        true
    }
}
