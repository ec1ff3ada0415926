//! The cells of leaves that are 16x16 bits. Row 4l + v is quarter l of word v, which is the order of the kernel's small
//! window.

use super::squares::{Id, Squares};
use crate::life::kernel::SmallCells;
use crate::life::tree::Plane;

#[inline(always)]
fn word_of(rows: [u16; 4]) -> u64 {
    zerocopy::transmute!(rows)
}

#[inline(always)]
fn rows_of(word: u64) -> [u16; 4] {
    zerocopy::transmute!(word)
}

/// The words of the leaf that has this top left corner.
pub(super) fn bit_leaf(plane: &Plane, left: usize, top: usize) -> [u64; 4] {
    std::array::from_fn(|word| {
        word_of(std::array::from_fn(|lane| (plane[top + 4 * lane + word] >> left) as u16))
    })
}

/// The words of the leaf in the middle of four.
#[inline(always)]
pub(super) fn middle_bits(cells: &SmallCells) -> [u64; 4] {
    let middle = |[_, _, a, b, c, d, _, _]: [u32; 8]| word_of([a, b, c, d].map(|row| (row >> 8) as u16));
    [middle(cells[0]), middle(cells[1]), middle(cells[2]), middle(cells[3])]
}

impl Squares<'_> {
    #[inline(always)]
    pub fn join_bit_leaves(&self, leaves: [Id; 4]) -> SmallCells {
        let mut cells = [[0; 8]; 4];
        for (half, &[west, east]) in leaves.as_chunks().0.iter().enumerate() {
            let west: [u64; 4] = self.leaf_words(west, 0);
            let east: [u64; 4] = self.leaf_words(east, 0);
            for word in 0..4 {
                let (west, east) = (rows_of(west[word]), rows_of(east[word]));
                for lane in 0..4 {
                    cells[word][4 * half + lane] = u32::from(west[lane]) | u32::from(east[lane]) << 16;
                }
            }
        }
        cells
    }

    pub fn paint_bit_leaf(&self, leaf: Id, plane: &mut Plane, left: usize, top: usize) {
        for (word, rows) in self.leaf_words::<4>(leaf, 0).map(rows_of).into_iter().enumerate() {
            for (lane, row) in rows.into_iter().enumerate() {
                plane[top + 4 * lane + word] |= u64::from(row) << left;
            }
        }
    }
}
