//! Chooses the generations that make an animation loop.

use super::analyst::{Analyst, MOST_CELLS};
use super::error::Outcome;
use super::objects::{Effort, Finder};
use super::recurrence::recurrence;
use crate::life::{Grid, Rect, Velocity};

/// A longer period is not looked for.
const LONGEST_LOOP: u64 = 2000;
/// The most generations that are run to find a loop.
const GENERATIONS: u128 = 2 * LONGEST_LOOP as u128;
/// The room around the first generation in which a gun may work.
const GUN_MARGIN: u32 = 16;

/// A stretch of generations after which the picture is the same again.
pub(crate) struct Loop {
    /// A grid in the same phase as the one that was given.
    pub start: Grid,
    pub velocity: Velocity,
    /// For a gun, the area in which it loops, since its stream has no end.
    pub window: Option<Rect>,
}

/// The loop of an oscillator, a spaceship or a gun. A gun first runs until its stream fills `window`.
pub(crate) fn find_loop(grid: &Grid, window: Option<Rect>, analyst: &mut Analyst) -> Option<Loop> {
    if grid.population() > MOST_CELLS {
        return None;
    }
    let bounds = grid.bounds()?;
    // Only the period is needed. Naming the pattern as well would take long, and could not be cancelled.
    if let Some(velocity) = recurrence(grid, GENERATIONS, None, analyst).ok()? {
        return (velocity.period <= LONGEST_LOOP).then(|| Loop {
            start: grid.clone(),
            velocity,
            window: None,
        });
    }
    let period = period_of_gun(grid, bounds.grown(GUN_MARGIN), analyst).ok()??;
    if period > LONGEST_LOOP {
        return None;
    }
    let window = window.unwrap_or(bounds.grown(10));
    let shown = window.union(bounds);
    let warm_up = (8 * u128::from(shown.longer_side())).next_multiple_of(period.into());
    let start = analyst.advance(grid, warm_up).ok()?;
    Some(Loop { start, velocity: Velocity { dx: 0, dy: 0, period }, window: Some(window) })
}

/// The period with which the cells in `gun_area` repeat, while more and more spaceships leave it. That is all that an
/// animation needs, and it is no proof that the gun goes on for ever.
fn period_of_gun(start: &Grid, gun_area: Rect, analyst: &mut Analyst) -> Outcome<Option<u64>> {
    let warm_up = (16 * u128::from(gun_area.width() + gun_area.height())).min(GENERATIONS / 2);
    let warm = analyst.advance(start, warm_up)?;
    // Anything else outside that area means it is no gun, which is cheaper to check than a long period.
    let Some(ships) = ships_outside(&warm, gun_area) else { return Ok(None) };
    let Some(Velocity { period, .. }) = recurrence(&warm, GENERATIONS - warm_up, Some(gun_area), analyst)?
    else {
        return Ok(None);
    };
    let later = analyst.advance(&warm, warm_up.max(1).next_multiple_of(period.into()))?;
    let goes_on = later.cropped(gun_area).has_same_cells(&warm.cropped(gun_area));
    let is_gun = goes_on && period > 1 && ships_outside(&later, gun_area) > Some(ships);
    Ok(is_gun.then_some(period))
}

/// The number of spaceships outside `gun_area`, unless something else is there too.
fn ships_outside(grid: &Grid, gun_area: Rect) -> Option<usize> {
    let outside = grid.erased(gun_area);
    if outside.population() > MOST_CELLS / 8 {
        return None;
    }
    let mut survey = Finder::objects(&outside, Effort::MEDIUM);
    survey.disown(grid.generation(), |object| !object.is_spaceship());
    // A spaceship that is just leaving is cut in two.
    let near = gun_area.grown(2 * GUN_MARGIN);
    survey.loose.iter().all(|&(place, _)| near.contains(place)).then_some(survey.objects.len())
}
