//! A population that rises by the same amount in each period, which is the clue to a gun, a puffer or a rake.

use crate::analysis::analyst::Analyst;
use crate::analysis::error::Outcome;
use crate::life::{Edges, Grid, WatchedRun};

/// Growth is not proved of a pattern with more cells than this.
pub(super) const MOST_GROWING_CELLS: u128 = 100_000;
/// The population is taken for at most so many generations, a third of which is the longest period.
const MOST_SAMPLES: u128 = 60_000;
/// The most work for that.
const MOST_WORK: u64 = 3_000_000;

/// A grid whose population has been rising evenly.
pub(crate) struct Rise {
    pub grid: Grid,
    /// The rise repeats after so many generations.
    pub period: u64,
}

/// Runs a copy of `grid` for at most so many generations, and takes the population of each.
pub(super) fn watch_for_rise(grid: &Grid, generations: u128, analyst: &Analyst) -> Outcome<Option<Rise>> {
    if grid.edges() != Edges::PLANE || grid.population() > MOST_GROWING_CELLS {
        return Ok(None);
    }
    let mut run = WatchedRun::new(grid, false);
    let mut populations = Vec::new();
    while (populations.len() as u128) < generations.min(MOST_SAMPLES) && run.work() < MOST_WORK {
        analyst.check_time()?;
        populations.push(run.summary().population);
        run.advance(1);
    }
    match (1..=populations.len() / 3).find(|&lag| rises_evenly(&populations, lag)) {
        Some(period) => Ok(Some(Rise { grid: run.grid()?, period: period as u64 })),
        None => Ok(None),
    }
}

/// Whether each population is above that of `lag` places before it, by just as much as that one was in its turn.
pub(super) fn rises_evenly(populations: &[u64], lag: usize) -> bool {
    populations.windows(2 * lag + 1).all(|window| {
        let middle = window[lag];
        window[0] < middle && window[0] + window[2 * lag] == 2 * middle
    })
}
