//! One tile: 48x48 cells, which with a margin of 8 from the tiles around fill the kernel's window.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*, u8x64, u64x8};

use crate::life::geometry::{Point, Rect};
use crate::life::tree::{Plane, Tree, plane};

pub(super) const SIDE: usize = 48;
/// The width of the margin, and so the most generations that one visit can compute.
pub(super) const MARGIN: usize = 8;

/// The (dx, dy) of the tiles around. The opposite of direction `d` is `7 - d`.
pub(super) const DIRECTIONS: [(i64, i64); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// A tile's position, counted in tiles from the origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Key {
    pub y: i64,
    pub x: i64,
}

impl Key {
    pub fn of(cell: Point) -> Self {
        Self { x: cell.x.div_euclid(SIDE as i64), y: cell.y.div_euclid(SIDE as i64) }
    }

    pub fn corner(self) -> Point {
        Point::new(self.x * SIDE as i64, self.y * SIDE as i64)
    }

    #[inline]
    pub fn area(self) -> Rect {
        Rect::at(self.corner(), SIDE as u64, SIDE as u64)
    }

    pub fn towards(self, direction: usize) -> Self {
        let (dx, dy) = DIRECTIONS[direction];
        Self { x: self.x + dx, y: self.y + dy }
    }
}

/// A set of a tile's strips of eight rows, with the top one as the lowest bit.
pub(super) type Strips = u8;
pub(super) const STRIPS: usize = SIDE / MARGIN;
pub(super) const ALL_STRIPS: Strips = (1 << STRIPS) - 1;

/// The strips in which a tile has changed: anywhere, and within a step's reach of the tile to each side, and of the
/// strip above and below.
#[derive(Clone, Copy, Default)]
pub(super) struct Changes {
    pub anywhere: Strips,
    left: Strips,
    right: Strips,
    top: Strips,
    bottom: Strips,
}

impl Changes {
    /// Adds changes that are given as a set of strips for each eight columns, with the leftmost in the lowest byte.
    #[inline(always)]
    fn add(&mut self, strips: u64) {
        let anywhere = in_any_column(strips);
        self.anywhere |= anywhere;
        self.left |= strips as Strips;
        self.right |= (strips >> (SIDE - MARGIN)) as Strips;
        self.top |= anywhere;
        self.bottom |= anywhere;
    }

    /// Likewise for steps of one generation, which reach only one cell. There is such a set for each row of a strip,
    /// and a bit for each column that has changed.
    #[inline(always)]
    fn add_for_single_steps(&mut self, strips_by_row: [u64; MARGIN], columns: u64) {
        let strips = strips_by_row.iter().fold(0, |strips, row| strips | row);
        self.anywhere |= in_any_column(strips);
        self.left |= if columns & 1 == 1 { strips as Strips } else { 0 };
        self.right |= if columns >> (SIDE - 1) == 1 { (strips >> (SIDE - MARGIN)) as Strips } else { 0 };
        self.top |= in_any_column(strips_by_row[0]);
        self.bottom |= in_any_column(strips_by_row[MARGIN - 1]);
    }

    /// The strips of this tile that the next step must compute.
    #[inline(always)]
    pub fn reach(self) -> Strips {
        self.spread(self.anywhere)
    }

    /// The same for the tiles around, in the order of [`DIRECTIONS`].
    #[inline(always)]
    pub fn reach_around(self) -> [Strips; 8] {
        let Self { anywhere, left, right, top, bottom } = self;
        let up = |strips: Strips| (strips & top & 1) << (STRIPS - 1);
        let down = |strips: Strips| (strips & bottom) >> (STRIPS - 1);
        [
            up(left),
            up(anywhere),
            up(right),
            self.spread(left),
            self.spread(right),
            down(left),
            down(anywhere),
            down(right),
        ]
    }

    #[inline(always)]
    fn spread(self, strips: Strips) -> Strips {
        (strips | (strips & self.bottom) << 1 | (strips & self.top) >> 1) & ALL_STRIPS
    }
}

#[inline(always)]
fn in_any_column(strips: u64) -> Strips {
    let halves = strips | strips >> 32;
    (halves | halves >> 8 | halves >> 16 | halves >> 24) as Strips
}

/// The bits of a row that are cells.
const COLUMNS: u64 = (1 << SIDE) - 1;

/// One plane of a tile. A strip is one cache line.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(64))]
pub(super) struct Cells([[u64; MARGIN]; STRIPS]);

impl Cells {
    pub const EMPTY: Self = Self([[0; MARGIN]; STRIPS]);

    /// Copies one plane of the tile at `key` out of a tree.
    pub fn read(tree: &Tree, key: Key, plane_index: usize) -> Self {
        let corner = key.corner();
        let column = corner.x as u32 & 63;
        let top = corner.y as usize & 63;
        let leaves = [(0, 0), (64, 0), (0, 64), (64, 64)].map(|(dx, dy)| tree.leaf_at(corner.offset(dx, dy)));
        let planes = leaves.map(|leaf| plane(leaf, plane_index));
        let mut cells = Self::EMPTY;
        for (row, cells) in cells.0.as_flattened_mut().iter_mut().enumerate() {
            let west_leaf = (top + row) / 64 * 2;
            let row_in_leaf = (top + row) % 64;
            let west = planes[west_leaf][row_in_leaf] >> column;
            let east = planes[west_leaf + 1][row_in_leaf].unbounded_shl(64 - column);
            *cells = (west | east) & COLUMNS;
        }
        cells
    }

    /// A row's cells in the lowest 48 bits.
    #[inline(always)]
    pub fn row(&self, row: usize) -> u64 {
        self.0.as_flattened()[row]
    }

    #[inline(always)]
    pub fn rows(&self) -> &[u64] {
        self.0.as_flattened()
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.rows().iter().map(|row| row.count_ones()).sum()
    }

    #[inline]
    pub fn add_row(&mut self, row: usize, cells: u64) {
        self.0.as_flattened_mut()[row] |= cells & COLUMNS;
    }

    /// Flips one cell, and returns that as a change.
    pub fn toggle(&mut self, column: usize, row: usize) -> Changes {
        self.0.as_flattened_mut()[row] ^= 1 << column;
        let mut changes = Changes::default();
        changes.add(1 << (column / MARGIN * MARGIN + row / MARGIN));
        changes
    }

    /// Adds the cells of these strips from a window that was gathered for them.
    #[inline(always)]
    pub fn add(&mut self, window: &Plane, strips: Range<usize>) {
        for (row, more) in self.0[strips].as_flattened_mut().iter_mut().zip(&window[MARGIN..]) {
            *row |= more >> MARGIN & COLUMNS;
        }
    }

    /// Fills the top of a window with these strips and one more on each side, from this tile and those `around` it
    /// in the order of [`DIRECTIONS`].
    #[inline(always)]
    pub fn gather<S: Simd>(&self, simd: S, around: [&Self; 8], strips: Range<usize>, window: &mut Plane) {
        let [north_west, north, north_east, west, east, south_west, south, south_east] = around;
        let window = window.as_chunks_mut::<MARGIN>().0;
        let beside = [west, self, east];
        let above = if strips.start == 0 { [north_west, north, north_east] } else { beside };
        let strip_above = if strips.start == 0 { STRIPS - 1 } else { strips.start - 1 };
        gather_strip(simd, above, strip_above, &mut window[0]);
        for (strip, rows) in strips.clone().zip(&mut window[1..]) {
            gather_strip(simd, beside, strip, rows);
        }
        let below = if strips.end == STRIPS { [south_west, south, south_east] } else { beside };
        let strip_below = if strips.end == STRIPS { 0 } else { strips.end };
        gather_strip(simd, below, strip_below, &mut window[strips.len() + 1]);
    }

    /// Takes these strips from a window that was gathered for them, and notes where they differ from `earlier`.
    #[inline(always)]
    pub fn scatter<S: Simd>(
        &mut self,
        simd: S,
        window: &Plane,
        strips: Range<usize>,
        earlier: &Self,
        stride: u32,
        changes: &mut Changes,
    ) {
        let mut by_row = u64x8::splat(simd, 0);
        let mut columns = u64x8::splat(simd, 0);
        for (strip, rows) in strips.zip(window[MARGIN..].as_chunks::<MARGIN>().0) {
            let rows = u64x8::from_slice(simd, rows) >> MARGIN as u32 & COLUMNS;
            let differences = rows ^ u64x8::from_slice(simd, &earlier.0[strip]);
            columns |= differences;
            let differences: u8x64<S> = differences.bitcast();
            by_row |= differences.min(u8x64::splat(simd, 1)).bitcast::<u64x8<S>>() << strip as u32;
            rows.store_slice(&mut self.0[strip]);
        }
        if stride == 1 {
            changes.add_for_single_steps(*by_row, columns.iter().fold(0, |all, row| all | row));
        } else {
            changes.add(by_row.iter().fold(0, |strips, row| strips | row));
        }
    }

    /// Notes where this tile has cells.
    pub fn note_cells(&self, changes: &mut Changes) {
        for (strip, rows) in self.0.iter().enumerate() {
            let columns = rows.iter().fold(0, |columns, row| columns | row).to_le_bytes();
            changes.add(u64::from_le_bytes(columns.map(|eight| eight.min(1))) << strip);
        }
    }
}

/// Eight rows of a window, from three tiles side by side.
#[inline(always)]
fn gather_strip<S: Simd>(simd: S, [west, centre, east]: [&Cells; 3], strip: usize, rows: &mut [u64; MARGIN]) {
    let west = u64x8::from_slice(simd, &west.0[strip]) >> (SIDE - MARGIN) as u32;
    let east = u64x8::from_slice(simd, &east.0[strip]) << (SIDE + MARGIN) as u32;
    (west | u64x8::from_slice(simd, &centre.0[strip]) << MARGIN as u32 | east).store_slice(rows);
}
