//! Counts every cell's neighbours with running sums.
//!
//! Summing the cells along a direction, and taking differences of the neighbourhood's weights along it, leaves each
//! count as it was. With the right directions nearly all the weights cancel: a square leaves its four corners, and a
//! circle its outline. So the cost of a cell is constant for shapes with straight sides, and otherwise follows the range.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{Mutex, OnceLock, PoisonError};

use fearless_simd::{Simd, prelude::*, u8x32};

use super::count::Count;
use super::rows::{RUN, combine, first_of};
use crate::life::rule::RangedRule;

type Direction = (i64, i64);

/// Lists of directions, each of which suits some shape. `(1, 0)` is slow unless it is the first of its list.
const CHOICES: [&[Direction]; 10] = [
    &[],
    &[(1, 0)],
    &[(1, 0), (0, 1)],
    &[(1, 1), (-1, 1)],
    &[(2, 0), (0, 2)],
    &[(1, 0), (0, 1), (1, 1)],
    &[(1, 0), (1, 1), (-1, 1)],
    &[(1, 0), (0, 1), (1, 1), (-1, 1)],
    &[(1, 0), (0, 1), (1, 0), (0, 1)],
    &[(1, 0), (0, 1), (0, 1), (1, 0), (1, 1)],
];

/// The most that the directions of any choice add to the reach.
const PADDING: i64 = 3;

/// The sums of each rule that has been run, by the rule's address. Like the rules, they stay until the program ends.
static KNOWN: Mutex<BTreeMap<usize, &'static OnceLock<Vec<Sums>>>> = Mutex::new(BTreeMap::new());

pub(super) struct Sums {
    /// Whether the cells are summed along each row as they are read.
    starts_along_rows: bool,
    /// The other directions.
    directions: &'static [Direction],
    /// A count is the total of these weights times the sums at these offsets.
    terms: Vec<(Direction, i32)>,
    /// How many rows above a cell its terms lie in. One beyond the start of its row lies in the row before.
    pub(super) rows_above: usize,
    /// Every count lies in this range.
    pub(super) possible: RangeInclusive<i32>,
}

impl Sums {
    /// One for each way up that the rule's cells have.
    pub fn for_rule(rule: &'static RangedRule) -> &'static [Self] {
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let sums = *known.entry(std::ptr::from_ref(rule).addr()).or_insert_with(|| Box::leak(Box::default()));
        // Finding the cheapest sums can be slow, and other rules need not wait for it.
        drop(known);
        sums.get_or_init(|| {
            let mut ways = vec![Self::cheapest(rule, false)];
            if rule.is_upside_down(1) {
                ways.push(Self::cheapest(rule, true));
            }
            ways
        })
    }

    fn cheapest(rule: &RangedRule, is_upside_down: bool) -> Self {
        let margin = rule.reach() + PADDING;
        let side = 2 * margin + 1;
        let offset = |index: i64| (index % side - margin, index / side - margin);
        let weights: Vec<i32> =
            (0..side * side).map(offset).map(|(dx, dy)| rule.weight(dx, dy, is_upside_down)).collect();
        let heaviest = rule.state_weights.iter().flatten().copied().max().map_or(1, i32::from);
        // The count when only the neighbours whose weights have this sign are alive.
        let total = |sign: i32| {
            weights.iter().filter(|weight| weight.signum() == sign).sum::<i32>().saturating_mul(heaviest)
        };
        let possible = total(-1)..=total(1);
        let plan = |directions: &'static [Direction]| {
            let mut weights = weights.clone();
            for ahead in directions.iter().map(|(dx, dy)| (dy * side + dx) as usize) {
                for index in 0..weights.len() - ahead {
                    weights[index] -= weights[index + ahead];
                }
            }
            let nonzero = (0..).zip(weights).filter(|&(_, weight)| weight != 0);
            let terms: Vec<_> = nonzero.map(|(index, weight)| (offset(index), weight)).collect();
            let highest = terms.first().map_or(0, |&((_, dy), _)| dy.min(0));
            let rest = directions.strip_prefix(&[(1, 0)]);
            Self {
                starts_along_rows: rest.is_some(),
                directions: rest.unwrap_or(directions),
                terms,
                rows_above: highest.unsigned_abs() as usize + 1,
                possible: possible.clone(),
            }
        };
        // A sum along a row waits for the one before it, so it costs as much as many terms.
        let cost = |sums: &Self| {
            let of_direction = |&(_, dy): &Direction| if dy == 0 { 24 } else { 2 };
            sums.terms.len() + sums.directions.iter().map(of_direction).sum::<usize>()
        };
        CHOICES.into_iter().map(plan).min_by_key(cost).unwrap_or_else(|| plan(&[]))
    }

    /// Fills `sums` from rows of `width` weights, each at most 15. The width is a multiple of [`RUN`].
    ///
    /// Rows run on into each other. That changes the sums, but not their differences.
    #[inline(always)]
    pub(super) fn accumulate<C: Count>(
        &self,
        simd: impl Simd,
        weights: &[u8],
        width: usize,
        sums: &mut Vec<C>,
    ) {
        let sums = first_of(sums, weights.len());
        if self.starts_along_rows {
            sum_along_rows(simd, weights, sums);
        } else {
            for (sum, &weight) in sums.iter_mut().zip(weights) {
                *sum = C::wrapped(weight.into());
            }
        }
        for &(dx, dy) in self.directions {
            add_earlier(sums, (dy * width as i64 + dx) as usize);
        }
    }

    /// The counts of the consecutive cells from index `first` on. Their number is a multiple of [`RUN`].
    #[inline(always)]
    pub(super) fn count<C: Count>(&self, sums: &[C], width: usize, first: usize, counts: &mut [C]) {
        counts.fill(C::default());
        for &((dx, dy), weight) in &self.terms {
            let start = (first as i64 + dy * width as i64 + dx) as usize;
            let sums = &sums[start..start + counts.len()];
            match weight {
                1 => combine(counts, sums, |count, sum| count + sum),
                -1 => combine(counts, sums, |count, sum| count - sum),
                _ => combine(counts, sums, |count, sum| count + sum * C::wrapped(weight)),
            }
        }
    }
}

/// Adds to each sum, in order, the one that is so far `back`.
#[inline(always)]
fn add_earlier<C: Count>(sums: &mut [C], back: usize) {
    let mut start = back;
    while back >= RUN && start + RUN <= sums.len() {
        let (done, rest) = sums.split_at_mut(start);
        combine(&mut rest[..RUN], &done[start - back..][..RUN], |sum, earlier| sum + earlier);
        start += RUN;
    }
    for index in start..sums.len() {
        sums[index] = sums[index] + sums[index - back];
    }
}

#[inline(always)]
fn sum_along_rows<S: Simd, C: Count>(simd: S, weights: &[u8], sums: &mut [C]) {
    let zero = u8x32::splat(simd, 0);
    let mut before = C::default();
    for (sums, weights) in sums.as_chunks_mut::<RUN>().0.iter_mut().zip(weights.as_chunks::<RUN>().0) {
        // The running sums of each sixteen weights, which fit in a byte.
        let mut running = u8x32::from_slice(simd, weights);
        running += zero.slide_within_blocks::<15>(running);
        running += zero.slide_within_blocks::<14>(running);
        running += zero.slide_within_blocks::<12>(running);
        running += zero.slide_within_blocks::<8>(running);
        let halves = running.as_chunks::<16>().0.iter().zip(weights.as_chunks::<16>().0);
        for (sums, (running, weights)) in sums.as_chunks_mut::<16>().0.iter_mut().zip(halves) {
            for (sum, &running) in sums.iter_mut().zip(running) {
                *sum = before + C::wrapped(running.into());
            }
            // The last sum is the same, but the next sixteen would have to wait for it.
            before = before + C::wrapped(weights.iter().sum::<u8>().into());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_terms_of_a_named_shape_never_grow_with_the_square_of_the_range() {
        let terms = |range: usize, letter: char| {
            let rule: crate::life::rule::Rule = format!("R{range},C2,S1,B1,N{letter}").parse().unwrap();
            Sums::for_rule(rule.ranged().unwrap())[0].terms.len()
        };
        for letter in "MNBD+X*#HA3LG".chars() {
            assert!(terms(50, letter) <= 64, "{letter}: {}", terms(50, letter));
        }
        for letter in "C2".chars() {
            assert!(terms(100, letter) <= 5 * 100, "{letter}");
        }
    }
}
