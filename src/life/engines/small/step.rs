//! One generation of B3/S23 in a window of 32 by 32 cells, which stays in four vectors.
//!
//! Row 4l + v is lane l of vector v, so the rows above and below a vector are the vectors before and after it.

use fearless_simd::{Simd, prelude::*, u32x8};

use crate::life::kernel::next_two_rows;

pub(super) type Window<S> = [u32x8<S>; 4];

/// Each cell with the two beside it: the sum's low bit and its carry.
#[inline(always)]
fn sums_of_three<S: Simd>(row: u32x8<S>) -> (u32x8<S>, u32x8<S>) {
    let (left, right) = (row << 1, row >> 1);
    (left ^ right ^ row, (left & right) | ((left ^ right) & row))
}

/// After it, one more cell on every side is wrong.
#[inline(always)]
pub(super) fn next<S: Simd>([a, b, c, d]: Window<S>) -> Window<S> {
    let sums = [sums_of_three(a), sums_of_three(b), sums_of_three(c), sums_of_three(d)];
    let above = (sums[3].0.slide::<7>(sums[3].0), sums[3].1.slide::<7>(sums[3].1));
    let below = (sums[0].0.slide::<1>(sums[0].0), sums[0].1.slide::<1>(sums[0].1));
    let [a, b] = next_two_rows([a, b], [above, sums[0], sums[1], sums[2]]);
    let [c, d] = next_two_rows([c, d], [sums[1], sums[2], sums[3], below]);
    [a, b, c, d]
}
