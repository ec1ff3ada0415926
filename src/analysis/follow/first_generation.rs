//! An ending is noticed some time after it began. This finds the very generation, by bisection.

use super::ending::Ending;
use crate::analysis::analyst::Analyst;
use crate::analysis::error::Outcome;
use crate::analysis::recurrence::moved;
use crate::life::Grid;

/// The search between two known generations begins with a stride this long, which then doubles.
const FIRST_STRIDE: u128 = 1024;

/// The grid at the first generation of a [periodic](Ending::is_periodic) ending. Any other has the last that is known.
///
/// `known` gives each of so many generations of the pattern, in order. The ending holds at the last.
pub(crate) fn first_generation(
    ending: &Ending,
    count: usize,
    known: impl Fn(usize) -> Grid,
    analyst: &mut Analyst,
) -> Outcome<Grid> {
    let mut before = 0;
    let mut after = count - 1;
    if !ending.is_periodic() {
        return Ok(known(after));
    }
    while after - before > 1 {
        let middle = before.midpoint(after);
        if holds_at(ending, &known(middle), analyst)? {
            after = middle;
        } else {
            before = middle;
        }
    }
    let start = known(before);
    if before == 0 && holds_at(ending, &start, analyst)? {
        return Ok(start);
    }
    first_between(ending, start, known(after), analyst)
}

fn first_between(ending: &Ending, mut before: Grid, mut after: Grid, analyst: &mut Analyst) -> Outcome<Grid> {
    let mut stride = FIRST_STRIDE;
    while after.generation() - before.generation() > 1 {
        // `after` may be far later than the answer, so the first probes stay near `before`.
        let half = (after.generation() - before.generation()) / 2;
        let probe = analyst.advance(&before, stride.min(half))?;
        if holds_at(ending, &probe, analyst)? {
            after = probe;
        } else {
            before = probe;
        }
        stride = stride.saturating_mul(2);
    }
    Ok(after)
}

/// Whether a grid of any generation already goes on as the ending says.
fn holds_at(ending: &Ending, grid: &Grid, analyst: &mut Analyst) -> Outcome<bool> {
    match ending {
        Ending::Dies => Ok(grid.population() == 0),
        Ending::Settles(survey) => Ok(survey.is_all_of(grid)),
        Ending::Repeats(cycle) if cycle.ships.iter().all(|ship| ship.is_on(grid)) => {
            let mut rest = grid.clone();
            rest.erase(cycle.ships.iter().flat_map(|ship| ship.places_at(grid.generation())));
            Ok(moved(&rest, &analyst.advance(&rest, cycle.period.into())?).is_some())
        }
        _ => Ok(false),
    }
}
