//! Solves a puzzle as a person would: by what one cell of the picture needs, or else two that touch.

use std::ops::RangeInclusive;

use super::cells::{Cell, Cells, Marks, comes_alive};

/// One deduction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// The cells that it decides. Any one of them could be decided alone.
    pub cells: Cells,
    /// What they must be.
    pub are_alive: bool,
    /// The cell of the picture that would otherwise come out wrong, or the two of which one would.
    pub because: Cells,
}

/// Where a run of deductions ends.
pub(super) struct Deduced {
    pub known: Marks,
    /// How many of the steps spanned two cells.
    pub pair_steps: u32,
}

/// The picture that a board must become.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TargetPicture {
    pub board: Cells,
    pub alive: Cells,
}

impl TargetPicture {
    /// The numbers of live neighbours that a cell can have.
    pub fn neighbour_counts(self, cell: Cell, known: Marks) -> RangeInclusive<u32> {
        let around = cell.neighbours() & self.board;
        (around & known.alive).count()..=(around - known.dead).count()
    }

    /// Whether a cell can come out right, if exactly `extra` of its open neighbours among `counted` are alive.
    pub fn can_come_right(self, cell: Cell, known: Marks, counted: Cells, extra: u32) -> bool {
        let counts = self.neighbour_counts(cell, known.with(counted, false));
        let may_be = |is_alive: bool| {
            let comes_right = |count: u32| comes_alive(is_alive, count + extra) == self.alive.has(cell);
            !known.has(cell, !is_alive) && counts.clone().any(comes_right)
        };
        may_be(false) || may_be(true)
    }

    /// Whether both of two touching cells can.
    fn can_both_come_right(self, a: Cell, b: Cell, known: Marks) -> bool {
        if let Some(open) = [a, b].into_iter().find(|&cell| !known.all().has(cell)) {
            return self.can_both_come_right(a, b, known.with(open, false))
                || self.can_both_come_right(a, b, known.with(open, true));
        }
        let shared = (a.neighbours() & b.neighbours() & self.board) - known.all();
        (0..=shared.count())
            .any(|alive| [a, b].into_iter().all(|cell| self.can_come_right(cell, known, shared, alive)))
    }

    /// The simplest deduction that can be made, if there is any. With `uses_pairs` it may span two cells.
    pub fn next_step(self, known: Marks, uses_pairs: bool) -> Option<Step> {
        let open = self.board - known.all();
        // The open cells of a group are alike, so what holds for the first holds for each.
        let forced = |groups: &[Cells], because: Cells, is_possible: &dyn Fn(Marks) -> bool| {
            groups.iter().find_map(|&group| {
                let cells = group & open;
                let first = cells.each().next()?;
                if !is_possible(known.with(first, false)) {
                    Some(Step { cells, are_alive: true, because })
                } else if !is_possible(known.with(first, true)) {
                    Some(Step { cells, are_alive: false, because })
                } else {
                    None
                }
            })
        };
        let by_one = |cell: Cell| {
            let is_possible = |known| self.can_come_right(cell, known, Cells::default(), 0);
            forced(&[cell.into(), cell.neighbours()], cell.into(), &is_possible)
        };
        let by_two = |(a, b): (Cell, Cell)| {
            let both = Cells::from(a) | b.into();
            let by_a = a.neighbours() - both;
            let by_b = b.neighbours() - both;
            let groups = [a.into(), b.into(), by_a & by_b, by_a - by_b, by_b - by_a];
            forced(&groups, both, &|known| self.can_both_come_right(a, b, known))
        };
        let pairs = self.board.each().flat_map(|a| {
            (a.neighbours() & self.board).each().filter(move |b| b.0 > a.0).map(move |b| (a, b))
        });
        let shares_an_open_cell = |&(a, b): &(Cell, Cell)| {
            !((a.neighbours() | a.into()) & (b.neighbours() | b.into()) & open).is_empty()
        };
        if let Some(step) = self.board.each().find_map(by_one) {
            return Some(step);
        }
        if !uses_pairs {
            return None;
        }
        pairs.filter(shares_an_open_cell).find_map(by_two)
    }

    /// All that can be deduced.
    pub fn deduce(self, mut known: Marks, uses_pairs: bool) -> Deduced {
        let mut pair_steps = 0;
        while let Some(step) = self.next_step(known, uses_pairs) {
            known = known.with(step.cells, step.are_alive);
            pair_steps += step.because.count() - 1;
        }
        Deduced { known, pair_steps }
    }
}
