//! A small set of cells on its own. The engines are built for large grids, and these are stepped by the thousand.

use crate::life::{Grid, Point, Rect};

/// Where a cell is, and its state, which is not 0.
pub(crate) type Cell = (Point, u8);

/// A cell as one number, so that cells sort in reading order and move by addition. The state is its lowest byte.
pub(super) type Key = i64;

pub(super) const COLUMN: Key = 1 << 8;
pub(super) const ROW: Key = 1 << 36;
/// No cell of a shape is this many columns or rows from its origin, so that a key has room to move.
pub(super) const FARTHEST: u64 = 1 << 26;

/// The key of a place, with no state.
pub(super) fn key_at(place: Point) -> Key {
    place.y * ROW + place.x * COLUMN
}

pub(super) fn key_of((place, state): Cell) -> Key {
    key_at(place) + Key::from(state)
}

pub(super) fn state_of(key: Key) -> u8 {
    key as u8
}

pub(super) fn without_state(key: Key) -> Key {
    key & !(COLUMN - 1)
}

pub(super) fn place_of(key: Key) -> Point {
    let y = (key + ROW / 2).div_euclid(ROW);
    Point::new((key - y * ROW).div_euclid(COLUMN), y)
}

/// All the cells of a grid, in reading order.
pub(super) fn cells_of(grid: &Grid) -> Vec<Cell> {
    grid.cells_in(Rect::EVERYTHING).collect()
}

/// Cells in reading order, counted from an origin.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::analysis) struct Shape(pub(super) Vec<Key>);

/// A shape, and where its origin is on a grid.
#[derive(Clone)]
pub(super) struct Cluster {
    pub shape: Shape,
    pub origin: Point,
}

impl Cluster {
    /// These cells, counted from the first in reading order. `None` if there are none, or they lie too far apart.
    pub fn of(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        cells.sort_unstable_by_key(|(place, _)| (place.y, place.x));
        let origin = cells.first()?.0;
        let mut keys = Vec::with_capacity(cells.len());
        for (place, state) in cells {
            if place.x.abs_diff(origin.x).max(place.y.abs_diff(origin.y)) >= FARTHEST {
                return None;
            }
            keys.push(key_of((place.offset(-origin.x, -origin.y), state)));
        }
        Some(Self { shape: Shape(keys), origin })
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.shape.cells_at(self.origin)
    }

    pub fn bounds(&self) -> Rect {
        self.shape.bounds_at(self.origin)
    }

    /// Counts the same cells from one column further left.
    pub fn move_origin_left(&mut self) {
        self.origin = self.origin.offset(-1, 0);
        for key in &mut self.shape.0 {
            *key += COLUMN;
        }
    }
}

impl Shape {
    /// These cells, counted from (0, 0), which they must be near.
    pub(super) fn of(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut keys: Vec<Key> = cells.into_iter().map(key_of).collect();
        keys.sort_unstable();
        Self(keys)
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// Its cells, counted from its origin.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().map(|&key| (place_of(key), state_of(key)))
    }

    pub(super) fn cells_at(&self, origin: Point) -> impl Iterator<Item = Cell> {
        self.cells().map(move |(place, state)| (origin.offset(place.x, place.y), state))
    }

    pub(super) fn bounds_at(&self, origin: Point) -> Rect {
        let places = self.cells_at(origin).map(|(place, _)| place);
        Rect::around(places).unwrap_or(Rect::spanning(origin, origin))
    }

    /// The rows from its first cell down to its last.
    pub(super) fn height(&self) -> i64 {
        match (self.0.first(), self.0.last()) {
            (Some(&first), Some(&last)) => place_of(last).y - place_of(first).y,
            _ => 0,
        }
    }

    /// How far `other` lies from this shape, if it is the same but for that.
    pub(super) fn offset_to(&self, other: &Self) -> Option<Point> {
        let shift = without_state(*other.0.first()?) - without_state(*self.0.first()?);
        let is_same = self.len() == other.len() && self.0.iter().zip(&other.0).all(|(a, b)| b - a == shift);
        is_same.then(|| place_of(shift))
    }
}
