//! One puzzle, and what a player's marks make of it.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::cells::{Cells, Marks};
use super::generator::{Generated, generate};
use super::solver::TargetPicture;

/// From Monday to Sunday: the side, and the steps that must span two cells.
const WEEK: [(u8, RangeInclusive<u32>); 7] =
    [(5, 0..=0), (6, 0..=0), (6, 1..=3), (7, 2..=4), (7, 5..=7), (8, 6..=9), (8, 10..=18)];

/// How hard a puzzle is, by the deductions that it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Grade {
    /// Each follows from one cell of the picture.
    Easy,
    /// Up to four take two cells together.
    Medium,
    /// More do.
    Hard,
}

/// A picture, and some cells of the only board with dead edges that becomes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(super) side: u8,
    pub(super) picture: TargetPicture,
    pub(super) given: Marks,
    pub(super) answer: Cells,
}

impl Puzzle {
    /// The puzzle of the day that is so many days after 1 January 1970.
    pub fn daily(day: i64) -> Self {
        // 1 January 1970 was a Thursday.
        let weekday = (day + 3).rem_euclid(7) as usize;
        Self::new(day as u64, &WEEK[weekday])
    }

    /// One of the endless puzzles of a grade.
    pub fn practice(grade: Grade, number: u32) -> Self {
        let like = match grade {
            Grade::Easy => &WEEK[0],
            Grade::Medium => &WEEK[2],
            Grade::Hard => &WEEK[5],
        };
        Self::new(1 << 40 | u64::from(number), like)
    }

    fn new(seed: u64, (side, pair_steps): &(u8, RangeInclusive<u32>)) -> Self {
        let Generated { answer, given } = generate(seed, *side, pair_steps);
        let board = Cells::square(*side);
        Self { side: *side, picture: TargetPicture { board, alive: answer.next_on(board) }, given, answer }
    }

    /// The cells along a side.
    pub fn side(&self) -> u8 {
        self.side
    }

    /// Every cell.
    pub fn board(&self) -> Cells {
        self.picture.board
    }

    /// The cells that must be alive after one generation.
    pub fn picture(&self) -> Cells {
        self.picture.alive
    }

    /// The cells that the player is told.
    pub fn given(&self) -> Marks {
        self.given
    }

    /// Its grade, by solving it.
    pub fn grade(&self) -> Grade {
        match self.picture.deduce(self.given, true).pair_steps {
            0 => Grade::Easy,
            1..=4 => Grade::Medium,
            _ => Grade::Hard,
        }
    }

    /// A player's marks together with the given cells, without any that are off the board.
    pub fn with_given(&self, marks: Marks) -> Marks {
        let marks =
            Marks { alive: marks.alive & self.board(), dead: (marks.dead & self.board()) - marks.alive };
        marks.with(self.given.alive, true).with(self.given.dead, false)
    }

    /// The cells that come out wrong, if those that are open are dead.
    pub fn wrong_cells(&self, marks: Marks) -> Cells {
        let next = self.with_given(marks).alive.next_on(self.board());
        (next - self.picture()) | (self.picture() - next)
    }

    /// Those of them that no marks on the open cells could put right.
    pub fn hopeless_cells(&self, marks: Marks) -> Cells {
        let known = self.with_given(marks);
        self.board()
            .each()
            .filter(|&cell| !self.picture.can_come_right(cell, known, Cells::default(), 0))
            .collect()
    }
}
