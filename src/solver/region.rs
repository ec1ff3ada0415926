//! A set of cells that can grow across a board's seams.

use rustc_hash::FxHashSet;

use crate::life::{Edges, Point, Rect};

#[derive(Clone, Debug, Default)]
pub(super) struct Region(FxHashSet<Point>);

impl FromIterator<Point> for Region {
    fn from_iter<Cells: IntoIterator<Item = Point>>(cells: Cells) -> Self {
        Self(cells.into_iter().collect())
    }
}

impl Region {
    pub fn len(&self) -> u64 {
        self.0.len() as u64
    }

    pub fn contains(&self, cell: Point) -> bool {
        self.0.contains(&cell)
    }

    pub fn cells(&self) -> impl Iterator<Item = Point> {
        self.0.iter().copied()
    }

    /// With every cell of `limit` that is within `distance`, unless that makes more than `most` cells.
    pub fn grown(&self, distance: u32, edges: Edges, limit: Rect, most: u64) -> Option<Self> {
        let mut grown = self.clone();
        let mut newest: Vec<Point> = self.cells().collect();
        for _ in 0..distance {
            let around = newest.iter().flat_map(|&cell| block_around(cell, edges)).flatten();
            newest = around.filter(|&cell| limit.contains(cell) && grown.0.insert(cell)).collect();
            if grown.len() > most {
                return None;
            }
        }
        Some(grown)
    }
}

/// The nine cells that a cell sees, in reading order. Beyond a dead edge there is none.
pub(super) fn block_around(cell: Point, edges: Edges) -> [Option<Point>; 9] {
    std::array::from_fn(|index| edges.resolve(cell.offset(index as i64 % 3 - 1, index as i64 / 3 - 1)))
}
