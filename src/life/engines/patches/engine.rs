//! A grid as patches, and which of them are awake.

use std::sync::atomic::AtomicU8;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use fearless_simd::{prelude::*, u8x64};
use rayon::ThreadPool;
use rustc_hash::FxHashSet;
use zerocopy::FromBytes;

use super::convert::{leaf_at, leaves_under, patches_of_leaf};
use super::layout::{Cells, Id, Layout, NO_PATCH, corners_seen};
use super::step::{PATCHES_FOR_A_THREAD, Step};
use crate::life::edges::Edges;
use crate::life::engines::interface::{LoadedEngine, Stop, WorkLimits};
use crate::life::engines::resources::{Resources, with_threads_awake};
use crate::life::geometry::Point;
use crate::life::grid::Grid;
use crate::life::kernel::{Cpu, Kernel, Lookup, with_simd};
use crate::life::tree::{LEAF_BYTES, MAX_LEVEL, Node, plane};

/// Patches go on for about this long between looks at the progress.
const SLICE: Duration = Duration::from_micros(250);
const THREADED_SLICE: Duration = Duration::from_millis(8);
/// Reading the clock costs as much as a small step, so it is read after this many visits to patches.
const VISITS_BETWEEN_CLOCK_READS: usize = 2048;
/// Empty patches are freed after this many steps, and not at once, since they are often needed again soon.
const STEPS_BETWEEN_SWEEPS: u64 = 1024;
/// With its share of what it would take to make a grid.
const BYTES_FOR_A_PATCH: usize = 2 * size_of::<Cells>() + Layout::BYTES_FOR_A_PATCH + LEAF_BYTES / 8;

#[derive(Clone)]
pub(in crate::life) struct PatchEngine {
    /// The grid that was loaded or last made, which the next one shares all that it can with.
    start: Grid,
    /// A bit for each patch that has been visited since then.
    visited_since: Vec<u64>,
    /// The leaves under patches that have been freed since then, where that grid has cells.
    freed_leaves: FxHashSet<Point>,
    generation: u128,
    cpu: Cpu,
    /// For even and odd generations.
    rules: [Lookup; 2],
    layout: Layout,
    arrays: [Vec<Cells>; 2],
    /// For each patch, not 0 if the next step must compute it. The length is a multiple of 64.
    awake: Vec<u8>,
    /// The patches that the last step visited.
    visited: Vec<Id>,
    steps: u64,
}

impl PatchEngine {
    /// Loads `grid`, unless it cannot fit in `most_bytes`, or is not on the plane under a rule that is looked up.
    pub fn load(grid: &Grid, resources: &mut Resources, most_bytes: usize) -> Option<Self> {
        // Nothing that goes a cell at a time could get from a smaller tree to the coordinate limit.
        if grid.edges != Edges::PLANE || grid.tree.level == MAX_LEVEL {
            return None;
        }
        let rules = Kernel::new(&grid.rule, resources.cpu).lookups()?.clone();
        // This is exact for a dense grid, and spares counting the patches of a huge one.
        let bytes = usize::try_from(grid.tree.leaves()).ok()?.checked_mul(16 * BYTES_FOR_A_PATCH)?;
        resources.drop_cache_if_over(most_bytes.checked_sub(bytes)? / 2);
        Some(Self::new(grid, resources.cpu, rules))
    }

    fn new(grid: &Grid, cpu: Cpu, rules: [Lookup; 2]) -> Self {
        let mut engine = Self {
            start: grid.clone(),
            visited_since: Vec::new(),
            freed_leaves: FxHashSet::default(),
            generation: grid.generation,
            cpu,
            rules,
            layout: Layout::new(),
            arrays: Default::default(),
            awake: Vec::new(),
            visited: Vec::new(),
            steps: 0,
        };
        engine.make_room();
        grid.tree.for_each_leaf(&mut |leaf| {
            for (corner, cells) in patches_of_leaf(leaf.corner, plane(leaf.link, 0)) {
                let id = engine.find_or_add(corner);
                engine.arrays[0][id as usize] = cells;
                for corner in corners_seen(corner, 1).into_iter().chain([corner]) {
                    engine.wake(corner);
                }
            }
        });
        engine
    }

    /// The array that holds this generation.
    fn array(&self) -> usize {
        (self.steps % 2) as usize
    }

    /// Advances by at least one generation and at most `limit`. With more than one of `threads`, it shares
    /// the work within the thread pool that it is called in.
    fn step(&mut self, limit: u128, threads: usize) {
        if self.steps == 1 {
            // The first array does not hold what any step has computed, so none of it can sleep yet.
            self.awake[..self.layout.corners.len()].fill(1);
        }
        self.list_awake();
        if self.visited.is_empty() && limit > 1 && self.steps > 1 {
            self.generation += limit - limit % 2;
            return;
        }
        let array = self.array();
        let [first, second] = &mut self.arrays;
        let (now, next) = if array == 0 { (first, second) } else { (second, first) };
        let missing = Mutex::default();
        let step = Step {
            array,
            cpu: self.cpu,
            rule: &self.rules[(self.generation % 2) as usize],
            now,
            seen: &self.layout.seen[array],
            patches: &self.visited,
            // Bytes have no alignment, so the conversion cannot fail.
            awake: <[AtomicU8]>::mut_from_bytes(&mut self.awake).unwrap_or_default(),
            missing: &missing,
            next,
            first: 0,
        };
        step.share(threads);
        for (id, direction) in missing.into_inner().unwrap_or_else(PoisonError::into_inner) {
            self.wake(corners_seen(self.layout.corners[id as usize], array)[direction]);
        }
        self.generation += 1;
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_BETWEEN_SWEEPS) {
            self.free_empty_patches();
        }
    }

    /// Moves the patches that are awake to `visited`. It reads 64 at a time, since most are asleep.
    fn list_awake(&mut self) {
        self.awake[NO_PATCH as usize] = 0;
        let groups = self.awake.as_chunks_mut::<64>().0;
        let visited = &mut self.visited;
        visited.clear();
        with_simd!(self.cpu, simd => for (group, flags) in groups.iter_mut().enumerate() {
            let mut awake = u8x64::from_slice(simd, flags).simd_ne(0).to_bitmask();
            if awake == 0 {
                continue;
            }
            *flags = [0; 64];
            self.visited_since[group] |= awake;
            let count = visited.len() + awake.count_ones() as usize;
            // Eight at a time, with too many at the end, leaves fewer jumps to mispredict.
            while visited.len() < count {
                let mut ids = [0; 8];
                for id in &mut ids {
                    *id = 64 * group as Id + awake.trailing_zeros();
                    awake &= awake.wrapping_sub(1);
                }
                visited.extend_from_slice(&ids);
            }
            visited.truncate(count);
        });
    }

    fn wake(&mut self, corner: Point) {
        let id = self.find_or_add(corner);
        self.awake[id as usize] = 1;
    }

    fn may_have_changed(&self, id: Id) -> bool {
        self.visited_since[id as usize / 64] >> (id % 64) & 1 == 1
    }

    fn find_or_add(&mut self, corner: Point) -> Id {
        let id = self.layout.find_or_add(corner);
        self.make_room();
        id
    }

    fn make_room(&mut self) {
        let count = self.layout.corners.len();
        self.arrays.iter_mut().for_each(|cells| cells.resize(count, Cells::default()));
        self.visited_since.resize(count.div_ceil(64), 0);
        self.awake.resize(count.next_multiple_of(64), 0);
    }

    fn free_empty_patches(&mut self) {
        let is_idle = |&id: &Id| {
            self.awake[id as usize] == 0
                && self.arrays.iter().all(|cells| cells[id as usize] == Cells::default())
        };
        for id in self.layout.ids().filter(is_idle).collect::<Vec<_>>() {
            if self.may_have_changed(id) {
                let leaves = leaves_under(self.layout.corners[id as usize]).into_iter();
                self.freed_leaves.extend(leaves.filter(|&corner| self.start.tree.leaf_at(corner).is_some()));
            }
            self.layout.remove(id);
        }
    }

    /// Returns whether it ran for the whole `time`.
    fn step_for(&mut self, time: Duration, limits: WorkLimits, threads: usize) -> bool {
        let began = Instant::now();
        let mut visits = 0;
        while self.generation < limits.target && self.bytes() <= limits.most_bytes {
            self.step(limits.target - self.generation, threads);
            visits += self.visited.len() + self.awake.len() / 256 + 4;
            // Two grids that are an even distance apart share all that sleeps.
            if visits >= VISITS_BETWEEN_CLOCK_READS && self.is_in_step_with_start() {
                if began.elapsed() >= time {
                    return true;
                }
                visits = 0;
            }
        }
        false
    }

    fn is_in_step_with_start(&self) -> bool {
        (self.generation - self.start.generation).is_multiple_of(2)
    }
}

impl LoadedEngine for PatchEngine {
    fn generation(&self) -> u128 {
        self.generation
    }

    fn bytes(&self) -> usize {
        self.layout.corners.len() * BYTES_FOR_A_PATCH
    }

    fn run_slice(&mut self, limits: WorkLimits, resources: &mut Resources) -> Result<bool, Stop> {
        let room = limits.most_bytes.checked_sub(self.bytes()).ok_or(Stop::OutOfMemory)?;
        resources.drop_cache_if_over(room);
        let useful_threads = self.visited.len() / PATCHES_FOR_A_THREAD;
        let Some(pool) = resources.pool_if(useful_threads > 1) else {
            return Ok(self.step_for(SLICE, limits, 1));
        };
        let threads = useful_threads.min(pool.current_num_threads());
        Ok(with_threads_awake(pool, threads, || self.step_for(THREADED_SLICE, limits, threads)))
    }

    fn grid(&mut self, _: Option<&ThreadPool>, _: usize) -> Result<Grid, Stop> {
        let mut corners = std::mem::take(&mut self.freed_leaves);
        // A patch that sleeps may still blink.
        let is_in_step = self.is_in_step_with_start();
        for id in self.layout.ids().filter(|&id| self.may_have_changed(id) || !is_in_step) {
            corners.extend(leaves_under(self.layout.corners[id as usize]));
        }
        let changed_leaf = |corner| {
            let cells = leaf_at(corner, &self.layout, &self.arrays[self.array()], self.array());
            (cells != *plane(self.start.tree.leaf_at(corner), 0)).then(|| (corner, Node::leaf(vec![cells])))
        };
        let tree = self.start.tree.with_leaves(corners.into_iter().filter_map(changed_leaf).collect());
        self.start = self.start.with_tree(tree).with_generation(self.generation);
        self.visited_since.fill(0);
        Ok(self.start.clone())
    }

    fn reload(&mut self, grid: &Grid) {
        *self = Self::new(grid, self.cpu, self.rules.clone());
    }

    fn duplicate(&self) -> Box<dyn LoadedEngine> {
        Box::new(self.clone())
    }

    fn leaves(&self) -> u64 {
        self.layout.corners.len() as u64 / 8
    }
}
