//! The cells of leaves that are 4x4 bytes.

use super::leaf_form::SMALL_LEAF_LEVEL;
use super::squares::{EMPTY, Id, Squares};
use crate::life::kernel::{CellRule, Span};
use crate::life::tree::States;

/// The cells of four small leaves, row by row.
type SmallBase = [[u8; 8]; 8];

/// The words of the small leaf that has this top left corner.
#[inline(always)]
pub(super) fn small_leaf<const SIDE: usize>(cells: &[[u8; SIDE]; SIDE], left: usize, top: usize) -> [u64; 2] {
    let row = |row: usize| cells[top + row][left..].first_chunk().map_or(0, |four| u32::from_le_bytes(*four));
    [0, 2].map(|upper| u64::from(row(upper)) | u64::from(row(upper + 1)) << 32)
}

/// The cells after one or two generations, of which as many on each side are spoilt.
pub(super) fn evolved_by_cell(rule: &CellRule, mut cells: SmallBase, span: Span) -> SmallBase {
    for done in 0..span.generations {
        let before = cells;
        let known = done as usize + 1..7 - done as usize;
        for y in known.clone() {
            for x in known.clone() {
                let nine = std::array::from_fn(|place| before[y + place / 3 - 1][x + place % 3 - 1]);
                cells[y][x] = rule.next_state(nine, span.parity_after(done));
            }
        }
    }
    cells
}

impl Squares<'_> {
    pub fn join_small_leaves(&self, leaves: [Id; 4]) -> SmallBase {
        let mut cells = [[0; 8]; 8];
        for (index, leaf) in leaves.into_iter().enumerate() {
            self.paint_small_leaf(leaf, &mut cells, index % 2 * 4, index / 2 * 4);
        }
        cells
    }

    fn paint_small_leaf<const SIDE: usize>(
        &self,
        leaf: Id,
        cells: &mut [[u8; SIDE]; SIDE],
        left: usize,
        top: usize,
    ) {
        let bytes = self.words(leaf).map(u64::to_le_bytes);
        for (row, four) in cells[top..].iter_mut().zip(bytes.as_flattened().as_chunks::<4>().0) {
            row[left..left + 4].copy_from_slice(four);
        }
    }

    /// Writes a square that is made of small leaves into blank `states`, with its top left corner at `(left, top)`.
    pub fn paint_states(&self, square: Id, level: u32, states: &mut States, (left, top): (usize, usize)) {
        if level == SMALL_LEAF_LEVEL {
            return self.paint_small_leaf(square, states, left, top);
        }
        let half = 1 << (level - 1);
        for (index, quarter) in self.quarters(square).into_iter().enumerate() {
            if quarter != EMPTY {
                self.paint_states(
                    quarter,
                    level - 1,
                    states,
                    (left + index % 2 * half, top + index / 2 * half),
                );
            }
        }
    }

    /// The reverse of [`Self::paint_states`]. It returns `None` when the store is full.
    pub fn square_of_states(
        &mut self,
        level: u32,
        states: &States,
        (left, top): (usize, usize),
    ) -> Option<Id> {
        if level == SMALL_LEAF_LEVEL {
            return Some(self.leaf(&small_leaf(states, left, top)));
        }
        let half = 1 << (level - 1);
        let mut quarters = [EMPTY; 4];
        for (index, quarter) in quarters.iter_mut().enumerate() {
            *quarter =
                self.square_of_states(level - 1, states, (left + index % 2 * half, top + index / 2 * half))?;
        }
        let square = self.branch(quarters);
        (!self.is_full).then_some(square)
    }
}
