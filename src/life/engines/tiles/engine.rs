//! Tiles as an engine.

use std::time::{Duration, Instant};

use rayon::ThreadPool;

use super::layout::Id;
use super::repeat::RepeatFinder;
use super::stepping::Tiles;
use super::summaries::{Summaries, cells_of};
use crate::life::edges::Edges;
use crate::life::engines::interface::{LoadedEngine, Stop, Summary, WorkLimits, with_rows};
use crate::life::engines::resources::{Resources, with_threads_awake};
use crate::life::geometry::{Point, Rect};
use crate::life::grid::Grid;
use crate::life::kernel::Kernel;
use crate::life::tree::Canvas;

/// Tiles go on for about this long between looks at the progress.
const SLICE: Duration = Duration::from_micros(250);
const THREADED_SLICE: Duration = Duration::from_millis(8);
/// Reading the clock costs as much as a small step, so it is read after this many visits to tiles.
const VISITS_BETWEEN_CLOCK_READS: usize = 256;

#[derive(Clone, Copy)]
pub(in crate::life) struct TileOptions {
    /// Whether a long run looks for a period, and skips whole periods once it has one.
    pub skips_periods: bool,
    /// Whether tiles that have become empty are freed. That loses their part of a trail.
    pub frees_empty: bool,
    /// Whether to note every cell that is ever alive.
    pub keeps_trail: bool,
}

/// A copy costs only its tiles, so a scene is loaded once and copied for each thing that is tried on it.
#[derive(Clone)]
pub(in crate::life) struct TileEngine {
    tiles: Tiles,
    options: TileOptions,
    repeats: RepeatFinder,
    summaries: Summaries,
    work: u64,
}

impl TileEngine {
    /// Loads `grid`, unless it cannot fit in `most_bytes`.
    pub fn load(
        grid: &Grid,
        options: TileOptions,
        resources: &mut Resources,
        most_bytes: usize,
    ) -> Option<Self> {
        let kernel = Kernel::new(&grid.rule, resources.cpu);
        let room = most_bytes.checked_sub(Tiles::least_bytes(grid, &kernel))?;
        resources.drop_cache_if_over(room / 2);
        let tiles = Tiles::load(grid, kernel, resources.pool_if(Tiles::is_large(grid)));
        Some(Self::new(tiles, options))
    }

    fn new(mut tiles: Tiles, options: TileOptions) -> Self {
        tiles.frees_empty = options.frees_empty;
        if options.keeps_trail {
            tiles.trail = Some(Vec::new());
            tiles.make_room();
        }
        Self { tiles, options, repeats: RepeatFinder::default(), summaries: Summaries::default(), work: 0 }
    }

    /// Returns whether it ran for the whole `time`.
    fn step_for(&mut self, time: Duration, limits: WorkLimits, threads: usize) -> bool {
        let tiles = &mut self.tiles;
        let began = Instant::now();
        let mut visits = 0;
        while tiles.generation < limits.target && tiles.bytes() <= limits.most_bytes {
            tiles.step(limits.target - tiles.generation, threads);
            let remaining = limits.target - tiles.generation;
            if self.options.skips_periods
                && let Some(period) = self.repeats.period(tiles, remaining)
            {
                tiles.skip(remaining - remaining % period);
            }
            visits += tiles.last_visits() + 1;
            if visits >= VISITS_BETWEEN_CLOCK_READS {
                if began.elapsed() >= time {
                    return true;
                }
                visits = 0;
            }
        }
        false
    }
}

impl LoadedEngine for TileEngine {
    fn generation(&self) -> u128 {
        self.tiles.generation
    }

    fn bytes(&self) -> usize {
        self.tiles.bytes()
    }

    fn run_slice(&mut self, limits: WorkLimits, resources: &mut Resources) -> Result<bool, Stop> {
        let room = limits.most_bytes.checked_sub(self.bytes()).ok_or(Stop::OutOfMemory)?;
        resources.drop_cache_if_over(room);
        self.summaries.forget_all();
        let Some(pool) = resources.pool_if(self.tiles.useful_threads() > 1) else {
            return Ok(self.step_for(SLICE, limits, 1));
        };
        let threads = self.tiles.useful_threads().min(pool.current_num_threads());
        Ok(with_threads_awake(pool, threads, || self.step_for(THREADED_SLICE, limits, threads)))
    }

    fn grid(&mut self, pool: Option<&ThreadPool>, _: usize) -> Result<Grid, Stop> {
        Ok(self.tiles.grid(pool)?)
    }

    fn reload(&mut self, grid: &Grid) {
        let tiles = Tiles::load(grid, self.tiles.kernel.clone(), None);
        *self = Self::new(tiles, self.options);
    }

    fn duplicate(&self) -> Box<dyn LoadedEngine> {
        Box::new(self.clone())
    }

    fn leaves(&self) -> u64 {
        self.tiles.count() as u64 / 2
    }

    fn free_spare_memory(&mut self) {
        self.tiles.free_spare_array();
    }

    /// It is quickest by multiples of 8.
    fn advance(&mut self, generations: u128) {
        let last = self.generation() + generations;
        while self.generation() < last {
            self.tiles.step(last - self.generation(), 1);
            self.work += self.tiles.last_visits() as u64 * self.tiles.kernel.cost();
            self.summaries.note_step(&self.tiles);
        }
    }

    fn grid_within_limit(&mut self) -> Grid {
        Grid { tree: self.tiles.export(None).tree, generation: self.generation(), ..self.tiles.start }
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn restart(&mut self, world: &Grid, rows: &[(Point, u16)]) {
        if world.edges != Edges::PLANE {
            return self.reload(&with_rows(world, rows));
        }
        self.tiles.clear(world);
        for &(start, cells) in rows {
            self.tiles.add_row(start, cells);
        }
        self.repeats = RepeatFinder::default();
        self.summaries.forget_all();
        self.work = 0;
    }

    fn toggle(&mut self, cells: &mut dyn Iterator<Item = (Point, u8)>) {
        for (cell, state) in cells {
            let id = self.tiles.toggle(cell, state);
            self.summaries.forget(id);
        }
        self.repeats = RepeatFinder::default();
    }

    fn population(&mut self) -> u64 {
        self.summaries.population(&self.tiles)
    }

    fn summary(&mut self) -> Summary {
        self.summaries.update(&self.tiles)
    }

    fn cells(&self) -> Vec<(Point, u8)> {
        cells_of(&self.tiles, 1..self.tiles.count() as Id)
    }

    fn small_groups(&self, most_cells: u32) -> Vec<Vec<(Point, u8)>> {
        self.summaries.small_groups(&self.tiles, most_cells)
    }

    fn is_clear(&self, area: Rect) -> bool {
        self.summaries.is_clear(&self.tiles, area)
    }

    fn trail(&self) -> Grid {
        let mut canvas = Canvas::default();
        for (tile, cells) in self.tiles.layout.tiles.iter().zip(self.tiles.trail.iter().flatten()) {
            canvas.paint_rows(tile.key.corner(), 0, cells.rows());
        }
        self.tiles.start.with_tree(canvas.into_tree())
    }
}
