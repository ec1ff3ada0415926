//! The parts of a square, and squares made from parts.

use super::bit_leaves::middle_bits;
use super::byte_leaves::byte_leaf;
use super::leaf_form::LeafForm;
use super::squares::{EMPTY, Id, LeafPlane, Squares};

use crate::life::tree::{LEAF_LEVEL, MAX_PLANES, Plane};

/// The level of a square made of four leaves of planes. It is that of a grid's leaf, and of the kernel's window.
pub(super) const BASE_LEVEL: u32 = LEAF_LEVEL;
const LOW_HALF: u64 = 0xFFFF_FFFF;

/// The quarters of the five squares that straddle four: north, west, centre, east and south.
#[inline(always)]
pub(super) fn straddling([nw, ne, sw, se]: [[Id; 4]; 4]) -> [[Id; 4]; 5] {
    [
        [nw[1], ne[0], nw[3], ne[2]],
        [nw[2], nw[3], sw[0], sw[1]],
        [nw[3], ne[2], sw[1], se[0]],
        [ne[2], ne[3], se[0], se[1]],
        [sw[1], se[0], sw[3], se[2]],
    ]
}

/// The four overlapping blocks of two by two in a block of three by three. Its corners come first, and then the five
/// squares that are [`straddling`] them.
#[inline(always)]
pub(super) fn fours_of([nw, ne, sw, se, north, west, centre, east, south]: [Id; 9]) -> [[Id; 4]; 4] {
    [
        [nw, north, west, centre],
        [north, ne, centre, east],
        [west, centre, sw, south],
        [centre, east, south, se],
    ]
}

/// The 32x32 cells of a window that have this top left corner.
#[inline(always)]
pub(super) fn leaf_plane(window: &[u64], left: usize, top: usize) -> LeafPlane {
    let mut words = [0; 16];
    let rows = &window[top..top + 32];
    for (index, word) in words.iter_mut().enumerate() {
        *word = rows[index] >> left & LOW_HALF | rows[16 + index] >> left << 32;
    }
    words
}

impl Squares<'_> {
    /// The quarters of each of these quarters.
    #[inline(always)]
    pub fn sixteenths(&self, [nw, ne, sw, se]: [Id; 4]) -> [[Id; 4]; 4] {
        [self.quarters(nw), self.quarters(ne), self.quarters(sw), self.quarters(se)]
    }

    /// The nine overlapping squares of half the side, in reading order.
    #[inline(always)]
    pub fn nine(&mut self, quarters: [Id; 4]) -> [Id; 9] {
        let [north, west, centre, east, south] = self.branches(straddling(self.sixteenths(quarters)));
        [quarters[0], north, quarters[1], west, centre, east, quarters[2], south, quarters[3]]
    }

    /// The middles of those nine, for a square of this level, in the order that [`fours_of`] takes.
    pub fn nine_middles(&mut self, quarters: [Id; 4], level: u32) -> [Id; 9] {
        let parts = self.sixteenths(quarters);
        let [nw, ne, sw, se] = parts;
        let [north, west, centre, east, south] = straddling(parts);
        let nine = [nw, ne, sw, se, north, west, centre, east, south];
        if level - 1 == self.form.base_level() {
            nine.map(|leaves| self.middle(leaves, level - 1))
        } else {
            self.branches(nine.map(|quarters| self.inner_quarters(quarters)))
        }
    }

    /// The middle half of the square of this level that has these quarters.
    pub fn middle(&mut self, quarters: [Id; 4], level: u32) -> Id {
        if quarters == [EMPTY; 4] {
            return EMPTY;
        }
        if level != self.form.base_level() {
            return self.branch(self.inner_quarters(quarters));
        }
        let count = match self.form {
            LeafForm::Planes(count) => count,
            LeafForm::Bits => return self.leaf(&middle_bits(&self.join_bit_leaves(quarters))),
            LeafForm::Bytes => return self.leaf(&byte_leaf(&self.join_byte_leaves(quarters), 2, 2)),
        };
        let mut planes = [[0; 16]; MAX_PLANES];
        let mut window = [0; 64];
        for (index, plane) in planes[..count].iter_mut().enumerate() {
            self.join_leaves(quarters, index, &mut window);
            *plane = leaf_plane(&window, 16, 16);
        }
        self.leaf(planes[..count].as_flattened())
    }

    /// The quarters of the middle half of the square that has these quarters, which are branches.
    #[inline(always)]
    pub fn inner_quarters(&self, quarters: [Id; 4]) -> [Id; 4] {
        let [nw, ne, sw, se] = self.sixteenths(quarters);
        [nw[3], ne[2], sw[1], se[0]]
    }

    /// The square of twice the side with `square` in its middle.
    pub fn padded(&mut self, square: Id) -> Id {
        let [nw, ne, sw, se] = self.quarters(square);
        let padded = self.branches([
            [EMPTY, EMPTY, EMPTY, nw],
            [EMPTY, EMPTY, ne, EMPTY],
            [EMPTY, sw, EMPTY, EMPTY],
            [se, EMPTY, EMPTY, EMPTY],
        ]);
        self.branch(padded)
    }

    /// Whether all the cells of a square above the base level are in its middle half.
    pub fn is_padded(&self, square: Id) -> bool {
        let parts = self.sixteenths(self.quarters(square));
        (0..4).all(|quarter| (0..4).all(|part| part == 3 - quarter || parts[quarter][part] == EMPTY))
    }

    /// Asks for the cells of a base square.
    #[inline(always)]
    pub fn prefetch_leaves(&self, square: Id, words: usize) {
        for leaf in self.quarters(square) {
            self.prefetch_leaf(leaf, words);
        }
    }

    /// The first plane of a base square.
    #[inline(always)]
    pub fn cells_of(&self, square: Id) -> Plane {
        let mut cells = [0; 64];
        self.join_leaves(self.quarters(square), 0, &mut cells);
        cells
    }

    /// The first planes of two base squares, laid over each other.
    #[inline(always)]
    pub fn cells_of_both(&self, [first, second]: [Id; 2]) -> Plane {
        let mut leaves = [[0; 16]; 4];
        for leaves_of_layer in [self.quarters(first), self.quarters(second)] {
            for (cells, leaf) in leaves.iter_mut().zip(leaves_of_layer) {
                for (word, more) in cells.iter_mut().zip(self.cells(leaf, 0)) {
                    *word |= more;
                }
            }
        }
        let mut cells = [0; 64];
        join(&leaves, &mut cells);
        cells
    }

    /// Fills `plane` with one plane of four leaves.
    #[inline(always)]
    pub fn join_leaves(&self, [nw, ne, sw, se]: [Id; 4], index: usize, plane: &mut Plane) {
        join(
            &[self.cells(nw, index), self.cells(ne, index), self.cells(sw, index), self.cells(se, index)],
            plane,
        );
    }
}

#[inline(always)]
fn join(leaves: &[LeafPlane; 4], plane: &mut Plane) {
    for (half, [west, east]) in plane.as_chunks_mut::<32>().0.iter_mut().zip(leaves.as_chunks().0) {
        for row in 0..16 {
            half[row] = west[row] & LOW_HALF | east[row] << 32;
            half[16 + row] = west[row] >> 32 | east[row] & !LOW_HALF;
        }
    }
}
