//! Takes spaceships back or on in time, and leaves all else where it is.

use super::error::BuildError;
use super::pose::grid_of;
use super::region::Region;
use super::ship::Ship;
use crate::analysis::{Analyst, survey};
use crate::life::{Edges, Grid, Rect, RunHandle};

/// A board on which spaceships have been moved along their lanes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Retimed {
    /// The board, at the same generation.
    pub grid: Grid,
    /// The spaceships that were moved, as they are on it.
    pub ships: Vec<Ship>,
}

/// `board` with the spaceships in `region` so many generations further on, or back if that is negative.
///
/// Their flight is run among the other cells, from the earlier end.
///
/// # Errors
/// If there are none, or they meet anything, or `handle` is cancelled.
pub fn retimed(
    board: &Grid,
    region: &Region,
    generations: i64,
    handle: &RunHandle,
) -> Result<Retimed, BuildError> {
    if board.rule().alternates() && generations % 2 != 0 {
        return Err(BuildError::OddGenerations);
    }
    let selected = survey(&region.inside(board))?;
    let ships: Vec<Ship> = selected.spaceships().map(|ship| Ship::of(ship, board.generation())).collect();
    if ships.is_empty() {
        return Err(BuildError::NoSpaceships);
    }
    let moved: Vec<Ship> = ships.iter().map(|ship| ship.after(generations)).collect();
    let now = flown(board, &ships)?;
    let then = flown(board, &moved)?;
    let rest = board.without(&now);
    let mut analyst = Analyst::until_cancelled(handle);
    let (earlier, later) = if generations < 0 { (&then, &now) } else { (&now, &then) };
    check_flight(&rest, earlier, later, generations.unsigned_abs(), &mut analyst)?;
    if generations > 0 {
        // The other cells stay at their generation, so the spaceships may land beside some that the run had moved away.
        let period = if board.rule().alternates() { 2 } else { 1 };
        let next: Vec<Ship> = moved.iter().map(|ship| ship.after(period)).collect();
        check_flight(&rest, &then, &flown(board, &next)?, period as u64, &mut analyst)?;
    }
    Ok(Retimed { grid: rest.overlaid(&then), ships: moved })
}

/// The cells of these spaceships in the world of `board`.
fn flown(board: &Grid, ships: &[Ship]) -> Result<Grid, BuildError> {
    let cells: Vec<_> = ships.iter().flat_map(Ship::cells).collect();
    if cells.iter().any(|&(place, _)| board.edges().resolve(place).is_none()) {
        return Err(BuildError::OffTheBoard);
    }
    let grid = grid_of(board, cells.iter().copied());
    if grid.population() < cells.len() as u128 { Err(BuildError::Meeting) } else { Ok(grid) }
}

/// Checks that among the cells of `rest`, the spaceships fly from `start` to `end` and change nothing.
fn check_flight(
    rest: &Grid,
    start: &Grid,
    end: &Grid,
    generations: u64,
    analyst: &mut Analyst,
) -> Result<(), BuildError> {
    let rest = within_reach(rest, &start.overlaid(end), generations);
    let has_room = |ships: &Grid, others: &Grid| ships.without(others).has_same_cells(ships);
    let together = analyst.advance(&rest.overlaid(start).without_annotations(), generations.into())?;
    let others = analyst.advance(&rest.without_annotations(), generations.into())?;
    let end = end.without_annotations();
    // Under a rule with walls, the plain grids may spell a live cell in their own ways.
    let is_unchanged = together.living().has_same_cells(&others.living().overlaid(&end.living()));
    let is_clear = has_room(start, &rest.without_annotations()) && has_room(&end, &others);
    if is_unchanged && is_clear { Ok(()) } else { Err(BuildError::Meeting) }
}

/// The cells of `rest` that could touch the box around `ships` within so many generations.
fn within_reach(rest: &Grid, ships: &Grid, generations: u64) -> Grid {
    let distance = generations.saturating_add(2).saturating_mul(2 * u64::from(rest.rule().reach()));
    let area = ships.bounds().zip(u32::try_from(distance).ok()).map(|(bounds, margin)| bounds.grown(margin));
    // Across a seam, any cell may be near.
    let area = area.filter(|&area| rest.edges() == Edges::PLANE || rest.edges().area().covers(area));
    rest.cropped(area.unwrap_or(Rect::EVERYTHING))
}
