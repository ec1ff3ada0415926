//! Cells as a byte each, in square blocks that exist only where they are needed.

use rustc_hash::FxHashMap;

use super::rows::copy_row;
use crate::life::edges::{Edges, Topology};
use crate::life::geometry::{Point, Rect};
use crate::life::tree::{Link, Node, Tree, planes, planes_of, states_of};

#[derive(Clone)]
pub(super) struct Blocks {
    /// A power of two, and at least a leaf's.
    pub side: usize,
    /// By their top left corners.
    pub cells: FxHashMap<Point, Box<[u8]>>,
}

impl Blocks {
    /// Blocks large enough that the neighbours around one are not most of the work.
    pub fn for_reach(reach: u32) -> Self {
        Self { side: (4 * reach as usize).next_power_of_two().clamp(64, 512), cells: FxHashMap::default() }
    }

    pub fn bytes(&self) -> usize {
        self.cells.len() * self.side * self.side
    }

    pub fn corner_of(&self, cell: Point) -> Point {
        Point::new(cell.x & -(self.side as i64), cell.y & -(self.side as i64))
    }

    pub fn state(&self, cell: Point) -> u8 {
        self.cells.get(&self.corner_of(cell)).map_or(0, |block| block[self.index_of(cell)])
    }

    pub fn population(&self) -> u64 {
        // A sum of bytes is far quicker than a wider one, and cannot overflow for 64 cells.
        let count = |cells: &[u8; 64]| cells.iter().map(|&state| u8::from(state != 0)).sum::<u8>();
        let chunks = self.cells.values().flat_map(|block| block.as_chunks().0);
        chunks.map(|cells| u64::from(count(cells))).sum()
    }

    /// The square that each block covers.
    pub fn areas(&self) -> impl Iterator<Item = Rect> {
        self.cells.keys().map(|&corner| Rect::at(corner, self.side as u64, self.side as u64))
    }

    /// The parts of `area` that lie in one block each.
    #[inline]
    pub fn split(&self, area: Rect) -> impl Iterator<Item = Rect> + use<> {
        let side = self.side as i64;
        let (min, max) = (area.min(), area.max());
        let part_from = move |first: Point| {
            let last = Point::new((first.x | (side - 1)).min(max.x), (first.y | (side - 1)).min(max.y));
            Rect::spanning(first, last)
        };
        std::iter::successors(Some(part_from(min)), move |part| {
            if part.max().x < max.x {
                return Some(part_from(Point::new(part.max().x + 1, part.min().y)));
            }
            (part.max().y < max.y).then(|| part_from(Point::new(min.x, part.max().y + 1)))
        })
    }

    fn index_of(&self, cell: Point) -> usize {
        (cell.y as usize & (self.side - 1)) * self.side + (cell.x as usize & (self.side - 1))
    }

    /// The rows of a part of one block, which is made if need be.
    pub fn rows_mut(&mut self, part: Rect) -> impl Iterator<Item = &mut [u8]> {
        let side = self.side;
        let first = self.index_of(part.min());
        let block =
            self.cells.entry(self.corner_of(part.min())).or_insert_with(|| vec![0; side * side].into());
        let rows = block[first..].chunks_mut(side).take(part.height() as usize);
        rows.map(move |row| &mut row[..part.width() as usize])
    }

    /// Copies the cells of `area` to rows of `width` bytes. What is empty is left as it is.
    fn copy(&self, area: Rect, out: &mut [u8], width: usize) {
        for part in self.split(area) {
            let start =
                (part.min().y - area.min().y) as usize * width + (part.min().x - area.min().x) as usize;
            let Some(block) = self.cells.get(&self.corner_of(part.min())) else { continue };
            let first = self.index_of(part.min());
            let columns = part.width() as usize;
            for row in 0..part.height() as usize {
                copy_row(
                    &mut out[start + row * width..][..columns],
                    &block[first + row * self.side..][..columns],
                );
            }
        }
    }

    /// Fills `out` with rows of `width` cells from `corner`, as they are seen across any seams.
    pub fn gather(&self, edges: Edges, corner: Point, out: &mut [u8], width: usize) {
        out.fill(0);
        let last = Point::new(corner.x + width as i64 - 1, corner.y + (out.len() / width) as i64 - 1);
        let window = Rect::spanning(corner, last);
        let board = edges.area();
        let index = |cell: Point| (cell.y - corner.y) as usize * width + (cell.x - corner.x) as usize;
        self.copy(window, &mut out[index(window.min())..], width);
        if edges.topology() == Topology::Box || board.covers(window) {
            return;
        }
        for y in window.min().y..=window.max().y {
            let mut x = window.min().x;
            while x <= window.max().x {
                let cell = Point::new(x, y);
                let Some(seen) = edges.resolve(cell) else { break };
                let is_straight = seen == cell || !edges.is_twisted();
                // How many more cells to the right are seen side by side with this one.
                let more = if is_straight {
                    board.max().x.saturating_sub(seen.x).min(window.max().x - x)
                } else {
                    0
                };
                if seen != cell {
                    self.copy(Rect::at(seen, more as u64 + 1, 1), &mut out[index(cell)..], width);
                }
                x += more + 1;
            }
        }
    }

    /// Adds the cells of a tree, and returns whether they fitted in `most_bytes`.
    #[must_use]
    pub fn read(&mut self, tree: &Tree, most_bytes: usize) -> bool {
        if tree.leaves() > (most_bytes / (64 * 64)) as u64 {
            return false;
        }
        tree.for_each_leaf(&mut |leaf| {
            if self.bytes() <= most_bytes {
                let rows = self.rows_mut(Rect::at(leaf.corner, 64, 64));
                for (row, states) in rows.zip(&states_of(planes(leaf.link))) {
                    row.copy_from_slice(states);
                }
            }
        });
        self.bytes() <= most_bytes
    }

    /// The leaves of the block at `corner`, with their corners.
    pub fn leaves(&self, corner: Point) -> impl Iterator<Item = (Point, Link)> {
        let count = self.side as i64 / 64;
        (0..count * count).map(move |index| {
            let corner = corner.offset(index % count * 64, index / count * 64);
            let mut states = [[0; 64]; 64];
            self.copy(Rect::at(corner, 64, 64), states.as_flattened_mut(), 64);
            (corner, Node::leaf(planes_of(&states)))
        })
    }
}
