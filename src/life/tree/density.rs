//! How full each block of a region is, at a cost that depends on the region and not on the tree.

use rustc_hash::FxHashMap;

use super::node::{LEAF_LEVEL, Plane, identity, is_shared, occupied, planes};
use super::value::{Square, Tree};
use crate::life::geometry::{Point, Rect};

/// For blocks 1, 2, 4 and 8 cells wide: the cells in each block of a byte, one count in each byte of a word.
static BLOCK_COUNTS: [[u64; 256]; 4] = {
    let mut tables = [[0; 256]; 4];
    let mut entry = 0;
    while entry < 4 * 256 * 8 {
        let scale = entry >> 11;
        let byte = entry >> 3 & 255;
        let bit = entry & 7;
        tables[scale][byte] += (byte as u64 >> bit & 1) << (8 * (bit >> scale));
        entry += 1;
    }
    tables
};

/// A byte for each block, row by row.
pub(in crate::life) struct PaintedBlocks {
    pub shades: Vec<u8>,
    pub columns: usize,
}

struct Painter<'a> {
    shades: &'a mut [u8],
    columns: usize,
    scale: u32,
    /// Whether to paint states in place of shades. The scale is then 0.
    states: bool,
    /// The first block, counted in blocks from the origin.
    first: Point,
    area: Rect,
    /// Where each shared square was first painted whole.
    painted: FxHashMap<usize, usize>,
}

impl Tree {
    /// See [`Grid::density`](crate::Grid::density).
    pub fn density(&self, area: Rect, scale: u32) -> PaintedBlocks {
        self.paint(area, scale, false)
    }

    /// The state of every cell in `area`, row by row.
    pub fn states(&self, area: Rect) -> Vec<u8> {
        self.paint(area, 0, true).shades
    }

    fn paint(&self, area: Rect, scale: u32, states: bool) -> PaintedBlocks {
        let block_of = |cell: Point| Point::new(cell.x >> scale, cell.y >> scale);
        let first = block_of(area.min());
        let last = block_of(area.max());
        let columns = (last.x - first.x + 1) as usize;
        let rows = (last.y - first.y + 1) as usize;
        let mut shades = vec![0; columns * rows];
        let spare = (1 << scale) - 1;
        let area = Rect::spanning(
            (first.x << scale, first.y << scale),
            (area.max().x | spare, area.max().y | spare),
        );
        let mut painter = Painter {
            shades: &mut shades,
            columns,
            scale,
            states,
            first,
            area,
            painted: FxHashMap::default(),
        };
        // The root straddles the origin, so only its quarters line up with blocks.
        for quarter in self.square().quarters() {
            painter.paint(quarter);
        }
        PaintedBlocks { shades, columns }
    }
}

/// 0 for an empty block, and otherwise from 1 to 255.
fn shade(population: u128, scale: u32) -> u8 {
    let in_256ths =
        if scale < 4 { population << (8 - 2 * scale) } else { population.div_ceil(1 << (2 * scale - 8)) };
    in_256ths.min(255) as u8
}

impl Painter<'_> {
    fn paint(&mut self, square: Square<'_>) {
        let Some(node) = square.link else { return };
        if square.bounds_within(self.area).is_none() {
            return;
        }
        let column = (square.corner.x >> self.scale) - self.first.x;
        let row = (square.corner.y >> self.scale) - self.first.y;
        if square.level <= self.scale {
            self.shades[row as usize * self.columns + column as usize] = shade(node.population, self.scale);
            return;
        }
        let side = 1_u64 << square.level;
        if is_shared(square.link) && self.area.covers(Rect::at(square.corner, side, side)) {
            let here = row as usize * self.columns + column as usize;
            let blocks = (side >> self.scale) as usize;
            let there = *self.painted.entry(identity(square.link)).or_insert(here);
            if there != here {
                for down in (0..blocks).map(|row| row * self.columns) {
                    self.shades.copy_within(there + down..there + down + blocks, here + down);
                }
                return;
            }
        }
        if square.level != LEAF_LEVEL {
            for quarter in square.quarters() {
                self.paint(quarter);
            }
            return;
        }
        match self.scale {
            0 => self.paint_leaf::<0>(square, column, row),
            1 => self.paint_leaf::<1>(square, column, row),
            2 => self.paint_leaf::<2>(square, column, row),
            3 => self.paint_leaf::<3>(square, column, row),
            4 => self.paint_leaf::<4>(square, column, row),
            _ => self.paint_leaf::<5>(square, column, row),
        }
    }

    /// The scale is a constant so that these short loops unroll.
    fn paint_leaf<const SCALE: u32>(&mut self, leaf: Square<'_>, column: i64, top: i64) {
        let merged;
        let cells = match planes(leaf.link) {
            [only] => only,
            planes => {
                merged = std::array::from_fn(|row| occupied(planes, row));
                &merged
            }
        };
        let left = column.max(0);
        let right = (column + (64 >> SCALE)).min(self.columns as i64);
        let rows = (self.shades.len() / self.columns) as i64;
        for (row, cells) in (top..rows).zip(cells.chunks_exact(1 << SCALE)).filter(|&(row, _)| row >= 0) {
            let line = if SCALE == 0 && self.states {
                state_line(planes(leaf.link), (row - top) as usize)
            } else {
                leaf_line::<SCALE>(cells)
            };
            let target = &mut self.shades[row as usize * self.columns..][left as usize..right as usize];
            if target.len() == 64 >> SCALE {
                target.copy_from_slice(&line[..64 >> SCALE]);
            } else {
                target.copy_from_slice(&line[(left - column) as usize..(right - column) as usize]);
            }
        }
    }
}

/// The shades of one row of blocks, made of these rows of cells.
#[inline(always)]
fn leaf_line<const SCALE: u32>(rows: &[u64]) -> [u8; 64] {
    let mut line = [0; 64];
    if SCALE > 3 {
        let mask = u64::MAX >> (64 - (1 << SCALE));
        for (block, out) in line.iter_mut().enumerate().take(64 >> SCALE) {
            let population: u32 = rows.iter().map(|row| (row >> (block << SCALE) & mask).count_ones()).sum();
            *out = shade(population.into(), SCALE);
        }
        return line;
    }
    for (byte, out) in line.chunks_exact_mut(8 >> SCALE).enumerate().take(8) {
        let counts: u64 =
            rows.iter().map(|row| BLOCK_COUNTS[SCALE as usize][(row >> (8 * byte)) as usize & 255]).sum();
        // Every count becomes 256ths at once; a full block would be 256, so it loses one.
        let full = counts >> (2 * SCALE) & 0x0101_0101_0101_0101;
        out.copy_from_slice(&(counts << (8 - 2 * SCALE)).wrapping_sub(full).to_le_bytes()[..8 >> SCALE]);
    }
    line
}

/// The states of one row of a leaf.
#[inline(always)]
fn state_line(planes: &[Plane], row: usize) -> [u8; 64] {
    let mut line = [0; 64];
    let present = occupied(planes, row);
    for (byte, out) in line.chunks_exact_mut(8).enumerate() {
        let spread = |cells: u64| BLOCK_COUNTS[0][(cells >> (8 * byte)) as usize & 255];
        let ages = planes[1..].iter().rev().fold(0, |ages, plane| ages << 1 | spread(plane[row]));
        out.copy_from_slice(&(ages + spread(present)).to_le_bytes());
    }
    line
}
