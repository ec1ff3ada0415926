//! The phases of a pattern that comes back.

use super::error::BuildError;
use super::pose::cells_of;
use crate::analysis::{Analyst, Cell, recurrence};
use crate::life::{Grid, RunHandle, Velocity, tick};

/// A pattern may have so many cells in all its forms.
pub(super) const MOST_CELLS_IN_ALL_FORMS: usize = 1_000_000;

pub(super) struct Cycle {
    /// There is none if the pattern does not come back.
    pub velocity: Option<Velocity>,
    /// The cells of each phase. A pattern that does not come back has one.
    pub phases: Vec<Vec<Cell>>,
}

impl Cycle {
    pub fn of(pattern: &Grid, longest_period: u128, handle: &RunHandle) -> Result<Self, BuildError> {
        let velocity = recurrence(pattern, longest_period, None, &mut Analyst::until_cancelled(handle))?;
        let period = velocity.map_or(1, |velocity| velocity.period);
        if pattern.population() * u128::from(period) > MOST_CELLS_IN_ALL_FORMS as u128 {
            return Err(BuildError::TooLargeToFind);
        }
        let generations = std::iter::successors(Some(pattern.clone()), |grid| Some(tick(grid)));
        let phases = generations.take(period as usize).map(|grid| cells_of(&grid)).collect();
        Ok(Self { velocity, phases })
    }
}
