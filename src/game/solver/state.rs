//! The solver's panel as state, and how it follows the board.

use bevy::prelude::*;

use super::attempt::Attempt;
use super::choices::{Choices, SolverTask};
use super::paint::Paint;
use crate::game::document::{Board, Editor, Interrupted, Version, View};
use crate::game::editing::{Hand, PaintInput, Tool};
use crate::game::foresight::Fitting;
use crate::life::Grid;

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

    /// Returns whether it was open. The paint is kept for the next time.
    pub(super) fn close(&mut self) -> bool {
        self.attempt = None;
        self.task.take().is_some()
    }
}

pub(super) fn follow_the_board(
    board: Res<Board>,
    fitting: Res<Fitting>,
    mut solver: ResMut<Solver>,
    mut hand: ResMut<Hand>,
    mut view: ResMut<View>,
) {
    if solver.board != board.id() || fitting.is_open() {
        solver.close();
    }
    if hand.tool == Tool::Paint && solver.task != Some(SolverTask::Pattern) {
        hand.tool = Tool::Draw;
    }
    solver.offered_for.take_if(|version| *version != board.version());
    solver.attempt.take_if(|attempt| !attempt.holds_for(&board));
    let Some(attempt) = &mut solver.attempt else { return };
    let had_answer = attempt.best().is_some();
    attempt.collect();
    // A first answer that reaches out of sight is brought into view.
    if let Some(bounds) = attempt.best().and_then(Grid::bounds)
        && !had_answer
        && !view.visible().covers(bounds)
    {
        view.look_at(bounds.grown(4));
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
    solver.attempt = None;
}
