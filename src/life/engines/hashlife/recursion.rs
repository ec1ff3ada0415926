//! HashLife's recursion: what the middle of a square becomes.
//!
//! Every thread runs the whole recursion. A thread claims each large square that it begins on, and the others
//! leave that square until last, when they either find its result or join in. So no thread ever waits.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::known::{Known, stride_tag};
use super::shape::{BASE_LEVEL, fours_of, leaf_plane};
use super::squares::{EMPTY, Id, LeafPlane, Squares};
use crate::life::kernel::{Kernel, Span, Window, with_simd};
use crate::life::tree::{MAX_PLANES, Plane};

/// Interruption is looked for once in this many new results.
const RESULTS_BETWEEN_CHECKS: u32 = 256;
/// Smaller squares are done too soon to be worth claiming.
pub(super) const LOWEST_CLAIMED_LEVEL: u32 = BASE_LEVEL + 2;
/// Progress is not followed into parts of a stride that are smaller than this.
const FINEST_PROGRESS: f32 = 1.0 / 4096.0;

/// A stride was left unfinished. What it had found stays in the store, so a retry goes on from there.
#[derive(Clone, Copy)]
pub(super) struct Unfinished;

/// What all the threads are working on: 2^`exponent` generations.
#[derive(Clone, Copy)]
pub(super) struct StrideTask<'a> {
    pub kernel: &'a Kernel,
    pub exponent: u32,
    pub starts_odd: bool,
}

/// One thread's work on a stride.
pub(super) struct Walk<'a, 'b> {
    pub squares: Squares<'a>,
    pub stride: StrideTask<'b>,
    /// It is told how much of the stride is done, from 0 to 1, and says whether to go on.
    go_on: &'b (dyn Fn(f32) -> bool + Sync),
    /// Threads begin at different ends, so that they seldom meet.
    is_reversed: bool,
    /// If it ends unfinished, the squares whose results a retry will ask for first.
    pub under_way: Vec<Id>,
    /// How many results it has begun on.
    results: u32,
    /// The share of the stride that is done.
    done: f32,
    /// The share of the stride that the current square stands for.
    share: f32,
    pub window: Window,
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
            under_way: Vec::new(),
            results: 0,
            done: 0.0,
            share: 1.0,
            window: Window::default(),
        }
    }

    /// Names the part of the stride that a square of this level covers.
    #[inline(always)]
    pub fn tag(&self, level: u32) -> u32 {
        stride_tag(self.stride.exponent.min(level - 2), self.stride.starts_odd)
    }

    /// The middle half of a square, 2^`exponent` generations on, or as far as its size allows.
    #[inline(always)]
    pub fn result(&mut self, square: Id, level: u32) -> Result<Id, Unfinished> {
        let word = self.squares.known(square);
        let tag = self.tag(level);
        let known = Known(word.load(Acquire));
        if let Some(result) = known.result(tag) {
            return Ok(result);
        }
        if square == EMPTY {
            return Ok(EMPTY);
        }
        let quarters = self.squares.quarters(square);
        let result = if level == BASE_LEVEL { self.evolve(quarters) } else { self.recurse(quarters, level)? };
        word.store(known.with_result(tag, result).0, Release);
        Ok(result)
    }

    #[inline(never)]
    fn recurse(&mut self, quarters: [Id; 4], level: u32) -> Result<Id, Unfinished> {
        self.check()?;
        let mut first = [EMPTY; 9];
        let nine = if self.stride.exponent >= level - 2 {
            first = self.squares.nine(quarters);
            self.results(first, level - 1, 0.5)?
        } else {
            // The second half alone covers the stride, so the first only takes the middles.
            self.squares.nine_middles(quarters, level)
        };
        let second = self.squares.branches(fours_of(nine));
        let four = self
            .results(second, level - 1, self.share_of_second_half(level))
            .inspect_err(|_| self.under_way.extend(first))?;
        Ok(self.squares.branch(four))
    }

    pub fn share_of_second_half(&self, level: u32) -> f32 {
        if self.stride.exponent >= level - 2 { 0.5 } else { 1.0 }
    }

    /// `share` is how much of the work on the current square these are.
    #[inline(always)]
    fn results<const N: usize>(
        &mut self,
        squares: [Id; N],
        level: u32,
        share: f32,
    ) -> Result<[Id; N], Unfinished> {
        let mut results = [EMPTY; N];
        let outcome = if level >= LOWEST_CLAIMED_LEVEL && self.needs_tracking() {
            let claim = |walk: &mut Self, square: Id| walk.claim(square, level);
            self.work_on_parts(&squares, &mut results, share, claim, |walk, square| {
                walk.result(square, level)
            })
        } else {
            (0..N).try_for_each(
                #[inline(always)]
                |index| self.result(squares[index], level).map(|result| results[index] = result),
            )
        };
        outcome.inspect_err(|_| self.under_way.extend(squares))?;
        self.check_room().inspect_err(|_| self.under_way.extend(squares))?;
        Ok(results)
    }

    /// Claims a square, and returns whether to work on it now. It is better left if another thread has begun on it.
    #[inline(always)]
    fn claim(&self, square: Id, level: u32) -> bool {
        let word = self.squares.known(square);
        let known = Known(word.load(Acquire));
        if known.result(self.tag(level)).is_some() {
            return true;
        }
        // A plain store could undo a result that another thread has just found.
        !known.is_claimed() && word.compare_exchange(known.0, known.claimed().0, Relaxed, Relaxed).is_ok()
    }

    /// Whether there are other threads to avoid, or progress to follow.
    #[inline(always)]
    pub fn needs_tracking(&self) -> bool {
        self.squares.is_shared || self.share > FINEST_PROGRESS
    }

    /// Works on each part that is not empty: first on those that it can `claim`, and then on the rest.
    #[inline(never)]
    pub fn work_on_parts<T: Copy + Default + PartialEq>(
        &mut self,
        parts: &[T],
        results: &mut [T],
        share: f32,
        claim: impl Fn(&mut Self, T) -> bool,
        work: impl Fn(&mut Self, T) -> Result<T, Unfinished>,
    ) -> Result<(), Unfinished> {
        let mut left = 0_u32;
        for (index, &part) in parts.iter().enumerate() {
            left |= u32::from(part != T::default()) << index;
        }
        let whole = self.share;
        let mut done = self.done;
        let each = whole * share / left.count_ones().max(1) as f32;
        for may_skip in [self.squares.is_shared, false] {
            for turn in 0..parts.len() {
                let index = if self.is_reversed { parts.len() - 1 - turn } else { turn };
                if left >> index & 1 == 1 && (!may_skip || claim(self, parts[index])) {
                    self.share = if each > FINEST_PROGRESS { each } else { 0.0 };
                    results[index] = work(self, parts[index])?;
                    left ^= 1 << index;
                    done += each;
                    self.done = done;
                }
            }
        }
        self.share = whole;
        Ok(())
    }

    /// The leaf in the middle of four, after at most 16 generations.
    #[inline(never)]
    fn evolve(&mut self, leaves: [Id; 4]) -> Id {
        let StrideTask { kernel, exponent, starts_odd } = self.stride;
        let span = Span { starts_odd, generations: 1 << exponent.min(BASE_LEVEL - 2) };
        let squares = &mut self.squares;
        let window = &mut self.window.0;
        // With one plane as a constant, the loops over planes vanish.
        match squares.planes {
            1 => {
                with_simd!(kernel.cpu, _ => evolve(squares, kernel, leaves, span, &mut window[..1], &mut [[0; 16]]))
            }
            planes => evolve(
                squares,
                kernel,
                leaves,
                span,
                &mut window[..planes],
                &mut [[0; 16]; MAX_PLANES][..planes],
            ),
        }
    }

    #[inline(always)]
    pub fn check_room(&self) -> Result<(), Unfinished> {
        if self.squares.is_full { Err(Unfinished) } else { Ok(()) }
    }

    #[inline(always)]
    pub fn check(&mut self) -> Result<(), Unfinished> {
        self.results = self.results.wrapping_add(1);
        if self.results.is_multiple_of(RESULTS_BETWEEN_CHECKS) && !(self.go_on)(self.done) {
            return Err(Unfinished);
        }
        self.check_room()
    }
}

#[inline(always)]
fn evolve(
    squares: &mut Squares,
    kernel: &Kernel,
    leaves: [Id; 4],
    span: Span,
    window: &mut [Plane],
    middle: &mut [LeafPlane],
) -> Id {
    for (index, plane) in window.iter_mut().enumerate() {
        squares.join_leaves(leaves, index, plane);
    }
    kernel.evolve(window, span, None);
    for (middle, plane) in middle.iter_mut().zip(window) {
        *middle = leaf_plane(plane, 16, 16);
    }
    squares.leaf(middle)
}
