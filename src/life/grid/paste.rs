//! Lays one grid's cells on another, carrying them across any seams.

use super::Grid;
use crate::life::{Edges, PasteMode, Point, Rect, Topology, Transform};

/// A paste winds around the board at most this many times in each direction.
const MOST_WINDINGS: i64 = 8;

impl Grid {
    /// This grid with the cells of `area` in `source` laid on it, the area's top left corner on `corner`.
    ///
    /// Cells that cross a joined edge come in on the other side, up to eight times around the board.
    #[must_use]
    pub fn pasted(&self, source: &Self, area: Rect, corner: Point, mode: PasteMode) -> Self {
        let corner = Rect::EVERYTHING.nearest(corner);
        let loose = source.cropped(area).with_rule(self.rule).with_edges(Edges::PLANE);
        let loose = loose.translated(corner.x - area.min().x, corner.y - area.min().y);
        let (mut below, mut landed) = (self.clone(), self.emptied().tree);
        for piece in pieces(self.edges, Rect::at(corner, area.width(), area.height())) {
            let Some((cells, target)) = carry(&loose, piece, self.edges) else { continue };
            if mode == PasteMode::Overwrite {
                below = below.erased(target);
            }
            landed = landed.overlaid(&cells.tree);
        }
        self.with_tree(match mode {
            PasteMode::Toggle => below.tree.toggled(&landed),
            PasteMode::Add | PasteMode::Overwrite => below.tree.overlaid(&landed),
        })
    }
}

/// Cuts `area` along the seams, into pieces that each land on the board in one rectangle.
fn pieces(edges: Edges, area: Rect) -> Vec<Rect> {
    let board = edges.area();
    let windings = match edges.topology() {
        Topology::Box => 0,
        Topology::Sphere => 1,
        _ => MOST_WINDINGS,
    };
    let copies = |side: Option<u32>| {
        let (side, windings) = side.map_or((0, 0), |side| (i64::from(side), windings));
        (-windings..=windings).map(move |copy| copy * side)
    };
    let mut pieces = Vec::new();
    for (dx, dy) in copies(edges.height()).flat_map(|dy| copies(edges.width()).map(move |dx| (dx, dy))) {
        let copy = Rect::spanning(board.min().offset(dx, dy), board.max().offset(dx, dy));
        // Nothing lies diagonally beyond a sphere's corners.
        if area.intersection(copy).is_none() || edges.topology() == Topology::Sphere && dx != 0 && dy != 0 {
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
            let parts = halves(copy.min().x, cut.x, copy.max().x);
            pieces.extend(
                parts.filter_map(|(left, right)| {
                    area.intersection(Rect::spanning((left, top), (right, bottom)))
                }),
            );
        }
    }
    pieces
}

/// The cells of one piece where they land, and the rectangle that it covers there.
fn carry(cells: &Grid, piece: Rect, edges: Edges) -> Option<(Grid, Rect)> {
    let (first, last) = (edges.resolve(piece.min())?, edges.resolve(piece.max())?);
    let target = Rect::spanning(first, last);
    let mut cells = cells.cropped(piece);
    let mut frame = piece;
    if edges.topology() == Topology::Sphere && first != piece.min() {
        frame = Rect::at(piece.min(), piece.height(), piece.width());
        cells =
            cells.transformed(piece, Transform::RotateRight).transformed(frame, Transform::FlipHorizontal);
    }
    for (reversed, flip) in
        [(first.x > last.x, Transform::FlipHorizontal), (first.y > last.y, Transform::FlipVertical)]
    {
        if reversed {
            cells = cells.transformed(frame, flip);
        }
    }
    Some((cells.translated(target.min().x - frame.min().x, target.min().y - frame.min().y), target))
}
