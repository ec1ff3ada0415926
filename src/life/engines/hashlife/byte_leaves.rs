//! The cells of leaves that are 4x4 bytes.

use super::squares::{Id, Squares};
use crate::life::kernel::{CellRule, Span};

/// The cells of four such leaves, row by row.
type ByteBase = [[u8; 8]; 8];

/// The words of the leaf that has this top left corner.
#[inline(always)]
pub(super) fn byte_leaf<const SIDE: usize>(cells: &[[u8; SIDE]; SIDE], left: usize, top: usize) -> [u64; 2] {
    let row = |row: usize| cells[top + row][left..].first_chunk().map_or(0, |four| u32::from_le_bytes(*four));
    [0, 2].map(|upper| u64::from(row(upper)) | u64::from(row(upper + 1)) << 32)
}

/// The cells after one or two generations, of which as many on each side are spoilt.
pub(super) fn evolved_by_cell(rule: &CellRule, mut cells: ByteBase, span: Span) -> ByteBase {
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
    pub fn join_byte_leaves(&self, leaves: [Id; 4]) -> ByteBase {
        let mut cells = [[0; 8]; 8];
        for (index, leaf) in leaves.into_iter().enumerate() {
            self.paint_byte_leaf(leaf, &mut cells, index % 2 * 4, index / 2 * 4);
        }
        cells
    }

    pub fn paint_byte_leaf<const SIDE: usize>(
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
}
