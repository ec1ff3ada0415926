//! The ways in which rows can lie in vectors. With N vectors, row Nl + v is always lane l of vector v.
//!
//! Circuits are written for vectors of 512 bits. Narrower rows lie in the lower half of each. Where the halves are
//! different registers, the compiler leaves out all work on the upper ones.

use fearless_simd::{Simd, prelude::*, u32x8, u64x4, u64x8};

use super::window::Rows;
use crate::life::tree::Plane;

pub(in crate::life) trait Lanes {
    /// The rows above those of the first vector, which are those of the `last` one, a lane along.
    fn above_first<S: Simd>(last: u64x8<S>) -> u64x8<S>;

    fn below_last<S: Simd>(first: u64x8<S>) -> u64x8<S>;
}

/// Eight rows of 64 cells.
pub(super) struct Wide;

impl Lanes for Wide {
    #[inline(always)]
    fn above_first<S: Simd>(last: u64x8<S>) -> u64x8<S> {
        last.slide::<7>(last)
    }

    #[inline(always)]
    fn below_last<S: Simd>(first: u64x8<S>) -> u64x8<S> {
        first.slide::<1>(first)
    }
}

/// Four rows of 64 cells. Without AVX-512, this needs half as many registers at a time.
pub(super) struct Narrow;

impl Lanes for Narrow {
    #[inline(always)]
    fn above_first<S: Simd>(last: u64x8<S>) -> u64x8<S> {
        widened(narrowed(last).slide::<3>(narrowed(last)))
    }

    #[inline(always)]
    fn below_last<S: Simd>(first: u64x8<S>) -> u64x8<S> {
        widened(narrowed(first).slide::<1>(narrowed(first)))
    }
}

impl Narrow {
    #[inline(always)]
    pub fn load<S: Simd, const N: usize>(simd: S, plane: &Plane) -> Rows<S, N> {
        let mut rows = [u64x8::splat(simd, 0); N];
        for first in (0..N).step_by(4) {
            let mut lanes = [u64x4::splat(simd, 0); 4];
            for (lane, rows) in lanes.iter_mut().enumerate() {
                *rows = u64x4::from_slice(simd, &plane[N * lane + first..][..4]);
            }
            for (rows, four) in rows[first..].iter_mut().zip(transpose(lanes)) {
                *rows = widened(four);
            }
        }
        rows
    }

    #[inline(always)]
    pub fn store<S: Simd, const N: usize>(rows: Rows<S, N>, plane: &mut Plane) {
        // The last vectors go first, since their spare words must be overwritten.
        for first in (0..N.div_ceil(4)).rev().map(|block| 4 * block) {
            let mut vectors = [narrowed(rows[first]); 4];
            for (four, &rows) in vectors.iter_mut().zip(&rows[first..]) {
                *four = narrowed(rows);
            }
            for (lane, rows) in transpose(vectors).iter().enumerate() {
                rows.store_slice(&mut plane[N * lane + first..][..4]);
            }
        }
    }
}

/// Eight rows of 32 cells. A shift carries a cell from one row to another, but only into the part that is spoilt.
pub(super) struct Short;

/// 32 by 32 cells.
pub(in crate::life) type SmallWindow<S> = [u32x8<S>; 4];

/// The same in memory.
pub(in crate::life) type SmallCells = [[u32; 8]; 4];

// Zeros are quicker to slide in than the other end, and with so few vectors the next step waits for that.
impl Lanes for Short {
    #[inline(always)]
    fn above_first<S: Simd>(last: u64x8<S>) -> u64x8<S> {
        widened(u32x8::splat(last.simd, 0).slide::<7>(narrowed(last).bitcast::<u32x8<S>>()).bitcast())
    }

    #[inline(always)]
    fn below_last<S: Simd>(first: u64x8<S>) -> u64x8<S> {
        widened(narrowed(first).bitcast::<u32x8<S>>().slide::<1>(u32x8::splat(first.simd, 0)).bitcast())
    }
}

#[inline(always)]
pub(super) fn widened<S: Simd>(half: u64x4<S>) -> u64x8<S> {
    half.combine(half)
}

#[inline(always)]
pub(super) fn narrowed<S: Simd>(whole: u64x8<S>) -> u64x4<S> {
    whole.split().0
}

/// Exchanges lanes and vectors.
#[inline(always)]
fn transpose<S: Simd>([a, b, c, d]: [u64x4<S>; 4]) -> [u64x4<S>; 4] {
    let (low_ac, high_ac) = a.interleave(c);
    let (low_bd, high_bd) = b.interleave(d);
    let (first, second) = low_ac.interleave(low_bd);
    let (third, fourth) = high_ac.interleave(high_bd);
    [first, second, third, fourth]
}
