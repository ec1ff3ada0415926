//! Advancing a grid: by one generation, by many within limits, or while watching it. This layer chooses the engine.

mod chooser;
mod contest;
mod loading;
mod options;
#[cfg(test)]
mod tests;
mod watched;

use std::num::NonZeroUsize;
use std::time::Duration;

use self::contest::EngineContest;
use self::loading::{Purpose, load_suitable};
pub use self::options::{Engine, HaltReason, Halted};
pub(crate) use self::watched::WatchedRun;
use crate::life::engines::{Resources, RunHandle, Stop};
use crate::life::grid::Grid;
use crate::life::kernel::Cpu;
use crate::life::limit::{DEFAULT_MEMORY_MIB, Limit};

/// The next generation. All cells change at once, and `grid` is left as it is.
///
/// This cannot fail: cells beyond the coordinate limit are dead, and the generation count stops at its
/// largest value.
pub fn tick(grid: &Grid) -> Grid {
    // Only the generation's parity matters to the engines, and so it cannot overflow in them.
    let start = grid.with_generation(grid.generation % 2);
    let next = load_suitable(&start, Purpose::Tick, &mut Resources::single_threaded(), usize::MAX)
        .find_map(|loaded| loaded.engine.into_next_grid());
    // Only a grid of Larger than Life that no memory could hold has no engine. It stays as it is.
    let mut next = next.unwrap_or(start);
    if next.edges != grid.edges {
        next = next.with_edges(grid.edges);
    }
    next.generation = grid.generation.saturating_add(1);
    next
}

/// The grid `generations` later, computed by a new [`Runner`] with its usual options.
///
/// # Errors
/// If a [`Limit`] is reached on the way.
pub fn advance(grid: &Grid, generations: u128) -> Result<Grid, Halted> {
    Runner::new().advance(grid, generations)
}

/// Advances grids. Keep one for a series of runs, since it learns from each.
///
/// ```
/// use petri::{Grid, Runner};
///
/// let r_pentomino = Grid::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]);
/// let mut runner = Runner::new().with_memory_mib(256);
/// assert_eq!(runner.advance(&r_pentomino, 1103)?.population(), 116);
/// # Ok::<(), petri::Halted>(())
/// ```
pub struct Runner {
    engine: Engine,
    memory_mib: usize,
    resources: Resources,
    /// The last run, which a call that starts where it ended goes on with.
    paused: Option<EngineContest>,
}

impl Default for Runner {
    fn default() -> Self {
        let resources = Resources::with_every_core();
        Self { engine: Engine::Auto, memory_mib: DEFAULT_MEMORY_MIB, resources, paused: None }
    }
}

impl Runner {
    /// A runner that chooses its engine, may use every core, and has 2 GiB of memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this engine.
    #[must_use]
    pub fn with_engine(self, engine: Engine) -> Self {
        Self { engine, paused: None, ..self }
    }

    /// Uses at most this many threads.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { resources: Resources { threads: Some(threads), pool: None, ..self.resources }, ..self }
    }

    /// Uses exactly this many threads on any work, however small, so that tests can cover them.
    #[doc(hidden)]
    #[must_use]
    pub fn with_forced_threads(self, threads: NonZeroUsize) -> Self {
        let resources = Resources { is_stressed: true, ..self.resources };
        Self { resources, ..self }.with_threads(threads)
    }

    /// Lets a run use this many mebibytes, for its engines and its grids.
    #[must_use]
    pub fn with_memory_mib(self, memory_mib: usize) -> Self {
        Self { memory_mib, paused: None, resources: Resources { cache: None, ..self.resources }, ..self }
    }

    /// One runner for each instruction set that this CPU has, so that tests can cover them all.
    #[doc(hidden)]
    pub fn for_each_simd_level() -> impl Iterator<Item = Self> {
        Cpu::all().into_iter().map(|cpu| {
            let resources = Resources { cpu, ..Resources::with_every_core() };
            Self { resources, ..Self::default() }
        })
    }

    /// A handle with which another thread can watch or cancel this runner.
    pub fn handle(&self) -> RunHandle {
        self.resources.handle.clone()
    }

    /// From now on the runner is watched and cancelled through `handle`.
    pub(crate) fn set_handle(&mut self, handle: RunHandle) {
        self.resources.handle = handle;
    }

    /// The grid `generations` later.
    ///
    /// # Errors
    /// If the run is cancelled or reaches a [`Limit`].
    pub fn advance(&mut self, grid: &Grid, generations: u128) -> Result<Grid, Halted> {
        self.advance_for(grid, generations, Duration::MAX)
    }

    /// Like [`Self::advance`], but returns at the first convenient generation once `time` has passed.
    /// Unless `generations` is 0, it always advances by at least one.
    ///
    /// # Errors
    /// If the run is cancelled or reaches a [`Limit`].
    pub fn advance_for(&mut self, grid: &Grid, generations: u128, time: Duration) -> Result<Grid, Halted> {
        let halted = |reason, grid: &Grid| Halted { reason, last_good: Box::new(grid.clone()) };
        let Some(target) = grid.generation.checked_add(generations) else {
            return Err(halted(Limit::Generation.into(), grid));
        };
        self.resources.handle.report(grid.generation);
        if generations == 0 {
            return Ok(grid.clone());
        }
        let Some(mut contest) = self.contest_from(grid, generations) else {
            return Err(halted(self.reason(Stop::OutOfMemory), grid));
        };
        let worked = contest.work(target, time, &mut self.resources);
        if time == Duration::MAX {
            contest.free_spare_memory();
        }
        let made = contest.make_grid(&self.resources);
        let reached = contest.latest.clone();
        if made.is_ok() {
            match worked {
                Ok(()) | Err(Stop::Cancelled) => self.paused = Some(contest),
                Err(_) => contest.end(&mut self.resources),
            }
        }
        match worked.and(made) {
            Ok(()) => Ok(reached),
            Err(stop) => Err(halted(self.reason(stop), &reached)),
        }
    }

    /// Whether the last run was going by HashLife, to which a round number of generations comes far cheaper.
    #[cfg(feature = "game")]
    pub(crate) fn prefers_round_distances(&self) -> bool {
        self.paused.as_ref().is_none_or(EngineContest::is_led_by_hashlife)
    }

    /// The paused run if it is at `grid`, and otherwise a new one, unless that does not fit in memory.
    fn contest_from(&mut self, grid: &Grid, generations: u128) -> Option<EngineContest> {
        match self.paused.take() {
            Some(contest) if contest.is_at(grid) => return Some(contest),
            Some(contest) => contest.end(&mut self.resources),
            None => {}
        }
        let purpose = Purpose::Run { choice: self.engine, generations };
        let budget = self.memory_mib.saturating_mul(1 << 20);
        EngineContest::begin(grid, purpose, budget, &mut self.resources)
    }

    fn reason(&self, stop: Stop) -> HaltReason {
        match stop {
            Stop::Cancelled => HaltReason::Cancelled,
            Stop::OutOfMemory => Limit::Memory { mebibytes: self.memory_mib }.into(),
            Stop::Limit(limit) => limit.into(),
        }
    }
}
