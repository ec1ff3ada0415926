//! Advancing only a selection, or only what is outside it. The generation stays as it is.

use super::region::Region;
use crate::life::{Grid, Halted, Runner};

/// One side of a selection's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The selection.
    Inside,
    /// All the rest.
    Outside,
}

/// A board of which one side has been advanced.
pub struct PartlyAdvanced {
    /// The whole board.
    pub grid: Grid,
    /// How many cells were lost over the selection's edge.
    pub lost: u128,
}

/// The side runs as if the other were empty, and keeps only the cells that end on it.
///
/// # Errors
/// If the run is cancelled or reaches a limit.
pub fn advance_part(
    board: &Grid,
    region: &Region,
    side: Side,
    generations: u128,
    runner: &mut Runner,
) -> Result<PartlyAdvanced, Halted> {
    let own = |grid: &Grid| if side == Side::Inside { region.inside(grid) } else { region.outside(grid) };
    let later = runner.advance(&own(board), generations)?;
    let kept = own(&later);
    let grid = board.without(&own(board)).overlaid(&kept);
    Ok(PartlyAdvanced { grid, lost: later.population() - kept.population() })
}
