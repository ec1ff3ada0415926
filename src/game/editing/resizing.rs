//! Taking hold of a selection's edges.

use bevy::math::DVec2;

use crate::building::Region;
use crate::game::document::View;
use crate::life::{HEXAGON_NEIGHBOURS, Lattice, Point, Rect};

/// An edge can be taken from this many pixels outside it.
const OUTSIDE: f64 = 6.0;
/// Likewise inside it, but never from more than a quarter of a cell.
const INSIDE: f64 = 3.0;

/// Which edges are held: -1 for the left or the top one, 1 for the other, and 0 for neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grip(pub i8, pub i8);

impl Grip {
    /// The edges of `selection` that are under a pixel, if any are. Only a rectangle has edges to take hold of.
    pub(in crate::game) fn at(pixel: DVec2, selection: &Region, view: &View) -> Option<Self> {
        let &[selection] = selection.pieces() else { return None };
        if view.lattice() == Lattice::Hexagonal {
            return Self::among_hexagons(pixel, selection, view);
        }
        let first = view.corner_of(selection.min());
        let last = view.corner_of(selection.max().offset(1, 1));
        let inside = INSIDE.min(view.cell_size() / 4.0);
        let side = |at: f64, first: f64, last: f64| {
            let is_near = (first - OUTSIDE..=last + OUTSIDE).contains(&at);
            is_near.then(|| i8::from(at > last - inside) - i8::from(at < first + inside))
        };
        Self::of_sides(side(pixel.x, first.x, last.x)?, side(pixel.y, first.y, last.y)?)
    }

    /// `None` if no edge is held.
    fn of_sides(across: i8, down: i8) -> Option<Self> {
        if across == 0 && down == 0 { None } else { Some(Self(across, down)) }
    }

    /// These edges zigzag, so they are found by looking at the cells around the pixel.
    fn among_hexagons(pixel: DVec2, selection: Rect, view: &View) -> Option<Self> {
        let pointed = view.cell_at(pixel);
        let reach = if selection.contains(pointed) { INSIDE.min(view.cell_size() / 4.0) } else { OUTSIDE };
        let around = HEXAGON_NEIGHBOURS.map(|(dx, dy)| {
            view.cell_at(pixel + DVec2::from(view.lattice().displacement([dx as f64, dy as f64])) * reach)
        });
        let near = Rect::around(around.into_iter().chain([pointed]))?;
        let side = |along: fn(Point) -> i64| {
            i8::from(along(near.max()) > along(selection.max()))
                - i8::from(along(near.min()) < along(selection.min()))
        };
        // A pixel that is far from the selection holds no edge.
        near.intersection(selection)?;
        Self::of_sides(side(|cell| cell.x), side(|cell| cell.y))
    }

    /// `area` with the edges that are held moved as far as from one cell to another.
    pub(super) fn dragged(self, area: Rect, from: Point, to: Point) -> Rect {
        let dx = to.x.saturating_sub(from.x);
        let dy = to.y.saturating_sub(from.y);
        let moved = |corner: Point, side| {
            corner.offset(if self.0 == side { dx } else { 0 }, if self.1 == side { dy } else { 0 })
        };
        Rect::spanning(moved(area.min(), -1), moved(area.max(), 1))
    }
}
