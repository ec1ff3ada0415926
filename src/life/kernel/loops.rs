//! Life-like rules as plain loops over words, for CPUs with the first AVX-512.
//!
//! The SIMD library gives those CPUs only vectors of half their width. The compiler turns these loops into whole
//! ones, which takes half the time. The words are in the kernel's order, so the rows above and below are 8 away.

use fearless_simd::{Simd, prelude::*, u64x8};

use super::circuits::{ByTotal, Life};
use super::row_pairs::Sums;
use super::window::{HEIGHTS, Rows, Span, load, store};
use crate::life::tree::Plane;

/// A window's words, with room for one more vector at each end.
#[repr(align(64))]
struct Words([u64; 80]);

/// A rule for 64 cells at once.
pub(super) trait WordRule {
    /// Each block's live cells are `one + 2 * (two_a + two_b) + 4 * four`.
    fn next(&self, alive: u64, total: [u64; 4]) -> u64;
}

#[inline(always)]
fn select(choice: u64, yes: u64, no: u64) -> u64 {
    no ^ (choice & (yes ^ no))
}

#[inline(always)]
fn add(a: u64, b: u64, c: u64) -> Sums<u64> {
    Sums { ones: a ^ b ^ c, twos: select(a ^ b, c, a) }
}

impl WordRule for Life {
    #[inline(always)]
    fn next(&self, alive: u64, [one, two_a, two_b, four]: [u64; 4]) -> u64 {
        select(one, (two_a ^ two_b) & !four, !(two_a ^ two_b) & (two_a ^ four) & alive)
    }
}

impl WordRule for ByTotal {
    #[inline(always)]
    fn next(&self, alive: u64, [one, two_a, two_b, four]: [u64; 4]) -> u64 {
        let mask = |total: usize, bit: u8| u64::from(self.0[total] >> bit & 1).wrapping_neg();
        let outcome = |total| select(alive, mask(total, 1), mask(total, 0));
        let with_pairs = |pairs: usize| select(one, outcome(2 * pairs + 1), outcome(2 * pairs));
        let even_pairs = select(two_a ^ four, with_pairs(2), select(four, with_pairs(4), with_pairs(0)));
        select(two_a ^ two_b, select(four, with_pairs(3), with_pairs(1)), even_pairs)
    }
}

/// Like [`Kernel::evolve_top`](super::Kernel::evolve_top).
#[inline(always)]
pub(super) fn evolve_strips<S: Simd>(
    simd: S,
    rules: &[impl WordRule; 2],
    window: &mut Plane,
    strips: usize,
    span: Span,
) {
    if strips <= HEIGHTS[0] {
        evolve_rows::<S, { HEIGHTS[0] }>(simd, rules, window, span);
    } else if strips <= HEIGHTS[1] {
        evolve_rows::<S, { HEIGHTS[1] }>(simd, rules, window, span);
    } else if strips <= HEIGHTS[2] {
        evolve_rows::<S, { HEIGHTS[2] }>(simd, rules, window, span);
    } else {
        evolve_rows::<S, { HEIGHTS[3] }>(simd, rules, window, span);
    }
}

#[inline(always)]
fn evolve_rows<S: Simd, const N: usize>(simd: S, rules: &[impl WordRule; 2], window: &mut Plane, span: Span) {
    let mut rows: Rows<S, N> = load(simd, window);
    let end = 8 * N;
    let mut words = [Words([0; 80]), Words([0; 80]), Words([0; 80])];
    let [Words(alive), Words(ones), Words(twos)] = &mut words;
    for (vector, words) in rows.iter().zip(alive.chunks_exact_mut(8)) {
        vector.store_slice(words);
    }
    for generation in 0..span.generations {
        let rule = &rules[span.parity_after(generation)];
        for index in 0..end {
            let sums = add(alive[index] << 1, alive[index] >> 1, alive[index]);
            ones[index + 8] = sums.ones;
            twos[index + 8] = sums.twos;
        }
        // The rows above the first vector are in the last, a lane along, and those below the last are in the first.
        for lane in 0..8 {
            ones[lane] = ones[end + (lane + 7) % 8];
            twos[lane] = twos[end + (lane + 7) % 8];
            ones[end + 8 + lane] = ones[8 + (lane + 1) % 8];
            twos[end + 8 + lane] = twos[8 + (lane + 1) % 8];
        }
        for index in 0..end {
            let of_ones = add(ones[index], ones[index + 16], ones[index + 8]);
            let of_twos = add(twos[index], twos[index + 16], twos[index + 8]);
            alive[index] = rule.next(alive[index], [of_ones.ones, of_ones.twos, of_twos.ones, of_twos.twos]);
        }
    }
    for (vector, words) in rows.iter_mut().zip(alive.chunks_exact(8)) {
        *vector = u64x8::from_slice(simd, words);
    }
    store(rows, window);
}
