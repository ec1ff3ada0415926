//! One generation of a whole window, as logic on vectors of rows.

use fearless_simd::{Simd, prelude::*, u64x8};

use super::lanes::{Lanes, Short, SmallWindow, narrowed, widened};
use super::row_pairs::{Sums, next_row, next_two_rows};
use super::ternary::{has_ternary, ternary};
use super::window::Rows;
use crate::life::rule::Counts;

type RowSums<S> = Sums<u64x8<S>>;

/// A loop over the vectors of a window. It is written out, since only then do they stay in registers.
macro_rules! for_each_vector {
    ($index:ident < $count:expr => $body:block) => {
        for_each_vector!($index < $count => $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($index:ident < $count:expr => $body:block, $($number:literal)*) => {$(
        if const { $number < $count } {
            let $index: usize = $number % $count;
            $body
        }
    )*};
}
pub(super) use for_each_vector;

pub(in crate::life) trait Circuit {
    /// Whether it is quicker when all that it needs at a time stays in registers. The others read memory anyway.
    const PREFERS_NARROW: bool = false;

    /// Replaces the live cells by those of the next generation.
    fn advance<S: Simd, L: Lanes, const N: usize>(&self, simd: S, alive: &mut Rows<S, N>);

    /// The next generation of a small window, in which one more cell on every side is spoilt.
    #[inline(always)]
    fn next_of_small<S: Simd>(&self, simd: S, mut window: SmallWindow<S>) -> SmallWindow<S> {
        let mut rows = [u64x8::splat(simd, 0); 4];
        for_each_vector!(index < 4 => { rows[index] = widened(window[index].bitcast()); });
        self.advance::<S, Short, 4>(simd, &mut rows);
        for_each_vector!(index < 4 => { window[index] = narrowed(rows[index]).bitcast(); });
        window
    }
}

#[inline(always)]
fn select<S: Simd>(choice: u64x8<S>, yes: u64x8<S>, no: u64x8<S>) -> u64x8<S> {
    if let Some(selected) = ternary::<0xCA, S>(choice, yes, no) {
        selected
    } else {
        no ^ (choice & (yes ^ no))
    }
}

/// `base`, changed by `difference` where `choice` is set.
#[inline(always)]
fn flip<S: Simd>(base: u64x8<S>, choice: u64x8<S>, difference: u64x8<S>) -> u64x8<S> {
    if let Some(flipped) = ternary::<0x78, S>(base, choice, difference) {
        flipped
    } else {
        base ^ (choice & difference)
    }
}

#[inline(always)]
fn add<S: Simd>(a: u64x8<S>, b: u64x8<S>, c: u64x8<S>) -> RowSums<S> {
    if let Some(odd) = ternary::<0x96, S>(a, b, c)
        && let Some(majority) = ternary::<0xE8, S>(a, b, c)
    {
        return Sums { ones: odd, twos: majority };
    }
    Sums { ones: a ^ b ^ c, twos: select(a ^ b, c, a) }
}

/// The live cells of each 3x3 block, the centre included: `one + 2 * (two_a + two_b) + 4 * four`.
struct Total<S: Simd> {
    one: u64x8<S>,
    two_a: u64x8<S>,
    two_b: u64x8<S>,
    four: u64x8<S>,
}

/// A rule that depends only on a cell and the total of its block.
trait Totalistic {
    fn decide<S: Simd>(&self, simd: S, alive: u64x8<S>, total: Total<S>) -> u64x8<S>;
}

#[inline(always)]
fn advance_by_totals<S: Simd, L: Lanes, const N: usize>(
    rule: &impl Totalistic,
    simd: S,
    alive: &mut Rows<S, N>,
) {
    // Each row's sums of three serve the rows above and below it too.
    let first = sums_of_three(alive[0]);
    let last = sums_of_three(alive[N - 1]);
    // The sums of the rows above, at and below a vector, which move along by one before each use.
    let mut sums = [last, sums_above_first::<S, L>(last), first];
    for_each_vector!(index < N => {
        sums = [sums[1], sums[2], sums_at::<S, L, N>(index + 1, alive, [first, last])];
        let [above, middle, below] = sums;
        let ones = add(above.ones, below.ones, middle.ones);
        let twos = add(above.twos, below.twos, middle.twos);
        let total = Total { one: ones.ones, two_a: ones.twos, two_b: twos.ones, four: twos.twos };
        alive[index] = rule.decide(simd, alive[index], total);
    });
}

/// The sums of three of a vector that has not been advanced yet, or of the rows below the last.
#[inline(always)]
fn sums_at<S: Simd, L: Lanes, const N: usize>(
    index: usize,
    alive: &Rows<S, N>,
    [first, last]: [RowSums<S>; 2],
) -> RowSums<S> {
    match N - index {
        0 => Sums { ones: L::below_last(first.ones), twos: L::below_last(first.twos) },
        1 => last,
        _ => sums_of_three(alive[index % N]),
    }
}

#[inline(always)]
fn sums_above_first<S: Simd, L: Lanes>(last: RowSums<S>) -> RowSums<S> {
    Sums { ones: L::above_first(last.ones), twos: L::above_first(last.twos) }
}

/// Each cell with the two beside it.
#[inline(always)]
fn sums_of_three<S: Simd>(row: u64x8<S>) -> RowSums<S> {
    add(row << 1, row >> 1, row)
}

/// B3/S23: a cell is alive next if its block totals 3, or totals 4 and it is alive.
pub(super) struct Life;

impl Life {
    /// What the gates below compute. They are fixed, so this must not be derived from `conway`.
    pub const COUNTS: Counts = Counts { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };
}

impl Circuit for Life {
    const PREFERS_NARROW: bool = true;

    #[inline(always)]
    fn advance<S: Simd, L: Lanes, const N: usize>(&self, simd: S, alive: &mut Rows<S, N>) {
        if has_ternary(simd) {
            return advance_by_totals::<S, L, N>(self, simd, alive);
        }
        let first = sums_of_three(alive[0]);
        let last = sums_of_three(alive[N - 1]);
        let ends = [first, last];
        let mut above = sums_above_first::<S, L>(last);
        let mut upper = first;
        for_each_vector!(pair < N / 2 => {
            let index = 2 * pair;
            let lower = sums_at::<S, L, N>(index + 1, alive, ends);
            let below = sums_at::<S, L, N>(index + 2, alive, ends);
            let rows = [alive[index], alive[index + 1]];
            [alive[index], alive[index + 1]] = next_two_rows(rows, [above, upper, lower, below]);
            above = lower;
            upper = below;
        });
        if N % 2 == 1 {
            alive[N - 1] = next_row(alive[N - 1], [above, upper], sums_at::<S, L, N>(N, alive, ends));
        }
    }
}

impl Totalistic for Life {
    #[inline(always)]
    fn decide<S: Simd>(&self, _: S, alive: u64x8<S>, total: Total<S>) -> u64x8<S> {
        let Total { one, two_a, two_b, four } = total;
        // An exhaustive search of three-gate circuits found this one.
        if let Some(just_one) = ternary::<0x16, S>(four, two_a, one)
            && let Some(three_or_four) = ternary::<0x61, S>(just_one, four, two_b)
        {
            return three_or_four & (alive | one);
        }
        let one_pair = (two_a ^ two_b) & !four;
        let two_pairs = !(two_a ^ two_b) & (two_a ^ four);
        select(one, one_pair, two_pairs & alive)
    }
}

/// A dead cell with one or two live neighbours is born, and no cell survives.
pub(super) struct OneOrTwo;

impl OneOrTwo {
    #[inline(always)]
    pub fn advance<S: Simd, L: Lanes, const N: usize>(&self, simd: S, alive: &mut Rows<S, N>) {
        advance_by_totals::<S, L, N>(self, simd, alive);
    }
}

impl Totalistic for OneOrTwo {
    #[inline(always)]
    fn decide<S: Simd>(
        &self,
        _: S,
        alive: u64x8<S>,
        Total { one, two_a, two_b, four }: Total<S>,
    ) -> u64x8<S> {
        (one ^ (two_a | two_b)) & !(alive | four | two_a & two_b)
    }
}

/// Any Life-like rule: for each total, bit 0 says whether a dead centre is born and bit 1 whether a live one survives.
#[derive(Clone)]
pub(super) struct ByTotal(pub [u8; 10]);

impl ByTotal {
    pub fn new(counts: Counts) -> Self {
        let bit = |set: u16, total: usize| (set >> total & 1) as u8;
        Self(std::array::from_fn(|total| bit(counts.birth, total) | bit(counts.survival << 1, total) << 1))
    }
}

impl Circuit for ByTotal {
    #[inline(always)]
    fn advance<S: Simd, L: Lanes, const N: usize>(&self, simd: S, alive: &mut Rows<S, N>) {
        advance_by_totals::<S, L, N>(self, simd, alive);
    }
}

impl Totalistic for ByTotal {
    #[inline(always)]
    fn decide<S: Simd>(&self, simd: S, alive: u64x8<S>, total: Total<S>) -> u64x8<S> {
        let Total { one, two_a, two_b, four } = total;
        // Fetching each total's outcome from memory leaves the logic units, which are the bottleneck, for the rest.
        let outcomes = [u64x8::splat(simd, 0), !alive, alive, u64x8::splat(simd, u64::MAX)];
        // Entry n is for the totals 2n and 2n + 1. The last two terms say how 3 pairs differ from 1, and 4 from 0.
        let pairs = self.0.as_chunks().0;
        let differ =
            |[even, odd]: [u8; 2], [other_even, other_odd]: [u8; 2]| [even ^ other_even, odd ^ other_odd];
        let terms = [pairs[0], pairs[1], pairs[2], differ(pairs[3], pairs[1]), differ(pairs[4], pairs[0])];
        let mut by_pairs = [alive; 5];
        for (outcome, [even, odd]) in by_pairs.iter_mut().zip(terms) {
            *outcome = flip(outcomes[usize::from(even & 3)], one, outcomes[usize::from((even ^ odd) & 3)]);
        }
        let odd_pairs = flip(by_pairs[1], four, by_pairs[3]);
        let even_pairs = select(two_a ^ four, by_pairs[2], flip(by_pairs[0], four, by_pairs[4]));
        select(two_a ^ two_b, odd_pairs, even_pairs)
    }
}
