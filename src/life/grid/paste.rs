//! Lays one grid's cells on another, carrying them across any seams.

use super::value::Grid;
use crate::life::edges::{Edges, Topology};
use crate::life::geometry::{Point, Rect, Transform};
use crate::life::tree::PasteMode;

/// A paste wraps around the board at most this many times in each direction.
const MOST_WRAPS: i64 = 8;

impl Grid {
    /// This grid with the cells of `area` in `source` laid on it, the area's top left corner on `corner`.
    ///
    /// Cells that cross a joined edge come in on the other side, up to eight times around the board.
    #[must_use]
    pub fn pasted(&self, source: &Self, area: Rect, corner: Point, mode: PasteMode) -> Self {
        let corner = Rect::EVERYTHING.nearest(corner);
        let on_plane = source.cropped(area).with_rule(self.rule).with_edges(Edges::PLANE);
        let on_plane = on_plane.translated(corner.x - area.min().x, corner.y - area.min().y);
        let mut below = self.clone();
        let mut landed = self.emptied().tree;
        for piece in pieces(self.edges, Rect::at(corner, area.width(), area.height())) {
            let Some(seam) = Crossing::of(piece, self.edges) else { continue };
            if mode == PasteMode::Overwrite {
                below = below.erased(seam.target);
            }
            landed = landed.overlaid(&seam.carry(&on_plane, piece, seam.target).tree);
        }
        self.with_tree(match mode {
            PasteMode::Toggle => below.tree.toggled(&landed),
            PasteMode::Add | PasteMode::Overwrite => below.tree.overlaid(&landed),
        })
    }

    /// The cells on the plane, surrounded by one row and column of the cells that are seen across the seams.
    pub(in crate::life) fn unrolled(&self) -> Self {
        let board = self.edges.area();
        let on_plane = self.with_edges(Edges::PLANE);
        let mut unrolled = on_plane.clone();
        for piece in pieces(self.edges, board.grown(1)).into_iter().filter(|&piece| !board.covers(piece)) {
            let Some(seam) = Crossing::of(piece, self.edges) else { continue };
            unrolled.tree = unrolled.tree.overlaid(&seam.carry(&on_plane, seam.target, piece).tree);
        }
        unrolled
    }
}

/// Where the cells of `area` are on the board, once they are carried across the seams.
pub(in crate::life) fn landings(edges: Edges, area: Rect) -> Vec<Rect> {
    pieces(edges, area).into_iter().filter_map(|piece| Some(Crossing::of(piece, edges)?.target)).collect()
}

/// Cuts `area` along the seams, into pieces that each land on the board in one rectangle.
fn pieces(edges: Edges, area: Rect) -> Vec<Rect> {
    let board = edges.area();
    let wraps = match edges.topology() {
        Topology::Box => 0,
        Topology::Sphere => 1,
        _ => MOST_WRAPS,
    };
    // The offsets of the board's copies along one axis. An endless side has only the board itself.
    let copies = |side: Option<u32>| {
        let wraps = if side.is_some() { wraps } else { 0 };
        let side = i64::from(side.unwrap_or(0));
        (-wraps..=wraps).map(move |copy| copy * side)
    };
    let mut pieces = Vec::new();
    for (dx, dy) in copies(edges.height()).flat_map(|dy| copies(edges.width()).map(move |dx| (dx, dy))) {
        let copy = board.translated(dx, dy);
        // Diagonally beyond a sphere's corner there is only one cell, which is the corner itself.
        if edges.topology() == Topology::Sphere && dx != 0 && dy != 0 {
            if let Some(corner) = copy.intersection(board.grown(1))
                && let Some(piece) = corner.intersection(area)
            {
                pieces.push(piece);
            }
            continue;
        }
        // A shift puts one more seam through this copy of the board.
        let cut = match (edges.topology(), edges.resolve(copy.min())) {
            (Topology::ShiftedTorus { .. }, Some(landing)) => copy.max().offset(-landing.x, -landing.y),
            (Topology::KleinBottle { shifted: true, .. }, _) => copy.max().offset(-1, -1),
            _ => copy.max(),
        };
        let halves = |first: i64, cut: i64, last: i64| {
            [(first, cut), (cut + 1, last)].into_iter().filter(|(first, last)| first <= last)
        };
        for (top, bottom) in halves(copy.min().y, cut.y, copy.max().y) {
            for (left, right) in halves(copy.min().x, cut.x, copy.max().x) {
                if let Some(piece) = area.intersection(Rect::spanning((left, top), (right, bottom))) {
                    pieces.push(piece);
                }
            }
        }
    }
    pieces
}

/// Where a piece lands on the board, and how it is turned on the way. For a piece one cell thick, the same
/// turn takes it back.
struct Crossing {
    target: Rect,
    transposed: bool,
    swaps_left_and_right: bool,
    swaps_top_and_bottom: bool,
}

impl Crossing {
    fn of(piece: Rect, edges: Edges) -> Option<Self> {
        let first = edges.resolve(piece.min())?;
        let last = edges.resolve(piece.max())?;
        let transposed = edges.topology() == Topology::Sphere && first != piece.min();
        Some(Self {
            target: Rect::spanning(first, last),
            transposed,
            swaps_left_and_right: first.x > last.x,
            swaps_top_and_bottom: first.y > last.y,
        })
    }

    /// The cells in `from`, turned and moved to `to`.
    fn carry(&self, cells: &Grid, from: Rect, to: Rect) -> Grid {
        let frame = Rect::at(from.min(), to.width(), to.height());
        let mut cells = cells.cropped(from);
        if self.transposed {
            cells =
                cells.transformed(from, Transform::RotateRight).transformed(frame, Transform::FlipHorizontal);
        }
        if self.swaps_left_and_right {
            cells = cells.transformed(frame, Transform::FlipHorizontal);
        }
        if self.swaps_top_and_bottom {
            cells = cells.transformed(frame, Transform::FlipVertical);
        }
        cells.translated(to.min().x - from.min().x, to.min().y - from.min().y)
    }
}
