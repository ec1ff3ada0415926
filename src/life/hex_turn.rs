//! Turning and mirroring cells on a hexagonal lattice.

use super::geometry::{Point, Transform};

/// One of the twelve ways to turn or mirror hexagons about a cell, as they are seen on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HexTurn {
    /// Whether left and right change places first.
    pub is_mirrored: bool,
    /// Clockwise turns of 60 degrees, from 0 to 5.
    pub sixths: u8,
}

/// Why cells cannot be turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum HexTurnError {
    #[error("hexagons are turned one by one, and the limit is 1,000,000 cells")]
    TooMany,
    #[error("hexagons are turned one by one, and these are spread too widely")]
    TooWide,
}

impl HexTurn {
    /// All twelve: the six turns, beginning with none, and then the six mirror images.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..12).map(|way| Self { is_mirrored: way >= 6, sixths: way % 6 })
    }

    /// The image of `cell` about the origin. It stops at the range of `i64`.
    pub fn apply(self, Point { x, y }: Point) -> Point {
        let mut image = Point::new(if self.is_mirrored { y.saturating_sub(x) } else { x }, y);
        for _ in 0..self.sixths {
            image = Point::new(image.x.saturating_sub(image.y), image.x);
        }
        image
    }

    /// The twelve images of `cells` about the origin, in the order of [`Self::all`]. Each keeps the cells' order.
    pub fn images(cells: &[Point]) -> impl Iterator<Item = Vec<Point>> {
        Self::all().map(|turn| cells.iter().map(|&cell| turn.apply(cell)).collect())
    }
}

#[cfg(feature = "game")]
impl HexTurn {
    pub const NONE: Self = Self { is_mirrored: false, sixths: 0 };

    /// The image of `cell` about `pivot`.
    pub fn about(self, pivot: Point, cell: Point) -> Point {
        let image = self.apply(Point::new(cell.x.saturating_sub(pivot.x), cell.y.saturating_sub(pivot.y)));
        pivot.offset(image.x, image.y)
    }
}

/// What the same control does to hexagons: a turn is by 60 degrees.
impl From<Transform> for HexTurn {
    fn from(transform: Transform) -> Self {
        match transform {
            Transform::RotateRight => Self { is_mirrored: false, sixths: 1 },
            Transform::RotateLeft => Self { is_mirrored: false, sixths: 5 },
            Transform::FlipHorizontal => Self { is_mirrored: true, sixths: 0 },
            Transform::FlipVertical => Self { is_mirrored: true, sixths: 3 },
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::life::lattice::Lattice;

    #[test]
    fn turns_are_by_sixty_degrees_and_flips_are_as_seen() {
        let seen = |cell: Point| Lattice::Hexagonal.displacement([cell.x as f64, cell.y as f64]);
        let cell = Point::new(7, -3);
        let (sin, cos) = 60_f64.to_radians().sin_cos();
        let [x, y] = seen(cell);
        for (transform, wanted) in [
            (Transform::RotateRight, [x * cos - y * sin, x * sin + y * cos]),
            (Transform::RotateLeft, [x * cos + y * sin, y * cos - x * sin]),
            (Transform::FlipHorizontal, [-x, y]),
            (Transform::FlipVertical, [x, -y]),
        ] {
            let found = seen(HexTurn::from(transform).apply(cell));
            assert!((found[0] - wanted[0]).hypot(found[1] - wanted[1]) < 1e-9, "{transform:?}");
        }
        assert_eq!(HexTurn::images(&[cell]).collect::<BTreeSet<_>>().len(), 12);
    }
}
