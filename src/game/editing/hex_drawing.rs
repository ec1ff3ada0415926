//! Strokes, symmetric drawing and symmetric fills on hexagons.

use crate::life::{Grid, HexTurn, Point, Rect, Symmetry};

/// A symmetric fill looks at each cell's images, so it is made within the frame only up to this many cells.
pub(super) const LARGEST_SYMMETRIC_FILL: u128 = 1024 * 1024;

/// A line of cells, with one more wherever it steps along the diagonal on which hexagons do not touch.
pub(super) fn joined(line: &[Point]) -> Vec<Point> {
    let mut cells = Vec::from_iter(line.first().copied());
    for (&from, &to) in line.iter().zip(line.iter().skip(1)) {
        if to == from.offset(1, -1) || to == from.offset(-1, 1) {
            cells.push(Point::new(from.x.max(to.x), from.y.max(to.y)));
        }
        cells.push(to);
    }
    cells
}

/// The cell and those that must match it, about `middle`. The least turn is a sixth, where squares have a quarter.
pub(super) fn images(symmetry: Symmetry, middle: Point, cell: Point) -> impl Iterator<Item = Point> {
    let belongs = move |turn: &HexTurn| match (symmetry, turn.is_mirrored, turn.sixths) {
        (Symmetry::Full, ..)
        | (Symmetry::QuarterTurn, false, _)
        | (Symmetry::BothMirrors, _, 0 | 3)
        | (Symmetry::HalfTurn, false, 3)
        | (Symmetry::LeftRight, true, 0)
        | (Symmetry::TopBottom, true, 3) => true,
        _ => *turn == HexTurn::NONE,
    };
    HexTurn::all().filter(belongs).map(move |turn| turn.about(middle, cell))
}

/// `grid` with the cells of `area` made symmetric about its middle. Those with an image outside it are emptied.
pub(super) fn made_symmetric(grid: &Grid, area: Rect, symmetry: Symmetry) -> Grid {
    let mut symmetric = grid.erased(area);
    // Cells that must match all take the state of the least of them.
    let matching = |cell| images(symmetry, area.centre(), cell);
    let least = grid
        .cells_in(area)
        .filter(|&(cell, _)| matching(cell).all(|image| image >= cell && area.contains(image)));
    symmetric.set_cells(least.flat_map(|(cell, state)| matching(cell).map(move |image| (image, state))));
    symmetric
}
