//! One thread's work on a stride, and the batches in which it takes squares.
//!
//! A single square would wait for memory at every turn. So the squares of one level and one moment are worked on
//! together, in a batch, whose look-ups overlap.
//!
//! Every thread runs the whole recursion. A thread claims each square that it begins on, and the others leave that
//! square until last, when they either find its result or join in. So no thread ever waits.

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed};

use super::known::{Known, stride_tag};
use super::lookups::{Lookups, StoreIsFull};
use super::squares::{EMPTY, Id, Squares};
use crate::life::kernel::{Kernel, SmallCells, Window, set_bits};

/// Interruption is looked for once in this many new results.
const RESULTS_BETWEEN_CHECKS: usize = 256;

/// A stride was left unfinished. What it had found stays in the store, so a retry goes on from there.
#[derive(Clone, Copy)]
pub(super) struct Unfinished;

impl From<StoreIsFull> for Unfinished {
    fn from(_: StoreIsFull) -> Self {
        Self
    }
}

/// What all the threads are working on: 2^`exponent` generations.
#[derive(Clone, Copy)]
pub(super) struct StrideTask<'a> {
    pub kernel: &'a Kernel,
    pub exponent: u32,
    pub starts_odd: bool,
    /// The most squares in a batch.
    pub batch_size: usize,
}

/// Squares that lie side by side on a walk's stack.
pub(super) type List = Range<usize>;

/// What a list of squares stands for.
#[derive(Clone, Copy)]
pub(super) struct Stage {
    pub level: u32,
    /// Its share of the stride, from 0 to 1.
    pub share: f32,
}

/// Plain HashLife or StreamLife. A task is the branch in whose word a result is kept.
pub(super) trait Method {
    /// Whether a task's word holds its result for the stride that `tag` names.
    fn is_done(word: u64, tag: u32) -> bool;

    /// Finds the result of each task, and keeps it in the task's word. It may leave more on the stack.
    fn work_on(walk: &mut Walk, tasks: List, stage: Stage) -> Result<(), Unfinished>;

    /// Adds the results of these squares to the stack, and returns where they are.
    fn results(walk: &mut Walk, squares: List, stage: Stage) -> Result<List, Unfinished>;
}

pub(super) struct Walk<'a, 'b> {
    pub squares: Squares<'a>,
    pub stride: StrideTask<'b>,
    /// It is told how much of the stride is done, from 0 to 1, and says whether to go on.
    go_on: &'b (dyn Fn(f32) -> bool + Sync),
    /// Threads begin at different ends, so that they seldom meet.
    is_reversed: bool,
    /// The lists of every level that is under way. If it ends unfinished, a retry will ask for these first.
    pub stack: Vec<Id>,
    pub lookups: Lookups,
    results_since_check: usize,
    /// The share of the stride that is done.
    done: f32,
    pub window: Window,
    pub small_windows: Vec<SmallCells>,
}

impl<'a, 'b> Walk<'a, 'b> {
    pub fn new(
        squares: Squares<'a>,
        stride: StrideTask<'b>,
        thread: usize,
        go_on: &'b (dyn Fn(f32) -> bool + Sync),
    ) -> Self {
        Self {
            squares,
            stride,
            go_on,
            is_reversed: thread % 2 == 1,
            stack: Vec::new(),
            lookups: Lookups::default(),
            results_since_check: 0,
            done: 0.0,
            window: Window::default(),
            small_windows: Vec::new(),
        }
    }

    /// Names the part of the stride that a square of this level covers.
    #[inline(always)]
    pub fn tag(&self, level: u32) -> u32 {
        stride_tag(self.stride.exponent.min(level - 2), self.stride.starts_odd)
    }

    /// Adds so many empty squares to the stack.
    #[inline(always)]
    pub fn new_list(&mut self, length: usize) -> List {
        let start = self.stack.len();
        self.stack.resize(start + length, EMPTY);
        start..start + length
    }

    /// Works on those `tasks` that are not done: first on the ones that it can claim, and then on the rest.
    #[inline(always)]
    pub fn finish<M: Method>(&mut self, tasks: List, stage: Stage) -> Result<(), Unfinished> {
        let tag = self.tag(stage.level);
        let open = self.open_tasks::<M>(tasks, tag);
        let done_after = self.done + stage.share;
        let share_of_each = stage.share / open.len() as f32;
        for may_skip in [true, false] {
            let mut left = open.clone();
            while !left.is_empty() {
                let batch = self.take_batch::<M>(&mut left, tag, may_skip);
                if !batch.is_empty() {
                    let share = share_of_each * batch.len() as f32;
                    let done = self.done + share;
                    self.count_results(batch.len())?;
                    M::work_on(self, batch, Stage { share, ..stage })?;
                    self.stack.truncate(open.end);
                    self.done = done;
                }
            }
        }
        self.stack.truncate(open.start);
        self.done = done_after;
        Ok(())
    }

    /// Lists the tasks that are not done, with few jumps to mispredict.
    #[inline(always)]
    fn open_tasks<M: Method>(&mut self, tasks: List, tag: u32) -> List {
        let start = self.stack.len();
        for first in tasks.clone().step_by(64) {
            let mut open = 0;
            for &task in self.stack[first..tasks.end.min(first + 64)].iter().rev() {
                let is_done = M::is_done(self.squares.known(task).load(Acquire), tag);
                open = open << 1 | u64::from(!is_done & (task != EMPTY));
            }
            for index in set_bits(open) {
                self.stack.push(self.stack[first + index]);
            }
        }
        if self.is_reversed {
            self.stack[start..].reverse();
        }
        start..self.stack.len()
    }

    /// Lists the next few different tasks of those that are `left`, and perhaps skips those that are claimed.
    #[inline(always)]
    fn take_batch<M: Method>(&mut self, left: &mut List, tag: u32, may_skip: bool) -> List {
        let start = self.stack.len();
        while self.stack.len() - start < self.stride.batch_size
            && let Some(place) = left.next()
        {
            let task = self.stack[place];
            let known = Known(self.squares.known(task).load(Acquire));
            if M::is_done(known.0, tag) {
                continue;
            }
            let is_taken =
                if may_skip { self.claim(task, known) } else { !self.stack[start..].contains(&task) };
            if is_taken {
                self.stack.push(task);
            }
        }
        start..self.stack.len()
    }

    /// Returns false if a thread has begun on the task already.
    #[inline(always)]
    fn claim(&self, task: Id, known: Known) -> bool {
        let word = self.squares.known(task);
        if known.is_claimed() {
            return false;
        }
        if self.squares.is_shared {
            // A plain store could undo a result that another thread has just found.
            return word.compare_exchange(known.0, known.claimed().0, Relaxed, Relaxed).is_ok();
        }
        word.store(known.claimed().0, Relaxed);
        true
    }

    #[inline(always)]
    pub fn check_room(&self) -> Result<(), Unfinished> {
        if self.squares.is_full { Err(Unfinished) } else { Ok(()) }
    }

    /// Call before work on so many new results. It fails if the stride must stop.
    #[inline(always)]
    pub fn count_results(&mut self, count: usize) -> Result<(), Unfinished> {
        self.results_since_check += count;
        if self.results_since_check >= RESULTS_BETWEEN_CHECKS {
            self.results_since_check = 0;
            if !(self.go_on)(self.done) {
                return Err(Unfinished);
            }
        }
        self.check_room()
    }
}
