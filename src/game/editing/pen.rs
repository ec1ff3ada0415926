//! The figures that a drag draws, and the symmetry that repeats them.

use crate::life::{Point, Rect, Symmetry};

/// What a drag with the Draw tool makes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pen {
    /// The cells that the pointer passes over.
    #[default]
    Freehand,
    /// A straight line from the press to the release.
    Line,
    /// The outline of the rectangle between them.
    Rectangle,
}

impl Pen {
    pub(super) fn figure(self, from: Point, to: Point) -> Vec<Point> {
        let corners = [from, Point::new(to.x, from.y), to, Point::new(from.x, to.y), from];
        match self {
            Self::Freehand | Self::Line => line(from, to).collect(),
            Self::Rectangle => corners.windows(2).flat_map(|side| line(side[0], side[1])).collect(),
        }
    }
}

/// The cells along a straight line, each touching the one before. A line far longer than any screen comes only
/// from a jump of the view, and is just its end.
fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let length = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
    let is_a_jump = length > 1 << 16;
    let from = if is_a_jump { to } else { from };
    let steps = if is_a_jump { 0 } else { length };
    (0..=steps).map(move |step| {
        let along = |apart: i64| (apart as f64 * step as f64 / steps.max(1) as f64).round() as i64;
        from.offset(along(to.x - from.x), along(to.y - from.y))
    })
}

/// A symmetry about a cell, or about a line or a corner between cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Mirror {
    pub symmetry: Symmetry,
    /// The one, two or four cells in the middle.
    pub middle: Rect,
}

impl Mirror {
    /// About the middle of `area`.
    pub fn new(symmetry: Symmetry, area: Rect) -> Self {
        let mut width = 2 - area.width() % 2;
        let mut height = 2 - area.height() % 2;
        if matches!(symmetry, Symmetry::QuarterTurn | Symmetry::Full) {
            // A quarter turn takes cells to cells only about a cell or a corner.
            width = width.max(height);
            height = width;
        }
        Self {
            symmetry,
            middle: Rect::at(area.centre().offset(1 - width as i64, 1 - height as i64), width, height),
        }
    }

    /// The cell and those that must match it.
    pub fn images(self, cell: Point) -> Vec<Point> {
        // Counted in half cells from the middle.
        let across = i128::from(self.middle.min().x) + i128::from(self.middle.max().x);
        let down = i128::from(self.middle.min().y) + i128::from(self.middle.max().y);
        let x = 2 * i128::from(cell.x) - across;
        let y = 2 * i128::from(cell.y) - down;
        let all = [(x, y), (-x, y), (x, -y), (-x, -y), (-y, x), (y, -x), (y, x), (-y, -x)];
        let chosen: &[usize] = match self.symmetry {
            Symmetry::None => &[0],
            Symmetry::LeftRight => &[0, 1],
            Symmetry::TopBottom => &[0, 2],
            Symmetry::BothMirrors => &[0, 1, 2, 3],
            Symmetry::HalfTurn => &[0, 3],
            Symmetry::QuarterTurn => &[0, 3, 4, 5],
            Symmetry::Full => &[0, 1, 2, 3, 4, 5, 6, 7],
        };
        let place = |(x, y): (i128, i128)| {
            Some(Point::new(x.midpoint(across).try_into().ok()?, y.midpoint(down).try_into().ok()?))
        };
        chosen.iter().filter_map(|&index| place(all[index])).collect()
    }
}
