//! Cell coordinates. x grows right and y grows down.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The position of one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Point {
    /// The column, growing to the right.
    pub x: i64,
    /// The row, growing downwards.
    pub y: i64,
}

impl Point {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The cell `dx` to the right and `dy` below, stopping at the range of `i64`.
    #[must_use]
    pub const fn offset(self, dx: i64, dy: i64) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }
}

impl From<(i64, i64)> for Point {
    fn from((x, y): (i64, i64)) -> Self {
        Self { x, y }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A rectangle of at least one cell, within the coordinate limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    min: Point,
    max: Point,
}

impl Rect {
    /// Every cell that can be alive: coordinates run from -2^62 to 2^62 - 1.
    pub const EVERYTHING: Self =
        Self { min: Point::new(-(1 << 62), -(1 << 62)), max: Point::new((1 << 62) - 1, (1 << 62) - 1) };

    /// The rectangle with these opposite corner cells, each pulled within the coordinate limit.
    pub fn spanning(a: impl Into<Point>, b: impl Into<Point>) -> Self {
        let a = Self::EVERYTHING.nearest(a.into());
        let b = Self::EVERYTHING.nearest(b.into());
        Self { min: Point::new(a.x.min(b.x), a.y.min(b.y)), max: Point::new(a.x.max(b.x), a.y.max(b.y)) }
    }

    /// The rectangle of this size from its top left cell. A size of 0 counts as 1.
    pub fn at(corner: impl Into<Point>, width: u64, height: u64) -> Self {
        let corner = corner.into();
        let last = |start: i64, size: u64| start.saturating_add_unsigned(size.saturating_sub(1));
        Self::spanning(corner, (last(corner.x, width), last(corner.y, height)))
    }

    /// The top left cell.
    pub const fn min(self) -> Point {
        self.min
    }

    /// The bottom right cell, which is inside the rectangle.
    pub const fn max(self) -> Point {
        self.max
    }

    /// The number of columns.
    pub const fn width(self) -> u64 {
        self.max.x.abs_diff(self.min.x) + 1
    }

    /// The number of rows.
    pub const fn height(self) -> u64 {
        self.max.y.abs_diff(self.min.y) + 1
    }

    /// The number of cells.
    pub const fn area(self) -> u128 {
        self.width() as u128 * self.height() as u128
    }

    /// The middle cell; of two, the right or lower one.
    pub const fn centre(self) -> Point {
        self.min.offset((self.width() / 2) as i64, (self.height() / 2) as i64)
    }

    /// Whether `cell` is inside.
    pub fn contains(self, cell: Point) -> bool {
        self.nearest(cell) == cell
    }

    /// The cells in both rectangles, if any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let min = Point::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        let max = Point::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y));
        (min.x <= max.x && min.y <= max.y).then_some(Self { min, max })
    }

    /// The smallest rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Point::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Point::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// This rectangle with `margin` more cells on every side.
    #[must_use]
    pub fn grown(self, margin: u32) -> Self {
        let margin = i64::from(margin);
        Self::spanning(self.min.offset(-margin, -margin), self.max.offset(margin, margin))
    }

    /// Every position inside, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.min.y..=self.max.y).flat_map(move |y| (self.min.x..=self.max.x).map(move |x| Point { x, y }))
    }

    /// The smallest rectangle around these cells, if there are any.
    pub(crate) fn around(cells: impl IntoIterator<Item = Point>) -> Option<Self> {
        cells.into_iter().map(|cell| Self::spanning(cell, cell)).reduce(Self::union)
    }

    /// The rectangle that this one becomes, with the same top left corner.
    pub(crate) fn transformed(self, transform: Transform) -> Self {
        match transform {
            Transform::RotateRight | Transform::RotateLeft => Self::at(self.min, self.height(), self.width()),
            Transform::FlipHorizontal | Transform::FlipVertical => self,
        }
    }

    /// The greater of its width and its height.
    pub(crate) fn longer_side(self) -> u64 {
        self.width().max(self.height())
    }

    /// The same rectangle, moved.
    pub(crate) fn translated(self, dx: i64, dy: i64) -> Self {
        Self::spanning(self.min().offset(dx, dy), self.max().offset(dx, dy))
    }

    pub(crate) fn covers(self, other: Self) -> bool {
        self.contains(other.min) && self.contains(other.max)
    }

    /// The cell inside that is closest to `cell`.
    pub(crate) fn nearest(self, cell: Point) -> Point {
        Point::new(cell.x.clamp(self.min.x, self.max.x), cell.y.clamp(self.min.y, self.max.y))
    }
}

/// A way to turn or mirror a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    /// A quarter turn clockwise.
    RotateRight,
    /// A quarter turn anticlockwise.
    RotateLeft,
    /// Left and right change places.
    FlipHorizontal,
    /// Top and bottom change places.
    FlipVertical,
}
