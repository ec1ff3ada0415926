//! What an analysis needs while it works: a runner, a cancel token and a deadline.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use super::error::{AnalysisError, Outcome};
use crate::life::{Grid, HaltReason, Halted, RunHandle, Runner};

/// Objects are found cell by cell, so there must not be more cells than this.
pub(crate) const MOST_CELLS: u128 = 1 << 22;
/// The memory of an analysis that runs beside the game.
const BACKGROUND_MEMORY_MIB: usize = 512;

/// Advances grids for an analysis, until that is cancelled or its time is over.
pub(crate) struct Analyst {
    runner: Runner,
    handle: RunHandle,
    deadline: Option<Instant>,
}

impl Default for Analyst {
    /// One that may use every core, for as long as it takes.
    fn default() -> Self {
        let runner = Runner::new();
        Self { handle: runner.handle(), runner, deadline: None }
    }
}

impl Analyst {
    /// One that keeps to one core, and gives up after `time` or when `handle` is cancelled.
    pub fn within(time: Duration, handle: RunHandle) -> Self {
        let mut runner = Runner::new().with_threads(NonZeroUsize::MIN).with_memory_mib(BACKGROUND_MEMORY_MIB);
        runner.set_handle(handle.clone());
        Self { runner, handle, deadline: Instant::now().checked_add(time) }
    }

    /// Likewise, with no limit on its time.
    pub fn until_cancelled(handle: &RunHandle) -> Self {
        Self::within(Duration::MAX, handle.clone())
    }

    /// Fails once it is cancelled or its time is over. For work that does not go through [`Self::advance`].
    pub fn check_time(&self) -> Outcome<()> {
        let is_over = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_over || self.handle.is_cancelled() { Err(AnalysisError::Interrupted) } else { Ok(()) }
    }

    pub fn advance(&mut self, grid: &Grid, generations: u128) -> Outcome<Grid> {
        let time_left = self
            .deadline
            .map_or(Duration::MAX, |deadline| deadline.saturating_duration_since(Instant::now()));
        match self.runner.advance_for(grid, generations, time_left) {
            Ok(later) if later.generation() - grid.generation() == generations && !time_left.is_zero() => {
                Ok(later)
            }
            Err(Halted { reason: HaltReason::Limit(limit), .. }) => Err(limit.into()),
            _ => Err(AnalysisError::Interrupted),
        }
    }
}

/// The grid without the marks that change nothing, unless it is too large to analyse.
pub(super) fn accepted(grid: &Grid) -> Outcome<Grid> {
    let plain = grid.without_annotations();
    if plain.population() > MOST_CELLS { Err(AnalysisError::TooLarge) } else { Ok(plain) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_given_handle_watches_and_cancels_the_work() {
        let handle = RunHandle::default();
        let blinker = Grid::from_cells([(0, 0), (1, 0), (2, 0)]);
        let mut analyst = Analyst::until_cancelled(&handle);
        assert!(analyst.advance(&blinker, 10).is_ok());
        assert_eq!(handle.generation(), 10);
        handle.cancel();
        assert_eq!(analyst.advance(&blinker, 10), Err(AnalysisError::Interrupted));
    }
}
