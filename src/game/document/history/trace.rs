//! The population, births and deaths over time, for the timeline and the graph.

use std::sync::Arc;

use crate::life::Grid;

/// The latest samples are all kept, and the rest are thinned to about this many.
const RECENT: usize = 300;
const OLDER: usize = 500;
/// Births and deaths are not counted on grids heavier than this.
const HEAVIEST_COUNTED: u64 = 1 << 15;

/// The figures of one generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    /// Which generation.
    pub generation: u128,
    /// The number of cells.
    pub population: u128,
    /// The births and deaths that led to it, if the generation before was seen.
    pub changes: Option<(u32, u32)>,
    /// Whether it was stored, so that the way to it was not computed.
    is_restored: bool,
}

impl Sample {
    pub(in crate::game) fn of(grid: &Grid) -> Self {
        Self {
            generation: grid.generation(),
            population: grid.population(),
            changes: None,
            is_restored: false,
        }
    }

    pub(in crate::game) fn restored(grid: &Grid) -> Self {
        Self { is_restored: true, ..Self::of(grid) }
    }

    /// The runs of samples that a curve may join.
    pub fn stretches(samples: &[Self]) -> impl DoubleEndedIterator<Item = &[Self]> {
        samples.chunk_by(|earlier, later| !later.is_restored || earlier.generation + 1 == later.generation)
    }

    pub(in crate::game) fn can_count_changes(grid: &Grid) -> bool {
        grid.weight() <= HEAVIEST_COUNTED
    }

    pub(in crate::game) fn after(earlier: &Grid, grid: &Grid) -> Self {
        let follows = grid.generation().checked_sub(earlier.generation()) == Some(1);
        let is_counted = follows && Self::can_count_changes(grid) && Self::can_count_changes(earlier);
        if !is_counted {
            return Self::of(grid);
        }
        let (born, died) = grid.births_and_deaths(earlier);
        Self { changes: Some((born as u32, died as u32)), ..Self::of(grid) }
    }
}

/// A generation that has been computed, with the figures that were taken on the way.
pub struct Arrival {
    pub(in crate::game) grid: Grid,
    pub(in crate::game) samples: Vec<Sample>,
}

impl Arrival {
    pub(in crate::game) fn after(earlier: &Grid, grid: Grid) -> Self {
        Self { samples: vec![Sample::after(earlier, &grid)], grid }
    }
}

/// Samples in the order of their generations. Clones are cheap.
#[derive(Clone, Default)]
pub struct Trace(Arc<Vec<Sample>>);

impl Trace {
    /// The samples up to and including this generation.
    pub fn until(&self, generation: u128) -> &[Sample] {
        &self.0[..self.0.partition_point(|sample| sample.generation <= generation)]
    }

    pub(in crate::game) fn bytes(&self) -> usize {
        size_of_val(self.0.as_slice())
    }

    pub(in crate::game) fn add(&mut self, sample: Sample) {
        let samples = Arc::make_mut(&mut self.0);
        match samples.binary_search_by_key(&sample.generation, |known| known.generation) {
            Ok(index) => samples[index].changes = samples[index].changes.or(sample.changes),
            Err(index) => samples.insert(index, sample),
        }
        if samples.len() > 2 * RECENT + OLDER {
            let recent = samples[samples.len() - RECENT].generation;
            let least_gap = (recent - samples[0].generation) / OLDER as u128;
            samples.dedup_by(|next, kept| {
                !next.is_restored
                    && next.generation < recent
                    && next.generation - kept.generation <= least_gap
            });
        }
    }

    /// Forgets this grid's generation and all after it, and takes its figures in their place.
    pub(in crate::game) fn rewrite_from(&mut self, grid: &Grid) {
        let replaced =
            self.until(grid.generation()).last().filter(|last| last.generation == grid.generation());
        let is_restored = replaced.is_some_and(|replaced| replaced.is_restored);
        Arc::make_mut(&mut self.0).retain(|sample| sample.generation < grid.generation());
        self.add(Sample { is_restored, ..Sample::of(grid) });
    }
}
