//! Runs a board for as long as it stays small.

use crate::life::{Grid, Runner};

/// A board with more cells than this has lost, so that judging never takes long.
pub(super) const MOST_CELLS: u128 = 50_000;

/// The board at generation `limit`, or else the last generation at which it was seen to be small enough.
pub(super) fn run_on(start: &Grid, limit: u128) -> Result<Grid, u128> {
    let mut grid = start.clone();
    let mut runner = Runner::new();
    while grid.generation() < limit {
        match runner.advance(&grid, (limit - grid.generation()).min(256)) {
            Ok(later) if later.population() <= MOST_CELLS => grid = later,
            _ => return Err(grid.generation()),
        }
    }
    Ok(grid)
}
