//! The solver's panel as state, and how it follows the board.

use bevy::prelude::*;

use super::attempt::Attempt;
use super::choices::{Choices, SolverTask};
use super::paint::Paint;
use crate::game::document::{Board, Editor, Interrupted, Version, View};
use crate::game::editing::{Hand, PaintInput, Tool};
use crate::game::foresight::Fitting;
use crate::game::settings::Settings;
use crate::life::{Grid, Rect};

/// The solver's panel, its choices and its search.
#[derive(Resource, Default)]
pub struct Solver {
    /// There is none while the panel is closed.
    pub(super) task: Option<SolverTask>,
    /// The board that the panel and the paint are for.
    pub(super) board: u64,
    pub(super) choices: Choices,
    pub(super) paint: Paint,
    pub(super) attempt: Option<Attempt>,
    /// An answer for the board as it was, which is shown again if the board comes back to that.
    pub(super) outdated: Option<Attempt>,
    /// The grid that Back has offered a parent for.
    pub(super) offered_for: Option<Version>,
}

impl Solver {
    /// Whether the panel is open.
    pub const fn is_open(&self) -> bool {
        self.task.is_some()
    }

    /// Whether a search is under way.
    pub fn is_searching(&self) -> bool {
        self.attempt.as_ref().is_some_and(Attempt::is_searching)
    }

    /// The answer that is previewed.
    pub fn preview(&self) -> Option<&Grid> {
        self.attempt.as_ref()?.best()
    }

    pub(in crate::game) fn can_undo_paint(&self) -> bool {
        self.paint.can_undo()
    }

    /// Whether there is an answer that would change the board.
    pub(in crate::game) fn can_accept(&self) -> bool {
        let Some(attempt) = &self.attempt else { return false };
        let adds_cells = |best: &Grid| best.population() > attempt.question.pattern.population();
        attempt.best().is_some_and(|best| self.task != Some(SolverTask::Still) || adds_cells(best))
    }

    /// Whether another answer, or the one with the fewest cells, can be asked for.
    pub(in crate::game) fn can_search_on(&self) -> bool {
        self.can_accept() && !self.is_searching() && self.task != Some(SolverTask::Still)
    }

    pub(super) fn forget_answers(&mut self) {
        self.attempt = None;
        self.outdated = None;
    }

    /// Returns whether it was open. The paint is kept for the next time.
    pub(super) fn close(&mut self) -> bool {
        self.forget_answers();
        self.task.take().is_some()
    }

    /// Shows only an attempt that is about this very board.
    pub(super) fn keep_up_with(&mut self, board: &Board) {
        if let Some(mut attempt) = self.attempt.take_if(|attempt| !attempt.holds_for(board)) {
            attempt.stop();
            self.outdated = Some(attempt).filter(|attempt| attempt.best().is_some());
        }
        if self.attempt.is_none() {
            self.attempt = self.outdated.take_if(|attempt| attempt.holds_for(board));
        }
    }
}

/// Zooms out if these cells, with some room around them, are not all in view.
pub(super) fn bring_into_view(cells: Rect, view: &mut View) {
    if !view.visible().covers(cells.grown(2)) {
        view.look_at(cells.grown(8));
    }
}

pub(super) fn follow_the_board(
    board: Res<Board>,
    (fitting, settings): (Res<Fitting>, Res<Settings>),
    mut solver: ResMut<Solver>,
    mut hand: ResMut<Hand>,
    mut view: ResMut<View>,
) {
    // No search goes on behind a panel that is out of sight.
    if solver.board != board.id() || fitting.is_open() || !settings.shows_inspector {
        solver.close();
    }
    if hand.tool == Tool::Paint && solver.task != Some(SolverTask::Pattern) {
        hand.tool = Tool::Draw;
    }
    solver.offered_for.take_if(|version| *version != board.version());
    solver.keep_up_with(&board);
    let Some(attempt) = &mut solver.attempt else { return };
    let shown = attempt.best().and_then(Grid::bounds);
    attempt.collect();
    if let Some(bounds) = attempt.best().and_then(Grid::bounds)
        && shown.is_none_or(|shown| !shown.covers(bounds))
    {
        bring_into_view(bounds, &mut view);
    }
}

pub(super) fn paint_cells(input: On<PaintInput>, mut solver: ResMut<Solver>, mut editor: Editor) {
    let area = editor.board.selection();
    let is_in_the_box = |cell| area.is_some_and(|area| area.contains(cell));
    match &*input {
        PaintInput::Begin(cell) if is_in_the_box(*cell) => solver.paint.begin_stroke(*cell),
        PaintInput::Begin(_) => {
            editor.commands.trigger(Interrupted);
            return editor.notices.tell("Paint inside the box. The Select tool moves its edges.");
        }
        PaintInput::Over(cells) => {
            let inside: Vec<_> = cells.iter().copied().filter(|&cell| is_in_the_box(cell)).collect();
            solver.paint.stroke(&inside);
        }
        PaintInput::Undo => {
            if !solver.paint.undo() {
                editor.undo();
            }
        }
    }
    solver.forget_answers();
}
