//! A run that is looked at and changed as it goes, on the engine that suits its rule.

use super::loading::{Purpose, load_suitable};
use crate::life::engines::{LoadedEngine, Resources, Stop, Summary};
use crate::life::geometry::{Point, Rect};
use crate::life::grid::Grid;
use crate::life::limit::Limit;

/// It works under every rule, on one thread and with no budget, and nothing that it says depends on the CPU or on time.
/// A clone costs far less than loading the grid again.
#[derive(Clone)]
pub(crate) struct WatchedRun {
    engine: Box<dyn LoadedEngine>,
    /// The first grid, without its cells.
    world: Grid,
}

impl WatchedRun {
    /// If it `keeps_trail`, it notes every cell that is ever alive.
    pub fn new(grid: &Grid, keeps_trail: bool) -> Self {
        Self::load(grid, Purpose::Watch { keeps_trail })
    }

    /// An empty run that is quickest for many small soups near the origin, each begun by [`Self::restart`].
    pub fn for_soups(world: &Grid) -> Self {
        Self::load(&world.emptied(), Purpose::Soups)
    }

    /// A run that may go on for long, and so gives back the memory of places that have become empty.
    pub fn for_steps(grid: &Grid) -> Self {
        Self::load(grid, Purpose::Steps)
    }

    fn load(grid: &Grid, purpose: Purpose) -> Self {
        let loaded = load_suitable(grid, purpose, &mut Resources::single_threaded(), usize::MAX).next();
        Self { engine: loaded.expect("out of memory").engine, world: grid.emptied() }
    }

    /// Goes back to the first generation, with no work done and only these cells alive. They are given 16 of a row at a
    /// time, from the lowest bit, and the rows must not overlap.
    pub fn restart(&mut self, rows: &[(Point, u16)]) {
        self.engine.restart(&self.world, rows);
    }

    pub fn generation(&self) -> u128 {
        self.engine.generation()
    }

    /// The work so far, in units of one step of one tile of Life.
    pub fn work(&self) -> u64 {
        self.engine.work()
    }

    /// It is quickest by multiples of 8.
    pub fn advance(&mut self, generations: u128) {
        self.engine.advance(generations);
    }

    /// Gives each cell its state, or empties it if it has that state already. The cells must be on the board.
    pub fn toggle(&mut self, cells: impl IntoIterator<Item = (Point, u8)>) {
        self.engine.toggle(&mut cells.into_iter());
    }

    /// The memory in use.
    pub fn bytes(&self) -> usize {
        self.engine.bytes()
    }

    /// The number of cells that are not empty. It is cheaper than a [`Self::summary`].
    pub fn population(&mut self) -> u128 {
        self.engine.population().into()
    }

    pub fn summary(&mut self) -> Summary {
        self.engine.summary()
    }

    /// The cells that are not empty, with their states, in any order.
    pub fn cells(&self) -> Vec<(Point, u8)> {
        self.engine.cells()
    }

    /// Some of the groups of cells that are changing, lie far from the rest, and have at most so many cells. Ask straight
    /// after a [`Self::summary`], since it finds none once anything has changed.
    pub fn small_groups(&self, most_cells: u32) -> Vec<Vec<(Point, u8)>> {
        self.engine.small_groups(most_cells)
    }

    /// True only if `area` surely has no cell. It knows most straight after a [`Self::summary`].
    pub fn is_clear(&self, area: Rect) -> bool {
        self.engine.is_clear(area)
    }

    /// False if the cells are unlikely to be only spaceships and objects of short periods.
    pub fn may_be_calm(&self) -> bool {
        self.engine.may_be_calm()
    }

    /// The grid as it is now. It costs what has changed since the last one.
    pub fn grid(&mut self) -> Result<Grid, Limit> {
        self.engine.grid(None, usize::MAX).map_err(|stop| match stop {
            Stop::Limit(limit) => limit,
            Stop::Cancelled | Stop::OutOfMemory => unreachable!("nothing cancels it, and it has no budget"),
        })
    }

    /// Every cell that has been alive in a step so far, or under a table has changed. It is empty unless it keeps a trail.
    pub fn trail(&self) -> Grid {
        self.engine.trail()
    }
}
