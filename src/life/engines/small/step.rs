//! One generation of B3/S23 in a window of 32 by 32 cells, which stays in four vectors.
//!
//! Row 4l + v is lane l of vector v, so the rows above and below a vector are the vectors before and after it.

use fearless_simd::{Simd, prelude::*, u32x8};

use crate::life::kernel::{Sums, next_two_rows};

pub(super) type Window<S> = [u32x8<S>; 4];

/// Each cell with the two beside it.
#[inline(always)]
fn sums_of_three<S: Simd>(row: u32x8<S>) -> Sums<u32x8<S>> {
    let left = row << 1;
    let right = row >> 1;
    Sums { ones: left ^ right ^ row, twos: (left & right) | ((left ^ right) & row) }
}

/// After it, one more cell on every side is wrong.
#[inline(always)]
pub(super) fn next<S: Simd>([a, b, c, d]: Window<S>) -> Window<S> {
    let sums = [sums_of_three(a), sums_of_three(b), sums_of_three(c), sums_of_three(d)];
    let [first, .., last] = sums;
    let above = Sums { ones: last.ones.slide::<7>(last.ones), twos: last.twos.slide::<7>(last.twos) };
    let below = Sums { ones: first.ones.slide::<1>(first.ones), twos: first.twos.slide::<1>(first.twos) };
    let [a, b] = next_two_rows([a, b], [above, sums[0], sums[1], sums[2]]);
    let [c, d] = next_two_rows([c, d], [sums[1], sums[2], sums[3], below]);
    [a, b, c, d]
}
