//! Where a pattern lies, and which way it is turned.

use crate::analysis::Cell;
use crate::life::{Grid, Orientation, Point, Rect};

/// A turn about the origin, and then a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pose {
    pub orientation: Orientation,
    pub offset: Point,
}

impl Pose {
    /// The turn alone.
    pub fn turned(orientation: Orientation) -> Self {
        Self { orientation, offset: Point::default() }
    }

    pub fn moved(self, dx: i64, dy: i64) -> Self {
        Self { offset: self.offset.offset(dx, dy), ..self }
    }

    pub fn apply(self, place: Point) -> Point {
        self.orientation.apply(place).offset(self.offset.x, self.offset.y)
    }

    /// The images of these cells, in reading order.
    pub fn cells(self, cells: &[Cell]) -> Vec<Cell> {
        in_reading_order(cells.iter().map(|&(place, state)| (self.apply(place), state)))
    }
}

pub(super) fn in_reading_order(cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    let mut cells: Vec<Cell> = cells.into_iter().collect();
    cells.sort_unstable_by_key(|(place, _)| (place.y, place.x));
    cells
}

/// The smallest rectangle around these cells, if there are any.
pub(super) fn bounds_of(cells: &[Cell]) -> Option<Rect> {
    Rect::around(cells.iter().map(|&(place, _)| place))
}

/// All the cells of a grid, in reading order.
pub(super) fn cells_of(grid: &Grid) -> Vec<Cell> {
    grid.cells_in(Rect::EVERYTHING).collect()
}

/// These cells alone in the world of `world`, wrapped round its edges.
pub(super) fn grid_of(world: &Grid, cells: impl IntoIterator<Item = Cell>) -> Grid {
    let edges = world.edges();
    let mut grid = world.emptied();
    grid.set_cells(cells.into_iter().filter_map(|(place, state)| Some((edges.resolve(place)?, state))));
    grid
}

/// The state of a cell, which may lie across a seam.
pub(super) fn state_at(grid: &Grid, place: Point) -> u8 {
    grid.edges().resolve(place).map_or(0, |place| grid.state(place))
}

/// Whether `grid` has all these cells.
pub(super) fn has_all(grid: &Grid, cells: &[Cell]) -> bool {
    cells.iter().all(|&(place, state)| state_at(grid, place) == state)
}

/// How far `to` lies from `from`, if it is the same but for that. Both are in reading order.
pub(super) fn offset_between(from: &[Cell], to: &[Cell]) -> Option<Point> {
    let start = from.first()?.0;
    let end = to.first()?.0;
    let offset = Point::new(end.x.checked_sub(start.x)?, end.y.checked_sub(start.y)?);
    let moved = from.iter().map(|&(place, state)| (place.offset(offset.x, offset.y), state));
    moved.eq(to.iter().copied()).then_some(offset)
}
