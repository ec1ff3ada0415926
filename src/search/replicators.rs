//! Soups with replicators, which short steps take a hundred times as long to follow as HashLife does.
//!
//! Copies of a replicator wipe each other out all at once, so their population collapses now and then. A soup that does
//! that is run beyond the last generation. What has settled or grows steadily does so for ever, so one that is still
//! collapsing there has done neither. Any other soup goes on in short steps, as if nothing had been tried.

use std::num::NonZeroUsize;

use crate::life::{Engine, Grid, Runner};

/// The fewest cells that are lost in a collapse, for each of a symmetric soup's copies.
const FEWEST_LOST: u128 = 256;
/// Beyond the last generation, the population is taken so many times and so far apart. The stride is a multiple of the
/// commonest periods, so that oscillators are not taken for a collapse.
const LATE_SAMPLES: u128 = 16;
const LATE_STRIDE: u128 = 3 << 9;
/// A soup that has more cells than this for each generation is an explosion, on which HashLife is slow.
const MOST_CELLS_FOR_A_GENERATION: u128 = 2;
const MEMORY_MIB: usize = 128;

/// It keeps what HashLife has learnt from one soup to the next.
pub(super) struct ReplicatorWatch {
    runner: Runner,
    /// How many copies of itself the soups' symmetry makes of anything.
    copies: u128,
    /// At the last look, or `None` once this soup has been run ahead.
    population: Option<u128>,
}

impl ReplicatorWatch {
    pub fn new(copies: u128) -> Self {
        let runner = Runner::new().with_engine(Engine::HashLife).with_threads(NonZeroUsize::MIN);
        Self { runner: runner.with_memory_mib(MEMORY_MIB), copies, population: None }
    }

    pub fn begin_soup(&mut self) {
        self.population = Some(0);
    }

    /// Call at each look. It returns true at most once for a soup: at its first collapse.
    pub fn sees_collapse(&mut self, population: u128) -> bool {
        let Some(before) = self.population else { return false };
        let lost = before.saturating_sub(population);
        // Chaos may lose a few hundred cells too, but hardly a third of what it has.
        let fewest = FEWEST_LOST * self.copies;
        let is_collapse = lost >= (before / 3).clamp(fewest, 2 * fewest);
        self.population = (!is_collapse).then_some(population);
        is_collapse
    }

    /// Whether the population still collapses after generation `last`.
    pub fn collapses_after(&mut self, mut grid: Grid, last: u128) -> bool {
        let mut late_peak = 0;
        while grid.generation() < last + LATE_SAMPLES * LATE_STRIDE {
            let now = grid.generation();
            if grid.population() > MOST_CELLS_FOR_A_GENERATION * self.copies * now {
                return false;
            }
            let mut leap = LATE_STRIDE;
            if now < last {
                leap = 1 << now.min(last - now).max(LATE_STRIDE).ilog2();
            } else if late_peak >= grid.population() + FEWEST_LOST * self.copies {
                return true;
            } else {
                late_peak = late_peak.max(grid.population());
            }
            let Ok(later) = self.runner.advance(&grid, leap) else { return false };
            grid = later;
        }
        false
    }
}
