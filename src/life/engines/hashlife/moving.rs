//! StreamLife's short cut: layers that merely move, and do not meet, are each shifted on their own.

use std::sync::atomic::Ordering::{Acquire, Release};

use super::known::Known;
use super::lanes::{Axis, HIGHEST_LEVEL_WITH_LANES};
use super::leaf_form::LeafForm;
use super::motion::{Motion, SECOND_LAYER, STILL, VELOCITIES};
use super::shape::{BASE_LEVEL, fours_of, leaf_plane};
use super::squares::{EMPTY, Id, Layers};
use super::walk::{Unfinished, Walk};
use crate::life::kernel::with_simd;

const SECOND_LAYER_MOTION: Motion = 0b1111 << SECOND_LAYER;
/// Smaller squares are quicker to run than to prove apart.
const LOWEST_MOVED_LEVEL: u32 = BASE_LEVEL + 3;

impl Walk<'_, '_> {
    /// The result, if each layer merely moves and they do not meet.
    pub fn moved_apart(&mut self, layers: Layers, level: u32) -> Result<Option<Layers>, Unfinished> {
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
        self.count_results(1)?;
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
            return Ok(with_simd!(self.stride.kernel.cpu, _ => {
                self.squares.leaf(&leaf_plane(&self.squares.cells_of(square), 4 * x, 4 * y))
            }));
        }
        let quarters = self.squares.quarters(square);
        if x.is_multiple_of(8) && y.is_multiple_of(8) {
            return Ok(quarters[x / 8 + 2 * (y / 8)]);
        }
        self.count_results(1)?;
        let [nw, ne, sw, se] = self.squares.sixteenths(quarters);
        let rows = [
            [nw[0], nw[1], ne[0], ne[1]],
            [nw[2], nw[3], ne[2], ne[3]],
            [sw[0], sw[1], se[0], se[1]],
            [sw[2], sw[3], se[2], se[3]],
        ];
        let (left, top) = (x / 4, y / 4);
        if x.is_multiple_of(4) && y.is_multiple_of(4) {
            return Ok(self.squares.branch(two_by_two(&rows, left, top)));
        }
        let mut four = self.squares.branches([
            two_by_two(&rows, left, top),
            two_by_two(&rows, left + 1, top),
            two_by_two(&rows, left, top + 1),
            two_by_two(&rows, left + 1, top + 1),
        ]);
        if level - 1 == BASE_LEVEL {
            four.iter()
                .for_each(|&square| self.squares.prefetch_leaves(square, LeafForm::FOR_LAYERS.words()));
        }
        for quarter in &mut four {
            *quarter = self.excerpt(*quarter, level - 1, 2 * (x % 4), 2 * (y % 4))?;
        }
        self.check_room()?;
        Ok(self.squares.branch(four))
    }
}

#[inline(always)]
fn two_by_two(rows: &[[Id; 4]; 4], left: usize, top: usize) -> [Id; 4] {
    [rows[top][left], rows[top][left + 1], rows[top + 1][left], rows[top + 1][left + 1]]
}
