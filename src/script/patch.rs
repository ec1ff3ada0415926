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
        // Row after row, cells come to the blocks in the order in which those were made.
        if self.blocks.get(self.recent + 1).is_some_and(|block| block.corner == corner) {
            return self.recent + 1;
        }
        *self.places.entry(corner).or_insert_with(|| {
            self.blocks.push(Block { corner, set: 0, states: [0; 64] });
            self.blocks.len() - 1
        })
    }

    /// `grid` with these cells.
    pub fn laid_on(&self, grid: &Grid) -> Grid {
        let rows = |cells: u64| cells.to_le_bytes().map(u64::from);
        let mut touched = Canvas::default();
        let mut painted = Canvas::default();
        for block in &self.blocks {
            if grid.population() > 0 {
                touched.paint_planes(block.corner, &rows(block.set), 1);
            }
            let mut unpainted = block.set;
            while unpainted != 0 {
                let state = block.states[unpainted.trailing_zeros() as usize];
                let alike =
                    (0..64).fold(0, |cells, place| cells | u64::from(block.states[place] == state) << place);
                painted.paint_planes(block.corner, &rows(alike & unpainted), state);
                unpainted &= !alike;
            }
        }
        grid.without(&touched.into_grid(*grid.rule())).overlaid(&painted.into_grid(*grid.rule()))
    }
}
