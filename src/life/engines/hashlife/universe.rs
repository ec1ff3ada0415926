//! A grid in the store, and the strides that advance it.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::ThreadPool;
use rustc_hash::FxHashMap;

use super::collect::KeptResults;
use super::convert::Exported;
use super::leaf_form::LeafForm;
use super::passing::share_of_passing_cells;
use super::shape::BASE_LEVEL;
use super::squares::{EMPTY, Id, Layers, Spare, Squares};
use super::store::Store;
use super::streams::LEAST_EXPONENT;
use super::walk::{StrideTask, Unfinished, Walk};
use super::words::NoRoom;
use crate::life::grid::Grid;
use crate::life::kernel::Kernel;
use crate::life::rule::Rule;
use crate::life::tree::{Link, MAX_LEVEL, Tree};

/// A collection must bring the store down to so many hundredths of its room. The rest is for going on, and in the
/// end for the grid that comes out.
const FULLEST_AFTER_COLLECTING: usize = 55;
/// More squares at a time would not stay in the cache between one look-up and the next.
const LARGEST_BATCH: usize = 128;
/// All that is under way outlives a collection, so a small budget takes smaller batches.
const BYTES_FOR_EACH_OF_A_BATCH: usize = 2 << 20;

/// Why a stride was not made. The cells are then unchanged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum StrideError {
    Interrupted,
    OutOfMemory,
    OutOfBounds,
}

impl From<NoRoom> for StrideError {
    fn from(_: NoRoom) -> Self {
        Self::OutOfMemory
    }
}

/// How a stride is to be made.
#[derive(Clone, Copy)]
pub(super) struct StrideOptions<'a> {
    pub most_bytes: usize,
    /// Whether to use StreamLife, if the stride allows it. The rule and the form of the leaves must suit it.
    pub in_layers: bool,
    /// The threads that help the calling one, which stands in for one of them.
    pub pool: Option<&'a ThreadPool>,
    /// It is told how much of the stride is done, from 0 to 1, and says whether to go on.
    pub go_on: &'a (dyn Fn(f32) -> bool + Sync),
}

impl StrideOptions<'_> {
    /// On one thread, without layers, and never interrupted.
    fn alone(most_bytes: usize) -> Self {
        Self { most_bytes, in_layers: false, pool: None, go_on: &|_| true }
    }
}

/// The squares that hold a pattern, and their level.
struct Root {
    layers: Layers,
    level: u32,
}

/// A pattern, with all that is remembered about its rule. The grids that it makes do not refer to it.
#[derive(Clone)]
pub(super) struct HashLife {
    rule: Rule,
    kernel: Kernel,
    store: Store,
    exported: Exported,
    /// Squares of side 2^`level`, centred on the origin. Plain HashLife leaves the second empty.
    root: Layers,
    level: u32,
    generation: u128,
}

impl HashLife {
    /// Loads `grid` if it fits, keeping what `earlier` learnt if that was about the same rule, in the same form.
    pub fn load(
        grid: &Grid,
        kernel: Kernel,
        form: LeafForm,
        earlier: Option<Self>,
        most_bytes: usize,
    ) -> Option<Self> {
        let rule = grid.rule;
        let level = grid.tree.level;
        let earlier = earlier.filter(|earlier| {
            earlier.rule == rule && earlier.form() == form && earlier.bytes() <= most_bytes
        });
        let is_fresh = earlier.is_none();
        let (store, exported) = match earlier {
            Some(earlier) => (earlier.store, earlier.exported),
            None => (Store::new(form).ok()?, Exported::default()),
        };
        let mut engine =
            Self { rule, kernel, store, exported, root: [EMPTY; 2], level, generation: grid.generation };
        let mut done = FxHashMap::default();
        while engine.store.grow(1, most_bytes).is_ok() {
            let imported =
                engine.store.with_squares(1, |squares| squares.import(&grid.tree.root, level, &mut done));
            if let Some(root) = imported {
                return Some(Self { root: [root, EMPTY], ..engine });
            }
        }
        if is_fresh {
            return None;
        }
        // The grid may still fit without what was learnt, whose memory must be free first.
        let Self { kernel, store, .. } = engine;
        drop(store);
        Self::load(grid, kernel, form, None, most_bytes)
    }

    pub fn kernel(&self) -> &Kernel {
        &self.kernel
    }

    pub fn form(&self) -> LeafForm {
        self.store.form
    }

    pub fn generation(&self) -> u128 {
        self.generation
    }

    pub fn bytes(&self) -> usize {
        self.store.bytes()
    }

    /// The grid as it is now. It shares with the last one whatever has not changed.
    pub fn grid(&mut self, most_bytes: usize) -> Result<Grid, StrideError> {
        let root = self.joined_root(most_bytes)?;
        let spare = most_bytes.saturating_sub(self.store.bytes());
        let mut link = self.export(root, spare);
        if link.is_none() {
            // The grid does not fit beside the store, so all that was learnt has to go.
            self.root = [root, EMPTY];
            self.collect(Vec::new(), KeptResults::None, None)?;
            link = self.export(self.root[0], usize::MAX);
        }
        let tree = Tree::new(link.flatten(), self.level);
        Ok(Grid { tree, rule: self.rule, generation: self.generation, ..Grid::default() })
    }

    /// A square of the root's level as a grid's node, unless the new nodes would take more than `room`.
    fn export(&mut self, square: Id, room: usize) -> Option<Link> {
        self.store.with_squares(1, |squares| self.exported.export(squares, square, self.level, room))
    }

    /// Advances by 2^`exponent` generations.
    pub fn stride(&mut self, exponent: u32, options: StrideOptions) -> Result<(), StrideError> {
        let next = self.root_after_stride(exponent, options)?;
        if next.level > MAX_LEVEL {
            return Err(StrideError::OutOfBounds);
        }
        self.root = next.layers;
        self.level = next.level;
        self.generation += 1 << exponent;
        Ok(())
    }

    /// The next generation, whatever memory it takes, with cells beyond the coordinate limit dead.
    pub fn into_next_grid(mut self) -> Option<Grid> {
        let options = StrideOptions::alone(usize::MAX);
        let next = self.root_after_stride(0, options).ok()?;
        self.root = next.layers;
        self.level = next.level;
        while self.level > MAX_LEVEL {
            let middle = |walk: &mut Walk, [root, _]: Layers, level| {
                Ok([walk.squares.middle(walk.squares.quarters(root), level), EMPTY])
            };
            self.root = self.retry(0, options, middle).ok()?;
            self.level -= 1;
        }
        self.generation += 1;
        self.grid(usize::MAX).ok()
    }

    /// The share of the changing cells that fly close by others going the opposite way, from 0 to 1, by a sample.
    pub fn share_of_passing_cells(&mut self) -> f32 {
        self.store
            .with_squares(1, |squares| share_of_passing_cells(squares, &self.kernel, self.root, self.level))
    }

    fn joined_root(&mut self, most_bytes: usize) -> Result<Id, StrideError> {
        if self.root[1] == EMPTY {
            return Ok(self.root[0]);
        }
        let join = |walk: &mut Walk, layers, level| walk.joined(layers, level);
        self.retry(0, StrideOptions::alone(most_bytes), join)
    }

    fn root_after_stride(&mut self, exponent: u32, options: StrideOptions) -> Result<Root, StrideError> {
        let in_layers = options.in_layers && exponent >= LEAST_EXPONENT;
        if !in_layers {
            self.root = [self.joined_root(options.most_bytes)?, EMPTY];
        }
        self.retry(exponent, StrideOptions { in_layers, ..options }, |walk, mut root, mut level| {
            // The result is the middle half, and the pattern may grow by the stride on every side.
            let padded_level = (level + 2).max(exponent + 3);
            while level < padded_level {
                walk.check_room()?;
                root = root.map(|square| walk.squares.padded(square));
                level += 1;
            }
            root = if in_layers {
                walk.layered_result(root, level)?
            } else {
                [walk.result(root[0], level)?, EMPTY]
            };
            level -= 1;
            while level > BASE_LEVEL + 1 && root.iter().all(|&square| walk.squares.is_padded(square)) {
                walk.check_room()?;
                root = root.map(|square| walk.squares.middle(walk.squares.quarters(square), level));
                level -= 1;
            }
            Ok(Root { layers: root, level })
        })
    }

    /// Does some work on the root and its level, and makes room whenever the store is full.
    fn retry<T>(
        &mut self,
        exponent: u32,
        options: StrideOptions,
        work: impl Fn(&mut Walk, Layers, u32) -> Result<T, Unfinished> + Sync,
    ) -> Result<T, StrideError> {
        let mut threads = options.pool.map_or(1, ThreadPool::current_num_threads);
        let mut under_way = Vec::new();
        let mut collections = 0;
        loop {
            if self.store.grow(threads, options.most_bytes).is_err() || self.bytes() > options.most_bytes {
                collections += 1;
                // Only plain HashLife's results outlive a collection, so other work would begin again for ever.
                if collections > 1 && (options.in_layers || under_way.is_empty()) {
                    return Err(StrideError::OutOfMemory);
                }
                self.make_room(under_way, options.most_bytes)?;
                if self.store.grow(2 * threads, options.most_bytes).is_err() {
                    threads = 1;
                    self.store.grow(1, options.most_bytes)?;
                }
            }
            let stride = StrideTask {
                kernel: &self.kernel,
                exponent,
                starts_odd: self.rule.alternates() && self.generation % 2 == 1,
                batch_size: (options.most_bytes / BYTES_FOR_EACH_OF_A_BATCH).clamp(1, LARGEST_BATCH),
            };
            let outcome = self.store.with_squares(threads, |squares| {
                on_all_threads(squares, stride, options, threads, |walk| work(walk, self.root, self.level))
            });
            match outcome {
                Ok(result) => return Ok(result),
                Err(squares) if self.store.is_full(threads) && (options.go_on)(0.0) => under_way = squares,
                Err(_) => return Err(StrideError::Interrupted),
            }
        }
    }

    /// Collects garbage, and results too if that frees too little to go on for long.
    fn make_room(&mut self, mut under_way: Vec<Id>, most_bytes: usize) -> Result<(), NoRoom> {
        for keep in [KeptResults::All, KeptResults::OfRoots] {
            under_way = self.collect(under_way, keep, Some(most_bytes))?;
            if self.store.percent_taken(most_bytes) <= FULLEST_AFTER_COLLECTING {
                return Ok(());
            }
        }
        Err(NoRoom)
    }

    /// Keeps the root and these squares, and returns their new numbers.
    fn collect(
        &mut self,
        mut squares: Vec<Id>,
        keep: KeptResults,
        most_bytes: Option<usize>,
    ) -> Result<Vec<Id>, NoRoom> {
        self.exported = Exported::default();
        squares.extend(self.root);
        let outcome = self.store.collect(&mut squares, keep, most_bytes);
        self.root.copy_from_slice(&squares.split_off(squares.len() - 2));
        outcome.map(|()| squares)
    }
}

/// Runs the same work on each thread, until the calling one is done. If it is unfinished, returns what was under way.
fn on_all_threads<T>(
    squares: &mut Squares,
    stride: StrideTask,
    options: StrideOptions,
    threads: usize,
    work: impl Fn(&mut Walk) -> Result<T, Unfinished> + Sync,
) -> Result<T, Vec<Id>> {
    let is_over = AtomicBool::new(false);
    let go_on = |_| !is_over.load(Ordering::Relaxed);
    let work = &work;
    let mut walk = Walk::new(squares.clone(), stride, 0, options.go_on);
    let outcome = match options.pool {
        Some(pool) if threads > 1 => pool.in_place_scope(|scope| {
            for thread in 1..threads {
                let own_squares = Squares { spare: Spare::default(), ..squares.clone() };
                let mut helper = Walk::new(own_squares, stride, thread, &go_on);
                scope.spawn(move |_| {
                    // A helper matters only for the results that it leaves in the store.
                    let _ = work(&mut helper);
                });
            }
            let outcome = work(&mut walk);
            is_over.store(true, Ordering::Relaxed);
            outcome
        }),
        _ => work(&mut walk),
    };
    squares.spare = walk.squares.spare;
    outcome.map_err(|_| walk.stack)
}
