//! Which parts of the blocks are awake, and the steps that advance them.

use std::hash::BuildHasher;

use rayon::ThreadPool;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::blocks::Blocks;
use super::rows::copy_row;
use super::step::{Change, Step, row_length};
use super::sums::Sums;
use crate::life::engines::interface::{LoadedEngine, Stop, Summary, WorkLimits, scrambled};
use crate::life::engines::resources::Resources;
use crate::life::geometry::{Point, Rect};
use crate::life::grid::{Grid, landings};
use crate::life::kernel::Cpu;
use crate::life::limit::Limit;
use crate::life::rule::RangedRule;
use crate::life::tree::Tree;

/// Empty blocks are freed, and a repeat is looked for, once in this many steps.
const STEPS_BETWEEN_CHECKS: u64 = 120;
/// About this many cells are looked at in the time that a tile of Life takes.
const CELLS_FOR_A_TILE: u64 = 2048;
/// A step on fewer cells than this has too little work for a second thread.
const FEWEST_SHARED_CELLS: usize = 1 << 18;

#[derive(Clone)]
pub(in crate::life) struct RangedEngine {
    rule: &'static RangedRule,
    /// The grid that was loaded or last made.
    start: Grid,
    /// The corners of the blocks that may differ from it.
    changed: FxHashSet<Point>,
    generation: u128,
    blocks: Blocks,
    /// For each block, by its corner, the part that the next step must compute.
    awake: FxHashMap<Point, Rect>,
    cpu: Cpu,
    steps: u64,
    /// An earlier grid, to which a later one is compared as in Brent's method.
    saved: Option<Grid>,
    /// The cells that steps have looked at.
    cells_seen: u64,
    /// Whether a cell may have been born beyond the coordinate limit.
    is_at_the_limit: bool,
    /// The cells that have been alive, if those are being noted.
    trail: Option<Blocks>,
}

impl RangedEngine {
    /// `None` if the grid has another kind of rule, or needs more than `most_bytes`.
    pub fn load(grid: &Grid, cpu: Cpu, most_bytes: usize, keeps_trail: bool) -> Option<Self> {
        let rule = grid.rule.ranged()?;
        let no_blocks = || Blocks::for_reach(grid.rule.reach());
        let mut blocks = no_blocks();
        if !blocks.read(&grid.tree, most_bytes) {
            return None;
        }
        let mut engine = Self {
            rule,
            start: grid.clone(),
            changed: FxHashSet::default(),
            generation: grid.generation,
            blocks,
            awake: FxHashMap::default(),
            cpu,
            steps: 0,
            saved: None,
            cells_seen: 0,
            is_at_the_limit: false,
            trail: keeps_trail.then(no_blocks),
        };
        grid.tree.for_each_leaf(&mut |leaf| {
            if let Some(cells) = leaf.bounds() {
                engine.wake_around(cells);
            }
        });
        Some(engine)
    }

    /// The cells of the blocks that are awake.
    fn awake_cells(&self) -> usize {
        self.awake.len() * self.blocks.side * self.blocks.side
    }

    /// Advances by at least one generation and at most `limit`.
    fn step(&mut self, limit: u128, pool: Option<&ThreadPool>) {
        if self.awake.is_empty() {
            self.generation += limit;
            return;
        }
        let parts: Vec<Rect> = self.awake.drain().map(|(_, part)| part).collect();
        let step = Step {
            rule: self.rule,
            plans: Sums::for_rule(self.rule),
            blocks: &self.blocks,
            edges: self.start.edges,
            cpu: self.cpu,
            is_inverted_now: self.start.rule.is_inverted_at(self.generation),
            is_inverted_next: self.start.rule.is_inverted_at(self.generation ^ 1),
        };
        for change in step.changes(&parts, pool) {
            self.apply(&change);
        }
        self.cells_seen +=
            parts.iter().map(|part| part.grown(self.rule.reach() as u32).area() as u64).sum::<u64>();
        if self.start.rule.alternates() {
            // A cell may change though nothing around it has.
            self.free_empty_blocks();
            for area in self.blocks.areas().collect::<Vec<_>>() {
                self.wake_around(area);
            }
        }
        self.generation += 1;
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_BETWEEN_CHECKS) {
            self.free_empty_blocks();
            self.skip_periods(limit - 1);
        }
    }

    fn apply(&mut self, change: &Change) {
        let new_rows = change.states.chunks(change.row_length);
        for (row, states) in self.blocks.rows_mut(change.part).zip(new_rows.clone()) {
            copy_row(row, &states[..row.len()]);
        }
        if let Some(trail) = &mut self.trail {
            for (row, states) in trail.rows_mut(change.part).zip(new_rows) {
                for (ever, &state) in row.iter_mut().zip(states) {
                    *ever |= u8::from(state == 1);
                }
            }
        }
        self.changed.insert(self.blocks.corner_of(change.part.min()));
        self.wake_around(change.bounds);
    }

    fn wake_around(&mut self, cells: Rect) {
        let reach = self.rule.reach() as u32;
        let edges = self.start.edges;
        let near = cells.grown(reach);
        // A rectangle stops growing at the coordinate limit.
        let is_cut = |near: u64, own: u64| near < own + 2 * u64::from(reach);
        self.is_at_the_limit |= is_cut(near.width(), cells.width()) || is_cut(near.height(), cells.height());
        if edges.area().covers(near) {
            self.wake(near);
        } else {
            landings(edges, near).into_iter().for_each(|area| self.wake(area));
        }
    }

    fn wake(&mut self, area: Rect) {
        for part in self.blocks.split(area) {
            let awake = self.awake.entry(self.blocks.corner_of(part.min())).or_insert(part);
            *awake = awake.union(part);
        }
    }

    fn free_empty_blocks(&mut self) {
        self.blocks.cells.retain(|_, cells| cells.iter().fold(0, |any, state| any | state) != 0);
    }

    /// Skips whole periods of the `remaining` generations, if the grid has been seen before.
    fn skip_periods(&mut self, remaining: u128) {
        if remaining < 4 * u128::from(STEPS_BETWEEN_CHECKS) {
            return;
        }
        let now = self.grid_within_limit();
        if let Some(saved) = self.saved.take_if(|saved| saved.has_same_cells(&now)) {
            self.generation += remaining - remaining % (now.generation - saved.generation);
        } else if (self.steps / STEPS_BETWEEN_CHECKS).is_power_of_two() || self.saved.is_none() {
            self.saved = Some(now);
        }
    }
}

impl LoadedEngine for RangedEngine {
    fn generation(&self) -> u128 {
        self.generation
    }

    /// It includes what the next step and a grid may add.
    fn bytes(&self) -> usize {
        let longest_row = row_length(self.rule, self.blocks.side);
        2 * self.blocks.bytes() + self.awake_cells() + self.awake.len() * self.blocks.side * longest_row
    }

    fn run_slice(&mut self, limits: WorkLimits, resources: &mut Resources) -> Result<bool, Stop> {
        if self.bytes() > limits.most_bytes {
            return Err(Stop::OutOfMemory);
        }
        let is_large = self.awake.len() > 1 && self.awake_cells() >= FEWEST_SHARED_CELLS;
        self.step(limits.target - self.generation, resources.pool_if(is_large));
        Ok(true)
    }

    fn grid(&mut self, _: Option<&ThreadPool>, _: usize) -> Result<Grid, Stop> {
        if self.is_at_the_limit { Err(Limit::Coordinates.into()) } else { Ok(self.grid_within_limit()) }
    }

    fn reload(&mut self, grid: &Grid) {
        *self = Self::load(grid, self.cpu, usize::MAX, self.trail.is_some()).expect("the rule is the same");
    }

    fn duplicate(&self) -> Box<dyn LoadedEngine> {
        Box::new(self.clone())
    }

    fn advance(&mut self, generations: u128) {
        let last = self.generation + generations;
        while self.generation < last {
            self.step(last - self.generation, None);
        }
    }

    fn grid_within_limit(&mut self) -> Grid {
        let leaves = self.changed.drain().flat_map(|corner| self.blocks.leaves(corner)).collect();
        let tree = self.start.tree.with_leaves(leaves);
        self.start = self.start.with_tree(tree).with_generation(self.generation);
        self.start.clone()
    }

    fn work(&self) -> u64 {
        self.cells_seen / CELLS_FOR_A_TILE
    }

    fn toggle(&mut self, cells: &mut dyn Iterator<Item = (Point, u8)>) {
        for (cell, state) in cells {
            let toggled = if self.blocks.state(cell) == state { 0 } else { state };
            let part = Rect::at(cell, 1, 1);
            self.apply(&Change { part, states: vec![toggled], row_length: 1, bounds: part });
        }
        self.saved = None;
    }

    fn summary(&mut self) -> Summary {
        self.free_empty_blocks();
        let hashes = self.blocks.cells.iter().map(|block| scrambled(FxBuildHasher.hash_one(block)));
        Summary {
            population: self.blocks.population(),
            hash: hashes.fold(0, u64::wrapping_add),
            bounds: self.blocks.areas().reduce(Rect::union),
        }
    }

    fn trail(&self) -> Grid {
        let Some(trail) = &self.trail else { return self.start.emptied() };
        let leaves = trail.cells.keys().flat_map(|&corner| trail.leaves(corner));
        self.start.with_tree(Tree::default().with_leaves(leaves.collect()))
    }
}
