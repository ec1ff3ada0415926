//! Adam P. Goucher's StreamLife, for patterns that are mostly streams of spaceships passing each other.
//!
//! HashLife meets every alignment of two opposite streams as a new square. Here the cells are split into two layers,
//! with opposite directions apart. Where each layer merely moves and their lanes are clear of each other, each is
//! shifted on its own. Elsewhere the recursion goes on with both, and at the base they are joined, run and split anew.
//! Any split gives the same cells; a good one only makes it quick.

use std::sync::atomic::Ordering::{Acquire, Release};

use super::leaf_form::LeafForm;
use super::motion::{HALFWAY, VELOCITIES, arrivals, evolved, middle_at_the_end};
use super::shape::BASE_LEVEL;
use super::squares::{EMPTY, Id, Layers, LeafPlane, memo_quarters};
use super::walk::{List, Method, Stage, Unfinished, Walk};
use crate::life::kernel::{Kernel, with_simd};
use crate::life::tree::Plane;

/// A stride must cover the base case's 16 generations.
pub(super) const LEAST_EXPONENT: u32 = BASE_LEVEL - 2;

const LEAF_WORDS: usize = LeafForm::FOR_LAYERS.words();

/// A memo of a result holds both its layers, with this bit set. Without it, it may hold a claim.
const IS_KNOWN: u64 = 1 << 63;
/// The kind of a memo that holds two layers joined.
const JOINED: u32 = 1 << 17;

/// A task is the memo of two layers. A list of squares has all the first layers, and then all the second.
struct Layered;

impl Method for Layered {
    #[inline(always)]
    fn is_done(word: u64, _: u32) -> bool {
        word >= IS_KNOWN
    }

    #[inline(never)]
    fn work_on(walk: &mut Walk, tasks: List, stage: Stage) -> Result<(), Unfinished> {
        for &task in &walk.stack[tasks.clone()] {
            walk.layers_of(task).into_iter().for_each(|square| walk.squares.prefetch_branch(square));
        }
        if stage.level == BASE_LEVEL {
            return walk.evolve_and_split(tasks);
        }
        let tasks = walk.finish_those_that_move(tasks, stage.level)?;
        if tasks.is_empty() {
            return Ok(());
        }
        for layer in 0..2 {
            for place in tasks.clone() {
                walk.stack.push(walk.layers_of(walk.stack[place])[layer]);
            }
        }
        let results = walk.recurse::<Self>(tasks.end..walk.stack.len(), stage)?;
        for (&task, layers) in walk.stack[tasks].iter().zip(paired(&walk.stack[results])) {
            walk.keep_layered_result(task, layers);
        }
        Ok(())
    }

    #[inline(always)]
    fn results(walk: &mut Walk, squares: List, stage: Stage) -> Result<List, Unfinished> {
        let tasks = walk.new_list(squares.len() / 2);
        let tag = walk.tag(stage.level);
        for (layers, place) in paired(&walk.stack[squares.clone()]).zip(tasks.clone()) {
            // The empty square's word is 0, which reads as two empty layers.
            let memo =
                std::hint::select_unpredictable(layers == [EMPTY; 2], [EMPTY; 4], memo_quarters(layers, tag));
            walk.lookups.want_branches(&walk.squares, [memo], place);
        }
        walk.find_branches()?;
        walk.finish::<Self>(tasks.clone(), stage)?;
        let results = walk.new_list(squares.len());
        for (index, place) in tasks.clone().enumerate() {
            let word = walk.squares.known(walk.stack[place]).load(Acquire) & !IS_KNOWN;
            walk.stack[results.start + index] = word as Id;
            walk.stack[results.start + tasks.len() + index] = (word >> 32) as Id;
        }
        Ok(results)
    }
}

#[inline(always)]
fn paired(squares: &[Id]) -> impl Iterator<Item = Layers> {
    let (first, second) = squares.split_at(squares.len() / 2);
    first.iter().zip(second).map(|(&first, &second)| [first, second])
}

/// The middle of a base square 16 generations on. The second layer has what travels in its directions.
#[inline(always)]
fn evolved_layers(kernel: &Kernel, now: &Plane) -> [LeafPlane; 2] {
    let halfway = evolved(kernel, now, HALFWAY);
    let mut first = middle_at_the_end(kernel, &halfway);
    let mut second = [0; 16];
    // The second layer's velocities are written out, so that each one's shifts are constants.
    let [.., a, b, c, d] = VELOCITIES;
    let arrivals = [
        arrivals(now, &halfway, a),
        arrivals(now, &halfway, b),
        arrivals(now, &halfway, c),
        arrivals(now, &halfway, d),
    ];
    for (index, word) in second.iter_mut().enumerate() {
        *word = arrivals[0][index] | arrivals[1][index] | arrivals[2][index] | arrivals[3][index];
    }
    for (first, second) in first.iter_mut().zip(&mut second) {
        *second &= *first;
        *first &= !*second;
    }
    [first, second]
}

impl Walk<'_, '_> {
    /// Like [`Self::result`], for two layers.
    pub fn layered_result(&mut self, layers: Layers, level: u32) -> Result<Layers, Unfinished> {
        self.stack = layers.into();
        let results = Layered::results(self, 0..2, Stage { level, share: 1.0 });
        // Memos do not outlive a collection, so none may be left as under way.
        let stack = std::mem::take(&mut self.stack);
        results.map(|results| [stack[results.start], stack[results.start + 1]])
    }

    #[inline(always)]
    fn layers_of(&self, task: Id) -> Layers {
        let [first, second, ..] = self.squares.quarters(task);
        [first, second]
    }

    #[inline(always)]
    fn keep_layered_result(&self, task: Id, [first, second]: Layers) {
        self.squares.known(task).store(IS_KNOWN | u64::from(second) << 32 | u64::from(first), Release);
    }

    /// Finishes the tasks whose layers merely move, and lists the others.
    fn finish_those_that_move(&mut self, tasks: List, level: u32) -> Result<List, Unfinished> {
        let start = self.stack.len();
        for place in tasks {
            let task = self.stack[place];
            match self.moved_apart(self.layers_of(task), level)? {
                Some(moved) => self.keep_layered_result(task, moved),
                None => self.stack.push(task),
            }
        }
        Ok(start..self.stack.len())
    }

    /// Finishes tasks of the base level, by running both layers together and splitting them anew.
    #[inline(never)]
    fn evolve_and_split(&mut self, tasks: List) -> Result<(), Unfinished> {
        let kernel = self.stride.kernel;
        let start = self.stack.len();
        with_simd!(kernel.cpu, _ => {
            let tasks = &self.stack[tasks.clone()];
            for (index, &task) in tasks.iter().enumerate() {
                if let Some(&next) = tasks.get(index + 1) {
                    for square in self.layers_of(next) {
                        self.squares.prefetch_leaves(square, LEAF_WORDS);
                    }
                }
                for leaf in evolved_layers(kernel, &self.squares.cells_of_both(self.layers_of(task))) {
                    self.lookups.want_leaf(&self.squares, &leaf);
                }
            }
            self.lookups.find_leaves(&mut self.squares, LEAF_WORDS, &mut self.stack)
        })?;
        for (&task, &layers) in self.stack[tasks].iter().zip(self.stack[start..].as_chunks().0) {
            self.keep_layered_result(task, layers);
        }
        Ok(())
    }

    /// Both layers as one.
    pub fn joined(&mut self, layers: Layers, level: u32) -> Result<Id, Unfinished> {
        if layers.contains(&EMPTY) {
            // The empty square has the lowest number, so this is the other.
            return Ok(layers[0].max(layers[1]));
        }
        self.check_room()?;
        if level < BASE_LEVEL {
            let [first, second] = layers.map(|leaf| self.squares.cells(leaf, 0));
            let both: LeafPlane = std::array::from_fn(|index| first[index] | second[index]);
            return Ok(self.squares.leaf(&both));
        }
        let memo = self.squares.memo(layers, JOINED);
        let known = memo.load(Acquire);
        if known != 0 {
            return Ok(known as Id);
        }
        let mut four = [EMPTY; 4];
        let quarters = layers.map(|square| self.squares.quarters(square));
        for (quarter, layers) in four.iter_mut().zip(paired(quarters.as_flattened())) {
            *quarter = self.joined(layers, level - 1)?;
        }
        self.check_room()?;
        let joined = self.squares.branch(four);
        memo.store(joined.into(), Release);
        Ok(joined)
    }
}
