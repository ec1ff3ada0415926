//! A grid that is quick to change and to advance a little at a time, as scripts do.

use std::time::Duration;

use super::error::Called;
use super::patch::Patch;
use crate::life::{DEFAULT_MEMORY_MIB, Grid, Limit, Point, Rect, Runner, WatchedRun};

/// Up to these sizes a run is so short that it needs no threads, no limit and no way to cancel it.
const MOST_QUICK_GENERATIONS: u128 = 256;
const MOST_QUICK_WEIGHT: u64 = 512;
const MOST_QUICK_BYTES: usize = 4 << 20;
/// No number of short runs gets from here to the coordinate limit.
const FARTHEST_QUICK_CELL: i64 = 1 << 60;

/// At most one of the patch and the run has anything that the grid lacks.
pub struct Cells {
    grid: Grid,
    patch: Patch,
    /// It began at the grid, and may be ahead of it.
    run: Option<WatchedRun>,
}

impl Cells {
    pub fn new(grid: Grid) -> Self {
        Self { grid, patch: Patch::default(), run: None }
    }

    /// A grid with the right rule and edges. Its cells and generation may be behind.
    pub const fn world(&self) -> &Grid {
        &self.grid
    }

    pub fn generation(&self) -> u128 {
        self.run.as_ref().map_or(self.grid.generation(), WatchedRun::generation)
    }

    pub fn grid(&mut self) -> &Grid {
        self.catch_up();
        if !self.patch.is_empty() {
            self.grid = std::mem::take(&mut self.patch).laid_on(&self.grid);
        }
        &self.grid
    }

    fn catch_up(&mut self) {
        if let Some(run) = &mut self.run
            && run.generation() != self.grid.generation()
            && let Ok(grid) = run.grid()
        {
            self.grid = grid;
        }
    }

    pub fn population(&mut self) -> u128 {
        match &mut self.run {
            Some(run) => run.population(),
            None => self.grid().population(),
        }
    }

    #[inline(always)]
    pub fn state(&mut self, cell: Point) -> u8 {
        if self.run.is_some() {
            self.catch_up();
        }
        self.patch.get(cell).unwrap_or_else(|| self.grid.state(cell))
    }

    #[inline(always)]
    pub fn set(&mut self, cell: Point, state: u8) -> Result<(), Limit> {
        if self.run.is_some() {
            self.catch_up();
            self.run = None;
        }
        self.patch.set(cell, state);
        if self.patch.is_full() {
            Limit::check_memory(self.grid().bytes(), DEFAULT_MEMORY_MIB)
        } else {
            Ok(())
        }
    }

    /// If it fails, the cells are those of the last generation that it reached.
    pub fn advance(&mut self, runner: &mut Runner, generations: u128) -> Called<()> {
        let target = self.generation().checked_add(generations).ok_or(Limit::Generation)?;
        if generations <= MOST_QUICK_GENERATIONS
            && let Some(run) = self.quick_run()
        {
            run.advance(generations);
            return Ok(());
        }
        *self = Self::new(self.grid().clone());
        // A run with a time keeps its spare memory, which the script's next run will need.
        while self.generation() < target {
            match runner.advance_for(&self.grid, target - self.generation(), Duration::from_hours(1)) {
                Ok(later) => self.grid = later,
                Err(halted) => {
                    self.grid = (*halted.last_good).clone();
                    return Err(halted.into());
                }
            }
        }
        Ok(())
    }

    /// A run that is at the present generation, unless the pattern is too large for one.
    fn quick_run(&mut self) -> Option<&mut WatchedRun> {
        if self.run.is_none() {
            let grid = self.grid();
            let near = Rect::spanning(
                (-FARTHEST_QUICK_CELL, -FARTHEST_QUICK_CELL),
                (FARTHEST_QUICK_CELL, FARTHEST_QUICK_CELL),
            );
            let is_small = grid.weight() <= MOST_QUICK_WEIGHT && grid.rule().reach() == 1;
            if is_small && grid.bounds().is_none_or(|bounds| near.covers(bounds)) {
                self.run = Some(WatchedRun::for_steps(grid));
            }
        }
        self.run.as_mut().filter(|run| run.bytes() <= MOST_QUICK_BYTES)
    }
}
