//! What a tile near the edge of a board needs in order to see across it.

use super::tile::{Cells, Key, MARGIN, SIDE};
use crate::life::edges::{Edges, Topology};
use crate::life::geometry::Point;
use crate::life::tree::Plane;

/// A cell's place in a tile or a window.
#[derive(Clone, Copy, PartialEq)]
struct Place {
    column: u32,
    row: usize,
}

impl Place {
    fn of(cell: Point, corner: Point) -> Self {
        Self { column: (cell.x - corner.x) as u32, row: (cell.y - corner.y) as usize }
    }
}

/// A rectangle of the window that lies beyond the edge, and the tile whose cells are seen there.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub source: Key,
    /// Its top left cell in that tile.
    from: Place,
    /// The same in the window.
    to: Place,
    width: u32,
    height: usize,
}

impl Patch {
    pub fn apply(&self, source: &Cells, window: &mut Plane) {
        for row in 0..self.height {
            let cells = source.row(self.from.row + row) >> self.from.column & ((1 << self.width) - 1);
            window[self.to.row + row] |= cells << self.to.column;
        }
    }

    fn is_continued_by(&self, next: &Self) -> bool {
        let below = |place: Place| Place { row: place.row + self.height, ..place };
        next.source == self.source
            && next.width == self.width
            && next.from == below(self.from)
            && next.to == below(self.to)
    }
}

#[derive(Clone)]
pub(super) struct Seam {
    /// The part of the window that is on the board.
    pub inside: Plane,
    pub patches: Vec<Patch>,
}

/// The generations that a visit can compute. Cells copied across a twist would evolve in the wrong mirror
/// image under some rules, and a sphere's corners have no consistent copy, so those go one at a time.
pub(super) fn longest_stride(edges: Edges) -> u32 {
    if edges.is_twisted() { 1 } else { MARGIN as u32 }
}

impl Seam {
    /// The seam of the tile at `key`, if its window reaches over an edge.
    pub fn new(key: Key, edges: Edges) -> Option<Box<Self>> {
        let board = edges.area();
        let tile = key.area();
        if edges == Edges::PLANE || board.covers(tile.grown(MARGIN as u32)) {
            return None;
        }
        let origin = key.corner().offset(-(MARGIN as i64), -(MARGIN as i64));
        let visible = board.intersection(tile.grown(MARGIN as u32))?;
        let mut seam = Box::new(Self { inside: [0; 64], patches: Vec::new() });
        for y in visible.min().y..=visible.max().y {
            seam.inside[(y - origin.y) as usize] =
                u64::MAX >> (64 - visible.width()) << (visible.min().x - origin.x);
        }
        if edges.topology() == Topology::Box {
            return Some(seam);
        }
        let needed = board.intersection(tile)?.grown(longest_stride(edges));
        for y in needed.min().y..=needed.max().y {
            let mut x = needed.min().x;
            while x <= needed.max().x {
                if board.contains((x, y).into()) {
                    x = board.max().x + 1;
                    continue;
                }
                let seen = edges.resolve((x, y).into())?;
                let source = Key::of(seen);
                let from = Place::of(seen, source.corner());
                let to = Place::of(Point::new(x, y), origin);
                let rest_of_source = SIDE as i64 - i64::from(from.column);
                let rest_of_board = board.max().x.saturating_sub(seen.x).saturating_add(1);
                let rest_needed = needed.max().x - x + 1;
                let width =
                    if edges.is_twisted() { 1 } else { rest_of_source.min(rest_of_board).min(rest_needed) };
                seam.add(Patch { source, from, to, width: width as u32, height: 1 });
                x += width;
            }
        }
        Some(seam)
    }

    fn add(&mut self, row: Patch) {
        match self.patches.iter_mut().rev().find(|patch| patch.is_continued_by(&row)) {
            Some(patch) => patch.height += 1,
            None => self.patches.push(row),
        }
    }
}
