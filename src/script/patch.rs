//! Cells that were set and are not in the grid yet, since changing a grid cell by cell is slow.

use rustc_hash::FxHashMap;

use crate::life::{Canvas, Grid, Point};

/// A patch with this many blocks is worth moving into the grid.
const MOST_BLOCKS: usize = 1 << 16;

/// Eight by eight cells.
struct Block {
    corner: Point,
    /// A bit for each cell that was set.
    set: u64,
    states: [u8; 64],
}

#[derive(Default)]
pub struct Patch {
    blocks: Vec<Block>,
    places: FxHashMap<Point, usize>,
    /// The place of the block that was set last. The next cell is usually in it too.
    recent: usize,
}

/// The corner of a cell's block, and the cell's place in it.
const fn locate(cell: Point) -> (Point, usize) {
    (Point::new(cell.x & !7, cell.y & !7), ((cell.y & 7) * 8 + (cell.x & 7)) as usize)
}

impl Patch {
    pub const fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub const fn is_full(&self) -> bool {
        self.blocks.len() >= MOST_BLOCKS
    }

    #[inline(always)]
    pub fn get(&self, cell: Point) -> Option<u8> {
        if self.is_empty() {
            return None;
        }
        let (corner, place) = locate(cell);
        let block = &self.blocks[*self.places.get(&corner)?];
        (block.set >> place & 1 == 1).then(|| block.states[place])
    }

    #[inline(always)]
    pub fn set(&mut self, cell: Point, state: u8) {
        let (corner, place) = locate(cell);
        if self.blocks.get(self.recent).is_none_or(|block| block.corner != corner) {
            self.recent = self.place_of(corner);
        }
        let block = &mut self.blocks[self.recent];
        block.set |= 1 << place;
        block.states[place] = state;
    }

    fn place_of(&mut self, corner: Point) -> usize {
        *self.places.entry(corner).or_insert_with(|| {
            self.blocks.push(Block { corner, set: 0, states: [0; 64] });
            self.blocks.len() - 1
        })
    }

    /// `grid` with these cells.
    pub fn laid_on(&self, grid: &Grid) -> Grid {
        let mut touched = Canvas::within(usize::MAX);
        let mut painted = Canvas::within(usize::MAX);
        // Neither can fail, since the cells are on the board and there is no limit on memory.
        for block in &self.blocks {
            for (row, (states, set)) in (0..).zip(block.states.chunks(8).zip(block.set.to_le_bytes())) {
                let start = block.corner.offset(0, row);
                if grid.population() > 0 {
                    let _ = touched.paint_word(start, set.into(), 1);
                }
                let mut unpainted = set;
                while unpainted != 0 {
                    let state = states[unpainted.trailing_zeros() as usize];
                    let alike =
                        states.iter().rev().fold(0, |bits, &other| bits << 1 | u8::from(other == state));
                    let _ = painted.paint_word(start, (alike & unpainted).into(), state);
                    unpainted &= !alike;
                }
            }
        }
        grid.without(&touched.into_grid(*grid.rule())).overlaid(&painted.into_grid(*grid.rule()))
    }
}
