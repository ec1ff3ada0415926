//! The next generation of one part of a block.

use std::hint::select_unpredictable;
use std::num::Wrapping;
use std::ops::RangeInclusive;

use fearless_simd::{Simd, prelude::*, u8x32};
use rayon::ThreadPool;
use rayon::prelude::*;

use super::blocks::Blocks;
use super::count::Count;
use super::rows::{RUN, combine, first_of};
use super::sums::Sums;
use crate::life::edges::Edges;
use crate::life::geometry::Rect;
use crate::life::kernel::{Cpu, without_avx512};
use crate::life::rule::{CountSet, RangedRule};

/// Everything that a step reads.
pub(super) struct Step<'a> {
    pub rule: &'static RangedRule,
    /// How to count, for each way up that the rule's cells have.
    pub plans: &'static [Sums],
    pub blocks: &'a Blocks,
    pub edges: Edges,
    pub cpu: Cpu,
    /// Whether this generation and the next are shown inverted.
    pub is_inverted_now: bool,
    pub is_inverted_next: bool,
}

/// Memory that one part after another uses.
#[derive(Default)]
struct Scratch<C> {
    window: Vec<u8>,
    weights: Vec<u8>,
    sums: [Vec<C>; 2],
    counts: [Vec<C>; 2],
}

/// A part's new states, row by row, and the rectangle around those that differ.
pub(super) struct Change {
    pub part: Rect,
    pub states: Vec<u8>,
    /// The rows may be longer than the part is wide.
    pub row_length: usize,
    pub bounds: Rect,
}

/// The length of the rows in which a part of so many columns is computed.
#[inline]
pub(super) fn row_length(rule: &RangedRule, columns: usize) -> usize {
    (columns + 2 * rule.reach() as usize).next_multiple_of(RUN)
}

/// The rectangle around the cells of a `part` that differ. The rows of both have `width` cells.
#[inline(always)]
fn changed_area<S: Simd>(simd: S, part: Rect, before: &[u8], after: &[u8], width: usize) -> Option<Rect> {
    let mut area: Option<Rect> = None;
    for left in (0..part.width() as usize).step_by(RUN) {
        // The last run may reach beyond the part.
        let own_columns = u32::MAX >> (left + RUN).saturating_sub(part.width() as usize);
        let mut columns = 0;
        let mut top = usize::MAX;
        let mut bottom = 0;
        for row in 0..part.height() as usize {
            let before = u8x32::from_slice(simd, &before[row * width + left..][..RUN]);
            let after = u8x32::from_slice(simd, &after[row * width + left..][..RUN]);
            let changed = before.simd_ne(after).to_bitmask() as u32 & own_columns;
            columns |= changed;
            top = top.min(select_unpredictable(changed == 0, usize::MAX, row));
            bottom = select_unpredictable(changed == 0, bottom, row);
        }
        if columns != 0 {
            let at = |x: u32, y: usize| part.min().offset(left as i64 + i64::from(x), y as i64);
            let more = Rect::spanning(at(columns.trailing_zeros(), top), at(columns.ilog2(), bottom));
            area = Some(area.map_or(more, |area| area.union(more)));
        }
    }
    area
}

const BORN: u8 = 1;
const SURVIVES: u8 = 2;
/// A count is compared with each range in turn up to this many, and beyond that is looked up.
const MOST_RANGES_IN_TURN: usize = 24;
/// So many rows are counted at once, as one run of cells that takes in the margins between them.
const ROWS_AT_ONCE: usize = 32;

impl Step<'_> {
    /// The changes in these parts.
    pub fn changes(&self, parts: &[Rect], pool: Option<&ThreadPool>) -> Vec<Change> {
        match self.possible().end().abs_diff(*self.possible().start()) {
            0..=0xFF => self.changes_counted_in::<Wrapping<u8>>(parts, pool),
            0x100..=0xFFFF => self.changes_counted_in::<Wrapping<u16>>(parts, pool),
            _ => self.changes_counted_in::<Wrapping<u32>>(parts, pool),
        }
    }

    /// The counts that there can be, which are the same either way up.
    fn possible(&self) -> &'static RangeInclusive<i32> {
        &self.plans[0].possible
    }

    fn changes_counted_in<C: Count>(&self, parts: &[Rect], pool: Option<&ThreadPool>) -> Vec<Change> {
        let next = |scratch: &mut Scratch<C>, part: &Rect| without_avx512!(self.cpu, simd => self.next(simd, *part, scratch));
        if let Some(pool) = pool {
            return pool.install(|| parts.par_iter().map_init(Scratch::default, next).flatten().collect());
        }
        let mut scratch = Scratch::default();
        parts.iter().filter_map(|part| next(&mut scratch, part)).collect()
    }

    #[inline(always)]
    fn next<C: Count>(&self, simd: impl Simd, part: Rect, scratch: &mut Scratch<C>) -> Option<Change> {
        let Scratch { window, weights, sums, counts } = scratch;
        let reach = self.rule.reach() as usize;
        let rows_above = self.plans.iter().fold(reach, |most, plan| most.max(plan.rows_above));
        let rows = part.height() as usize;
        let width = row_length(self.rule, part.width() as usize);
        // The last row's cells run on into one more.
        let window = first_of(window, width * (rows_above + rows + reach + 1));
        let window_corner = part.min().offset(-(reach as i64), -(rows_above as i64));
        self.blocks.gather(self.edges, window_corner, window, width);
        let weights = first_of(weights, window.len());
        self.weigh(window, weights);
        let plans = self.plans;
        for (plan, sums) in plans.iter().zip(&mut *sums) {
            plan.accumulate(simd, weights, width, sums);
        }

        let corner = rows_above * width + reach;
        let before = &window[corner..][..rows * width];
        let mut states = vec![0; rows * width];
        for (top, states) in (0..).step_by(ROWS_AT_ONCE).zip(states.chunks_mut(ROWS_AT_ONCE * width)) {
            let length = states.len();
            for ((plan, sums), counts) in plans.iter().zip(&*sums).zip(&mut *counts) {
                plan.count(sums, width, corner + top * width, first_of(counts, length));
            }
            let [counts, upside_down] = counts;
            if plans.len() > 1 {
                let corner = (part.min().x ^ part.min().y) & 1;
                let is_flipped =
                    |at: &usize| self.rule.is_upside_down(corner + (top + at / width + at % width) as i64);
                for at in (0..length).filter(is_flipped) {
                    counts[at] = upside_down[at];
                }
            }
            self.decide(&before[top * width..][..length], &counts[..length], states);
        }
        let bounds = changed_area(simd, part, before, &states, width)?;
        Some(Change { part, states, row_length: width, bounds })
    }

    /// Fills `weights` with what each cell adds to its neighbours' counts.
    #[inline(always)]
    fn weigh(&self, window: &[u8], weights: &mut [u8]) {
        if let Some(by_state) = &self.rule.state_weights {
            for (weight, &state) in weights.iter_mut().zip(window) {
                *weight = by_state[usize::from(state)];
            }
            return;
        }
        let alive = u8::from(!self.is_inverted_now);
        combine(weights, window, |_, state| (state == alive).into());
    }

    /// Fills `next`, which is blank, with the new states.
    #[inline(always)]
    fn decide(&self, states: &[u8], counts: &[impl Count], next: &mut [u8]) {
        flag(&self.rule.birth, self.possible(), BORN, counts, next);
        flag(&self.rule.survival, self.possible(), SURVIVES, counts, next);
        let now = u8::from(self.is_inverted_now);
        let then = u8::from(self.is_inverted_next);
        let last = (self.rule.states - 1) as u8;
        combine(
            next,
            states,
            #[inline(always)]
            |flags, shown| {
                let state = shown ^ now;
                let lives = (state == 0) & (flags & BORN != 0) | (state == 1) & (flags & SURVIVES != 0);
                let older = if (state == 0) | (state == last) { 0 } else { state.wrapping_add(1) };
                (if lives { 1 } else { older }) ^ then
            },
        );
    }
}

/// Sets `bit` in the flags of the cells whose counts are in `set`.
#[inline(always)]
fn flag<C: Count>(set: &CountSet, possible: &RangeInclusive<i32>, bit: u8, counts: &[C], flags: &mut [u8]) {
    let least = *possible.start();
    let most = *possible.end();
    if set.0.len() > MOST_RANGES_IN_TURN {
        for (flags, &count) in flags.iter_mut().zip(counts) {
            let unwrapped = least.wrapping_add_unsigned((count - C::wrapped(least)).unsigned());
            *flags |= bit * u8::from(set.contains(unwrapped));
        }
        return;
    }
    let ranges = set.0.iter().map(|range| (least.max(*range.start()), most.min(*range.end())));
    for (first, last) in ranges.filter(|(first, last)| first <= last) {
        let first = C::wrapped(first);
        let span = C::wrapped(last) - first;
        combine(flags, counts, |flags, count| flags | if count - first <= span { bit } else { 0 });
    }
}
