//! A grid in each of its orientations, on squares or hexagons.

use super::value::Grid;
use crate::life::edges::Edges;
use crate::life::geometry::{Point, Rect, Transform};
use crate::life::hex_turn::{HexTurn, HexTurnError};
use crate::life::lattice::Lattice;

/// Hexagonal turns do not keep the tree's squares whole, so they go cell by cell, up to these limits.
const MOST_CELLS: u128 = 1_000_000;
const MOST_SQUARES: u64 = 16_384;
/// Cells within this distance of the pivot along both axes stay within the coordinate limit.
const FARTHEST: u64 = 1 << 60;

impl Grid {
    /// The cells turned and mirrored in all eight ways, or twelve under a hexagonal rule, on the plane.
    pub(crate) fn orientations(&self) -> impl Iterator<Item = Self> + use<> {
        let images = match Lattice::of(&self.rule) {
            Lattice::Square => square_orientations(self),
            Lattice::Hexagonal => hexagonal_orientations(self),
        };
        images.into_iter()
    }
}

#[cfg(feature = "game")]
impl HexTurn {
    /// The cells of `grid` on the plane, turned about `pivot`, which moves to the origin.
    pub fn turned(self, grid: &Grid, pivot: Point) -> Result<Grid, HexTurnError> {
        let (cells, states) = cells_about(grid, pivot)?;
        Ok(grid_of(grid, cells.into_iter().map(|cell| self.apply(cell)), &states))
    }
}

/// An empty grid has none.
fn square_orientations(grid: &Grid) -> Vec<Grid> {
    let mut images = Vec::new();
    let mut image = grid.with_edges(Edges::PLANE);
    for way in 0..8 {
        let Some(bounds) = image.bounds() else { break };
        let transform = if way == 4 { Transform::FlipHorizontal } else { Transform::RotateRight };
        image = image.transformed(bounds, transform);
        images.push(image.clone());
    }
    images
}

/// An empty grid has none, and one that is too large to turn has only the one that it is in.
fn hexagonal_orientations(grid: &Grid) -> Vec<Grid> {
    let Some(bounds) = grid.bounds() else { return Vec::new() };
    match cells_about(grid, bounds.min()) {
        Ok((cells, states)) => HexTurn::images(&cells).map(|image| grid_of(grid, image, &states)).collect(),
        Err(_) => vec![grid.with_edges(Edges::PLANE)],
    }
}

/// Where each cell is from `pivot`, and its state.
fn cells_about(grid: &Grid, pivot: Point) -> Result<(Vec<Point>, Vec<u8>), HexTurnError> {
    if grid.population() > MOST_CELLS {
        return Err(HexTurnError::TooMany);
    }
    let is_far = |cell: Point| cell.x.abs_diff(pivot.x).max(cell.y.abs_diff(pivot.y)) > FARTHEST;
    let has_far_cells = grid.bounds().is_some_and(|bounds| is_far(bounds.min()) || is_far(bounds.max()));
    if grid.weight() > MOST_SQUARES || has_far_cells {
        return Err(HexTurnError::TooWide);
    }
    Ok(grid.cells_in(Rect::EVERYTHING).map(|(cell, state)| (cell.offset(-pivot.x, -pivot.y), state)).unzip())
}

/// These cells on the plane, with the rule and generation of `like`.
fn grid_of(like: &Grid, cells: impl IntoIterator<Item = Point>, states: &[u8]) -> Grid {
    let mut grid = like.emptied().with_edges(Edges::PLANE);
    grid.set_cells(cells.into_iter().zip(states.iter().copied()));
    grid
}

#[cfg(test)]
#[cfg(feature = "game")]
mod tests {
    use super::*;

    #[test]
    fn too_many_or_too_distant_cells_are_refused() {
        let turn = HexTurn::from(Transform::RotateRight);
        let origin = Point::default();
        let many = Grid::default().filled(Rect::at(origin, 1001, 1000), 1);
        assert_eq!(turn.turned(&many, origin), Err(HexTurnError::TooMany));
        let far = Grid::from_cells([Rect::EVERYTHING.min(), Rect::EVERYTHING.max()]);
        assert_eq!(turn.turned(&far, origin), Err(HexTurnError::TooWide));
    }
}
