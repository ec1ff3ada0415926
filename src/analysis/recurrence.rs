//! Finds when a whole grid comes back. The first generations are kept and compared with later ones a long
//! stride apart (baby-step giant-step), since the engine is fastest in long strides.

use super::analyst::Analyst;
use super::error::Outcome;
use crate::life::{Grid, Rect, Velocity};

/// The least period within `longest` generations after which the grid is back, perhaps moved along an
/// endless side. With a `window`, only the cells inside it count, and they must not move.
pub(crate) fn recurrence(
    start: &Grid,
    longest: u128,
    window: Option<Rect>,
    analyst: &mut Analyst,
) -> Outcome<Option<Velocity>> {
    let seen = |grid: &Grid| window.map_or_else(|| grid.clone(), |window| grid.cropped(window));
    let velocity = |earlier: &Grid, later: &Grid| {
        moved(earlier, later).filter(|velocity| window.is_none() || !velocity.is_moving())
    };
    let longest = longest.min(u64::MAX.into()).min(u128::MAX - start.generation());
    let last = start.generation() + longest;
    let stride = longest.isqrt().next_multiple_of(2).clamp(8, 64);
    let mut early = vec![seen(start)];
    let mut grid = start.clone();
    for _ in 0..stride.min(longest) {
        grid = analyst.advance(&grid, 1)?;
        if let Some(velocity) = velocity(&early[0], &seen(&grid)) {
            return Ok(Some(velocity));
        }
        early.push(seen(&grid));
    }
    while grid.generation() < last && !has_spread_too_far(&early[0], &seen(&grid)) {
        grid = analyst.advance(&grid, stride.min(last - grid.generation()))?;
        let now = seen(&grid);
        if let Some(found) = early.iter().rev().find_map(|earlier| velocity(earlier, &now)) {
            // The grid has a cycle, and the start may or may not be part of it.
            let after_a_period = analyst.advance(start, found.period.into())?;
            return Ok(velocity(&early[0], &seen(&after_a_period)));
        }
    }
    Ok(None)
}

/// The least period of a grid, if it is back in the same place after `multiple` generations.
pub(super) fn least_period(grid: &Grid, multiple: u64, analyst: &mut Analyst) -> Outcome<Option<u64>> {
    let mut later = grid.clone();
    for period in (1..=multiple).filter(|&period| multiple.is_multiple_of(period)) {
        later = analyst.advance(&later, u128::from(period) - (later.generation() - grid.generation()))?;
        if moved(grid, &later).is_some_and(|velocity| !velocity.is_moving()) {
            return Ok(Some(period));
        }
    }
    Ok(None)
}

/// How `later` has moved from `earlier`, if it is the same but for that.
pub(super) fn moved(earlier: &Grid, later: &Grid) -> Option<Velocity> {
    let period = u64::try_from(later.generation() - earlier.generation()).ok()?;
    if earlier.population() != later.population() || earlier.rule().alternates() && period % 2 == 1 {
        return None;
    }
    let Some((from, to)) = earlier.bounds().zip(later.bounds()) else {
        return Some(Velocity { dx: 0, dy: 0, period });
    };
    let dx = to.min().x - from.min().x;
    let dy = to.min().y - from.min().y;
    let edges = earlier.edges();
    let is_along_endless_sides =
        (dx == 0 || edges.width().is_none()) && (dy == 0 || edges.height().is_none());
    let is_same = is_along_endless_sides
        && earlier.rule().is_same_after_moving(dx, dy)
        && from.max().offset(dx, dy) == to.max()
        && earlier.translated(dx, dy).has_same_cells(later);
    is_same.then_some(Velocity { dx, dy, period })
}

/// Whether a pattern on an endless board has spread so far that it will hardly come back.
fn has_spread_too_far(start: &Grid, now: &Grid) -> bool {
    let margin = 200 * u128::from(start.rule().reach());
    start.edges().board().is_none() && longer_side(now) > 3 * longer_side(start) + margin
}

/// The longer side of the rectangle around its cells.
pub(super) fn longer_side(grid: &Grid) -> u128 {
    grid.bounds().map_or(0, |bounds| bounds.longer_side().into())
}
