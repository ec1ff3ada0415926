//! One tile: 48x48 cells, which with a margin of 8 from the tiles around fill the kernel's window.

use crate::life::Point;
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

    pub fn towards(self, direction: usize) -> Self {
        Self { x: self.x + DIRECTIONS[direction].0, y: self.y + DIRECTIONS[direction].1 }
    }
}

/// Where in a tile something is so: bit `d` for the strip that direction `d` sees, and [`ANYWHERE`].
pub(super) type Places = u16;
pub(super) const ANYWHERE: Places = 1 << 8;

/// One plane of a tile. Each row is split so that the tiles beside it can read their margin alone.
#[derive(Clone, Copy, PartialEq)]
#[repr(C, align(32))]
pub(super) struct Cells {
    middle: [u32; SIDE],
    left: [u8; SIDE],
    right: [u8; SIDE],
}

impl Cells {
    pub const EMPTY: Self = Self { middle: [0; SIDE], left: [0; SIDE], right: [0; SIDE] };

    /// Copies one plane of the tile at `key` out of a tree.
    pub fn read(tree: &Tree, key: Key, plane_index: usize) -> Self {
        let corner = key.corner();
        let (column, top) = (corner.x as u32 & 63, corner.y as usize & 63);
        let leaves = [(0, 0), (64, 0), (0, 64), (64, 64)].map(|(dx, dy)| tree.leaf_at(corner.offset(dx, dy)));
        let planes = leaves.map(|leaf| plane(leaf, plane_index));
        let mut cells = Self::EMPTY;
        for row in 0..SIDE {
            let (west, source) = ((top + row) / 64 * 2, (top + row) % 64);
            cells.set_row(
                row,
                planes[west][source] >> column | planes[west + 1][source].unbounded_shl(64 - column),
            );
        }
        cells
    }

    /// A row's cells in the lowest 48 bits.
    #[inline(always)]
    pub fn row(&self, row: usize) -> u64 {
        u64::from(self.left[row]) | u64::from(self.middle[row]) << 8 | u64::from(self.right[row]) << 40
    }

    #[inline(always)]
    fn set_row(&mut self, row: usize, cells: u64) {
        (self.left[row], self.middle[row], self.right[row]) =
            (cells as u8, (cells >> 8) as u32, (cells >> 40) as u8);
    }

    /// Fills a window from this tile and those `around` it, in the order of [`DIRECTIONS`].
    #[inline(always)]
    pub fn gather(&self, around: [&Self; 8], window: &mut Plane) {
        let [north_west, north, north_east, west, east, south_west, south, south_east] = around;
        gather_rows([north_west, north, north_east], SIDE - MARGIN, &mut window[..MARGIN]);
        gather_rows([west, self, east], 0, &mut window[MARGIN..MARGIN + SIDE]);
        gather_rows([south_west, south, south_east], 0, &mut window[MARGIN + SIDE..]);
    }

    /// Takes the middle of a window.
    #[inline(always)]
    pub fn scatter(&mut self, window: &Plane) {
        for row in 0..SIDE {
            self.set_row(row, window[MARGIN + row] >> MARGIN);
        }
    }

    /// Where this tile differs from `other`.
    #[inline(always)]
    pub fn differences(&self, other: &Self) -> Places {
        let side = |ours: &[u8; SIDE], theirs: &[u8; SIDE]| {
            let mut strips = [0; SIDE / MARGIN];
            for (strip, (ours, theirs)) in
                strips.iter_mut().zip(ours.as_chunks().0.iter().zip(theirs.as_chunks().0))
            {
                *strip = u64::from_ne_bytes(*ours) ^ u64::from_ne_bytes(*theirs);
            }
            let [top, a, b, c, d, bottom] = strips;
            [top, top | a | b | c | d | bottom, bottom].map(|strip| strip != 0)
        };
        let middle = |rows: std::ops::Range<usize>| {
            rows.fold(0, |any, row| any | self.middle[row] ^ other.middle[row]) != 0
        };
        let [north_west, west, south_west] = side(&self.left, &other.left);
        let [north_east, east, south_east] = side(&self.right, &other.right);
        let north = north_west | north_east | middle(0..MARGIN);
        let south = south_west | south_east | middle(SIDE - MARGIN..SIDE);
        let anywhere = north | south | west | east | middle(MARGIN..SIDE - MARGIN);
        let places = [north_west, north, north_east, west, east, south_west, south, south_east, anywhere];
        places.iter().rev().fold(0, |bits, &differs| bits << 1 | Places::from(differs))
    }
}

#[inline(always)]
fn gather_rows([west, centre, east]: [&Cells; 3], first: usize, rows: &mut [u64]) {
    for (row, out) in (first..SIDE).zip(rows) {
        *out = u64::from(west.right[row]) | centre.row(row) << MARGIN | u64::from(east.left[row]) << 56;
    }
}
