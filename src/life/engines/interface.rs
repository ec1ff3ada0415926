//! What every engine can do, once it is loaded with a grid.

use std::hash::{Hash, Hasher};
use std::time::{Duration, Instant};

use rayon::ThreadPool;
use rustc_hash::FxHasher;

use super::resources::{Cache, Resources};
use crate::life::geometry::{Point, Rect};
use crate::life::grid::Grid;
use crate::life::limit::Limit;

/// Figures of a whole generation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Summary {
    /// The number of cells that are not empty.
    pub population: u64,
    /// Within one run, equal hashes mean the same cells in the same places. A pattern that cycles repeats its hash
    /// sooner or later, though not always in its first periods.
    pub hash: u64,
    /// All the cells lie within this. It may be larger than it need be.
    pub bounds: Option<Rect>,
}

/// Makes an `FxHasher`'s result fit to be added to those of other squares. That is nearly linear in a square's place, so
/// the plain sum would stay the same when two squares move in opposite directions.
pub(super) fn scrambled(hash: u64) -> u64 {
    let product = u128::from(hash) * u128::from(hash ^ 0x9e37_79b9_7f4a_7c15);
    (product >> 64) as u64 ^ product as u64
}

/// The bounds on one slice of work.
#[derive(Clone, Copy)]
pub(in crate::life) struct WorkLimits {
    /// The generation not to go beyond.
    pub target: u128,
    /// When to give up on a stride.
    pub cut_off: Option<Instant>,
    /// A stride that takes longer than this is followed by a longer one only if that pays.
    pub longest_stride: Duration,
    pub most_bytes: usize,
}

/// Why an engine cannot go on.
#[derive(Clone, Copy, Debug)]
pub(in crate::life) enum Stop {
    Cancelled,
    OutOfMemory,
    Limit(Limit),
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// An engine with a grid in it.
///
/// The provided methods are correct for any engine. An engine overrides those that it can do faster.
pub(in crate::life) trait LoadedEngine: Send + Sync {
    fn generation(&self) -> u128;

    /// The memory in use.
    fn bytes(&self) -> usize;

    /// Works for a moment towards the target. Returns whether the time that it took is a fair sample of its speed.
    fn run_slice(&mut self, limits: WorkLimits, resources: &mut Resources) -> Result<bool, Stop>;

    /// The grid as it is now. It costs what has changed since the last one.
    fn grid(&mut self, pool: Option<&ThreadPool>, most_bytes: usize) -> Result<Grid, Stop>;

    /// Starts again from a grid that has the same rule and edges, whatever memory that takes.
    fn reload(&mut self, grid: &Grid);

    fn duplicate(&self) -> Box<dyn LoadedEngine>;

    // For long runs.

    /// About how many leaves a copy of the grid would take, or 0 if that is not cheap to know.
    fn leaves(&self) -> u64 {
        0
    }

    /// Tells the engine that nobody will look at the generations on the way.
    fn hurry(&mut self) {}

    /// Gives back memory that the next slice can make again.
    fn free_spare_memory(&mut self) {}

    /// What it has learnt that could speed up a later run.
    fn into_cache(self: Box<Self>) -> Option<Cache> {
        None
    }

    // For short runs, which take one thread and have no budget.

    /// Goes on by so many generations. Only an engine that cannot pass the coordinate limit stops short, at that limit.
    fn advance(&mut self, generations: u128) {
        let target = self.generation() + generations;
        let limits =
            WorkLimits { target, cut_off: None, longest_stride: Duration::MAX, most_bytes: usize::MAX };
        let mut resources = Resources::single_threaded();
        while self.generation() < target {
            if self.run_slice(limits, &mut resources).is_err() {
                return;
            }
        }
    }

    /// The grid as it is now, without any cells that are beyond the coordinate limit. An engine that can hold such
    /// cells must override this.
    fn grid_within_limit(&mut self) -> Grid {
        self.grid(None, usize::MAX).expect("there is no budget, and no cell beyond the limit")
    }

    /// The next generation, without any cells that are beyond the coordinate limit. `None` if memory runs out.
    fn into_next_grid(mut self: Box<Self>) -> Option<Grid> {
        self.advance(1);
        Some(self.grid_within_limit())
    }

    /// The work that [`Self::advance`] has done, in steps of one tile of Life, or 0 if it is not counted.
    fn work(&self) -> u64 {
        0
    }

    /// Starts again from an empty `world`, with rows of 16 cells alive. A row's lowest bit is the cell at its point.
    fn restart(&mut self, world: &Grid, rows: &[(Point, u16)]) {
        self.reload(&with_rows(world, rows));
    }

    /// Gives each cell its state, or empties it if it has that state already. The cells must be on the board.
    fn toggle(&mut self, cells: &mut dyn Iterator<Item = (Point, u8)>) {
        let mut grid = self.grid_within_limit();
        for (cell, state) in cells {
            let toggled = if grid.state(cell) == state { 0 } else { state };
            grid.set_cells([(cell, toggled)]);
        }
        self.reload(&grid);
    }

    fn population(&mut self) -> u64 {
        self.summary().population
    }

    fn summary(&mut self) -> Summary {
        let grid = self.grid_within_limit();
        let mut hasher = FxHasher::default();
        for cell in grid.cells_in(Rect::EVERYTHING) {
            cell.hash(&mut hasher);
        }
        let population = u64::try_from(grid.population()).unwrap_or(u64::MAX);
        Summary { population, hash: hasher.finish(), bounds: grid.bounds() }
    }

    /// The cells that are not empty, with their states, in any order.
    fn cells(&self) -> Vec<(Point, u8)> {
        self.duplicate().grid_within_limit().cells_in(Rect::EVERYTHING).collect()
    }

    /// Some of the groups of cells that are changing, lie far from the rest, and have at most so many cells.
    fn small_groups(&self, _most_cells: u32) -> Vec<Vec<(Point, u8)>> {
        Vec::new()
    }

    /// True only if `area` surely has no cell.
    fn is_clear(&self, _area: Rect) -> bool {
        false
    }

    /// False if the cells are unlikely to be only spaceships and objects of short periods.
    fn may_be_calm(&self) -> bool {
        true
    }

    /// Every cell that has been alive in a step so far, or under a table has changed. It is empty unless the engine
    /// was loaded to keep a trail.
    fn trail(&self) -> Grid {
        Grid::default()
    }
}

impl Clone for Box<dyn LoadedEngine> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

/// `world` with these rows of 16 cells alive.
pub(super) fn with_rows(world: &Grid, rows: &[(Point, u16)]) -> Grid {
    let cells_of = |&(start, bits): &(Point, u16)| {
        (0..16).filter(move |dx| bits >> dx & 1 == 1).map(move |dx| start.offset(dx, 0))
    };
    let mut grid = world.clone();
    grid.make_alive(rows.iter().flat_map(cells_of));
    grid
}
