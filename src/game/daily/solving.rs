//! The puzzle in play.

use bevy::prelude::*;

use super::record::{DailyRecord, Which};
use crate::backwards::{Cell, Grade, Hint, Marks, Puzzle};
use crate::game::document::{BoardInput, Documents, Editor};
use crate::game::jobs::Job;
use crate::game::mode::Mode;
use crate::game::today::today;
use crate::life::Grid;

/// The steps to undo are stored with every puzzle for good, so a solved one keeps few.
const MOST_STEPS: usize = 500;
const STEPS_KEPT_ONCE_SOLVED: usize = 10;

/// The puzzle that is being made.
#[derive(Resource, Default)]
pub struct Making(pub(super) Option<Job<(Which, Puzzle)>>);

/// The hint that was on show when the mode was left, with its puzzle.
#[derive(Resource, Default)]
pub struct LeftHint(Option<(Which, Hint)>);

/// A puzzle, and the player's marks on it.
#[derive(Resource)]
pub struct Solving {
    /// Which it is.
    pub which: Which,
    /// The puzzle.
    pub puzzle: Puzzle,
    pub(super) grade: Grade,
    /// The marks, with the given cells.
    pub marks: Marks,
    /// The hint that is on show.
    pub hint: Option<Hint>,
}

impl Solving {
    /// Whether every cell comes out right.
    pub fn is_solved(&self) -> bool {
        self.puzzle.wrong_cells(self.marks).is_empty()
    }

    pub(super) fn grid(&self) -> Grid {
        let side = self.puzzle.side().into();
        let life = "B3/S23".parse().unwrap_or_default();
        let mut grid = Grid::board(side, side).unwrap_or_default().with_rule(life);
        grid.make_alive(self.marks.alive.each().map(Cell::place));
        grid
    }

    /// Changes the marks, as a step that can be undone.
    pub(super) fn change(&mut self, marks: Marks, editor: &mut Editor, record: &mut DailyRecord) {
        if self.puzzle.with_given(marks) == self.marks {
            return;
        }
        record.work_mut(self.which).earlier.push(self.marks);
        self.set(marks, editor, record);
        let kept = if self.is_solved() { STEPS_KEPT_ONCE_SOLVED } else { MOST_STEPS };
        let steps = &mut record.work_mut(self.which).earlier;
        steps.drain(..steps.len().saturating_sub(kept));
    }

    pub(super) fn undo(&mut self, editor: &mut Editor, record: &mut DailyRecord) {
        if let Some(marks) = record.work_mut(self.which).earlier.pop() {
            self.set(marks, editor, record);
        }
    }

    /// The guided puzzle always shows its next step.
    fn guide(&mut self) {
        if self.which == Which::Lesson {
            self.hint = self.puzzle.lesson_step(self.marks);
        }
    }

    fn set(&mut self, marks: Marks, editor: &mut Editor, record: &mut DailyRecord) {
        self.marks = self.puzzle.with_given(marks);
        // A hint stays until it is followed, since a dead mark takes two clicks.
        let is_followed = |hint: &Hint| {
            let marked = if hint.is_alive { self.marks.alive } else { self.marks.dead };
            marked.has(hint.cell)
        };
        if self.hint.as_ref().is_some_and(is_followed) {
            self.hint = None;
        }
        self.guide();
        let work = record.work_mut(self.which);
        work.marks = self.marks;
        if self.is_solved() {
            work.solved_on.get_or_insert_with(|| today().to_string());
            self.hint = None;
        }
        editor.show(self.grid(), 0);
    }
}

pub(super) fn begin_when_made(
    mut making: ResMut<Making>,
    mut left: ResMut<LeftHint>,
    mut record: ResMut<DailyRecord>,
    mut documents: Documents,
    mut commands: Commands,
) {
    let Some((which, puzzle)) = Job::take(&mut making.0) else { return };
    if record.is_new() {
        // Any other puzzle that is begun shows that the lesson is not wanted.
        record.work_mut(which);
    } else if which == Which::Lesson {
        let work = record.work_mut(which);
        work.marks = Marks::default();
        work.earlier.clear();
    }
    let marks = puzzle.with_given(record.work(which).map(|work| work.marks).unwrap_or_default());
    let hint = left.0.take().filter(|(of, _)| *of == which).map(|(_, hint)| hint);
    let mut solving = Solving { which, grade: puzzle.grade(), puzzle, marks, hint };
    solving.guide();
    documents.show_for_mode(solving.grid());
    Mode::Daily.enter(&mut commands);
    commands.insert_resource(solving);
}

pub(super) fn leave(solving: Option<Res<Solving>>, mut left: ResMut<LeftHint>, mut commands: Commands) {
    left.0 = solving.and_then(|solving| Some((solving.which, solving.hint.clone()?)));
    commands.remove_resource::<Solving>();
}

/// A click makes an open cell alive, a live one surely dead, and that open again.
pub(super) fn take_input(
    input: On<BoardInput>,
    solving: Option<ResMut<Solving>>,
    mut editor: Editor,
    mut record: ResMut<DailyRecord>,
) {
    let Some(mut solving) = solving else { return };
    match *input {
        BoardInput::Undo => solving.undo(&mut editor, &mut record),
        BoardInput::Confirm if solving.is_solved() => {
            let ticks = u128::from(editor.board.grid().generation() == 0);
            editor.show(solving.grid(), ticks);
        }
        BoardInput::Click(point) if !solving.is_solved() => {
            let Some(cell) = Cell::at(point.x, point.y) else { return };
            if !solving.puzzle.board().has(cell) {
                return;
            }
            if solving.puzzle.given().all().has(cell) {
                return editor.notices.tell("That cell is given.");
            }
            let marks = solving.marks;
            let marks = if marks.dead.has(cell) {
                marks.without(cell)
            } else {
                marks.with(cell, !marks.alive.has(cell))
            };
            solving.change(marks, &mut editor, &mut record);
        }
        _ => {}
    }
}
