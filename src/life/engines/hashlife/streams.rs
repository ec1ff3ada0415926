//! Adam P. Goucher's StreamLife, for patterns that are mostly streams of spaceships passing each other.
//!
//! HashLife meets every alignment of two opposite streams as a new square. Here the cells are split into two layers,
//! with opposite directions apart. Where each layer merely moves and their lanes are clear of each other, each is
//! shifted on its own. Elsewhere the recursion goes on with both, and at the base they are joined, run and split anew.
//! Any split gives the same cells; a good one only makes it quick.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::known::Known;
use super::lanes::{Axis, HIGHEST_LEVEL_WITH_LANES};
use super::motion::{Motion, SECOND_LAYER, STILL, VELOCITIES, evolved, middle_once_moved, travellers};
use super::recursion::{LOWEST_CLAIMED_LEVEL, Unfinished, Walk};
use super::shape::{BASE_LEVEL, fours_of, leaf_plane};
use super::squares::{EMPTY, Id};
use crate::life::kernel::with_simd;

/// One square in each layer. They have no cell in common.
pub(super) type Layers = [Id; 2];

/// A stride must cover the base case's 16 generations.
pub(super) const LEAST_EXPONENT: u32 = BASE_LEVEL - 2;

/// A memo of a result holds both its layers, with this bit set. Without it, it may hold a claim.
const IS_KNOWN: u64 = 1 << 63;
const CLAIM: u64 = 1;
/// The kind of a memo that holds two layers joined.
const JOINED: u32 = 1 << 17;
const SECOND_LAYER_MOTION: Motion = 0b1111 << SECOND_LAYER;

/// Smaller squares are quicker to run than to prove apart.
const LOWEST_MOVED_LEVEL: u32 = BASE_LEVEL + 2;

fn zipped<const N: usize>([first, second]: [[Id; N]; 2]) -> [Layers; N] {
    std::array::from_fn(|index| [first[index], second[index]])
}

fn layer<const N: usize>(squares: [Layers; N], layer: usize) -> [Id; N] {
    squares.map(|layers| layers[layer])
}

impl Walk<'_, '_> {
    /// Like [`Self::result`], for two layers.
    pub fn layered_result(&mut self, layers: Layers, level: u32) -> Result<Layers, Unfinished> {
        if layers == [EMPTY; 2] {
            return Ok(layers);
        }
        self.check()?;
        let memo = self.squares.memo(layers, self.tag(level));
        let known = memo.load(Acquire);
        if known >= IS_KNOWN {
            return Ok([known as Id, ((known ^ IS_KNOWN) >> 32) as Id]);
        }
        let result = if level == BASE_LEVEL {
            self.evolve_and_split(layers)
        } else if let Some(moved) = self.moved_apart(layers, level)? {
            moved
        } else {
            self.recurse_in_layers(layers, level)?
        };
        memo.store(IS_KNOWN | u64::from(result[1]) << 32 | u64::from(result[0]), Release);
        Ok(result)
    }

    /// The result, if each layer merely moves and they do not meet.
    fn moved_apart(&mut self, layers: Layers, level: u32) -> Result<Option<Layers>, Unfinished> {
        if level < LOWEST_MOVED_LEVEL {
            return Ok(None);
        }
        let mut motions = [0; 2];
        for index in [1, 0] {
            motions[index] = self.motion(layers[index], level)?;
            if motions[index] == 0 {
                return Ok(None);
            }
        }
        if !self.are_apart(layers, motions, level)? {
            return Ok(None);
        }
        let first = self.moved(layers[0], motions[0], level)?;
        let second = self.moved(layers[1], motions[1], level)?;
        // A layer that is alone goes where its direction belongs.
        let is_misplaced = match layers {
            [_, EMPTY] => motions[0] & !SECOND_LAYER_MOTION == 0,
            [EMPTY, _] => motions[1] & SECOND_LAYER_MOTION == 0,
            _ => false,
        };
        Ok(Some(if is_misplaced { [second, first] } else { [first, second] }))
    }

    fn are_apart(&mut self, layers: Layers, motions: [Motion; 2], level: u32) -> Result<bool, Unfinished> {
        if layers.contains(&EMPTY) {
            return Ok(true);
        }
        if level > HIGHEST_LEVEL_WITH_LANES {
            return Ok(false);
        }
        for axis in Axis::shared_by(motions[0], motions[1]) {
            let first = self.lanes(layers[0], level, axis)?;
            let second = self.lanes(layers[1], level, axis)?;
            if first.are_clear_of(&second, axis) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The result of a square that has this motion.
    fn moved(&mut self, square: Id, motion: Motion, level: u32) -> Result<Id, Unfinished> {
        let word = self.squares.known(square);
        let tag = self.tag(level);
        let known = Known(word.load(Acquire));
        if let Some(result) = known.result(tag) {
            return Ok(result);
        }
        if square == EMPTY {
            return Ok(EMPTY);
        }
        self.check()?;
        let quarters = self.squares.quarters(square);
        let result = if motion & STILL != 0 {
            self.squares.middle(quarters, level)
        } else if self.stride.exponent < level - 2 {
            let middles = self.squares.nine_middles(quarters, level);
            let mut four = self.squares.branches(fours_of(middles));
            // These squares are not aligned as the quarters are, but they move in the same way.
            for part in &mut four {
                *part = self.moved(*part, motion, level - 1)?;
            }
            self.check_room()?;
            self.squares.branch(four)
        } else {
            // The stride is a quarter of the side, in which a glider moves by a sixteenth of it. The middle begins
            // four sixteenths from the corner.
            let (dx, dy) = VELOCITIES[motion.trailing_zeros() as usize];
            self.excerpt(square, level, (4 - dx) as usize, (4 - dy) as usize)?
        };
        word.store(known.with_result(tag, result).0, Release);
        Ok(result)
    }

    /// The square of half the side whose corner is `x` and `y` sixteenths from that of `square`.
    fn excerpt(&mut self, square: Id, level: u32, x: usize, y: usize) -> Result<Id, Unfinished> {
        if square == EMPTY {
            return Ok(EMPTY);
        }
        if level == BASE_LEVEL {
            return Ok(self.squares.leaf(&[leaf_plane(&self.squares.cells_of(square), 4 * x, 4 * y)]));
        }
        let quarters = self.squares.quarters(square);
        if x.is_multiple_of(8) && y.is_multiple_of(8) {
            return Ok(quarters[x / 8 + 2 * (y / 8)]);
        }
        self.check()?;
        let parts = self.squares.sixteenths(quarters);
        let part = |x: usize, y: usize| parts[x / 2 % 2 + 2 * (y / 2 % 2)][x % 2 + 2 * (y % 2)];
        let mut four = [EMPTY; 4];
        for (index, quarter) in four.iter_mut().enumerate() {
            let left = x / 4 + index % 2;
            let top = y / 4 + index / 2;
            let around = [part(left, top), part(left + 1, top), part(left, top + 1), part(left + 1, top + 1)];
            *quarter = if x.is_multiple_of(4) && y.is_multiple_of(4) {
                around[0]
            } else {
                let around = self.squares.branch(around);
                self.excerpt(around, level - 1, 2 * (x % 4), 2 * (y % 4))?
            };
        }
        self.check_room()?;
        Ok(self.squares.branch(four))
    }

    #[inline(never)]
    fn recurse_in_layers(&mut self, layers: Layers, level: u32) -> Result<Layers, Unfinished> {
        let quarters = layers.map(|square| self.squares.quarters(square));
        let nine = if self.stride.exponent >= level - 2 {
            let first = zipped(quarters.map(|quarters| {
                if quarters == [EMPTY; 4] { [EMPTY; 9] } else { self.squares.nine(quarters) }
            }));
            self.layered_results(first, level - 1, 0.5)?
        } else {
            zipped(quarters.map(|quarters| self.squares.nine_middles(quarters, level)))
        };
        let second = zipped([0, 1].map(|index| self.squares.branches(fours_of(layer(nine, index)))));
        let four = self.layered_results(second, level - 1, self.share_of_second_half(level))?;
        Ok(self.squares.branches([layer(four, 0), layer(four, 1)]))
    }

    fn layered_results<const N: usize>(
        &mut self,
        squares: [Layers; N],
        level: u32,
        share: f32,
    ) -> Result<[Layers; N], Unfinished> {
        let mut results = [[EMPTY; 2]; N];
        if level >= LOWEST_CLAIMED_LEVEL && self.needs_tracking() {
            let claim = |walk: &mut Self, layers: Layers| {
                let memo = walk.squares.memo(layers, walk.tag(level));
                memo.compare_exchange(0, CLAIM, Relaxed, Relaxed) != Err(CLAIM)
            };
            self.work_on_parts(&squares, &mut results, share, claim, |walk, layers| {
                walk.layered_result(layers, level)
            })?;
        } else {
            for (result, layers) in results.iter_mut().zip(squares) {
                *result = self.layered_result(layers, level)?;
            }
        }
        self.check_room()?;
        Ok(results)
    }

    /// Runs both layers of a base square together, and puts in the second what travels in its directions.
    #[inline(never)]
    fn evolve_and_split(&mut self, layers: Layers) -> Layers {
        let kernel = self.stride.kernel;
        with_simd!(kernel.cpu, _ => {
            let now = self.squares.cells_of_both(layers);
            let soon = evolved(kernel, &now, 4);
            let mut first = leaf_plane(&evolved(kernel, &soon, 12), 16, 16);
            let mut second = [0; 16];
            for &velocity in &VELOCITIES[SECOND_LAYER..] {
                let arrivals = middle_once_moved(&travellers(&now, &soon, velocity), velocity);
                for (word, arrivals) in second.iter_mut().zip(arrivals) {
                    *word |= arrivals;
                }
            }
            for (first, second) in first.iter_mut().zip(&mut second) {
                *second &= *first;
                *first &= !*second;
            }
            [self.squares.leaf(&[first]), self.squares.leaf(&[second])]
        })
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
            return Ok(self.squares.leaf(&[std::array::from_fn(|index| first[index] | second[index])]));
        }
        let memo = self.squares.memo(layers, JOINED);
        let known = memo.load(Acquire);
        if known != 0 {
            return Ok(known as Id);
        }
        let mut four = [EMPTY; 4];
        let quarters = zipped(layers.map(|square| self.squares.quarters(square)));
        for (quarter, layers) in four.iter_mut().zip(quarters) {
            *quarter = self.joined(layers, level - 1)?;
        }
        self.check_room()?;
        let joined = self.squares.branch(four);
        memo.store(joined.into(), Release);
        Ok(joined)
    }
}
