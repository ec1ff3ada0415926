//! B3/S23 for CPUs whose logic has two inputs. Two rows share the work on the two rows of cells that both of them see.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A vector of cells.
pub(super) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<T: Copy + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T> + Not<Output = T>> Bits for T {}

/// For each cell of a vector, a sum of three bits: `ones + 2 * twos`.
#[derive(Clone, Copy)]
pub(super) struct Sums<B> {
    pub ones: B,
    pub twos: B,
}

/// The next generation of two rows of cells, from the sums of three cells side by side in the four rows around them.
#[inline(always)]
pub(super) fn next_two_rows<B: Bits>(alive: [B; 2], [above, upper, lower, below]: [Sums<B>; 4]) -> [B; 2] {
    [next_row(alive[0], [upper, lower], above), next_row(alive[1], [upper, lower], below)]
}

/// A cell is alive next if its block totals 3, or totals 4 and it is alive. Its own row must be one of the `pair`.
///
/// A random search of circuits found this one. It has ten gates, and four more that depend only on the pair.
#[inline(always)]
pub(super) fn next_row<B: Bits>(alive: B, pair: [Sums<B>; 2], third: Sums<B>) -> B {
    let [a, b] = pair;
    let ones_differ = a.ones ^ b.ones;
    let twos_differ = a.twos ^ b.twos;
    let ones_are_mixed = ones_differ | (third.ones ^ b.ones);
    let is_in_range = (a.twos & b.twos) ^ (ones_are_mixed | (twos_differ ^ b.ones));
    is_in_range & (alive | (third.ones ^ ones_differ)) & !(ones_are_mixed ^ (twos_differ ^ third.twos))
}
