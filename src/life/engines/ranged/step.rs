//! The next generation of one part of a block.

use std::num::Wrapping;
use std::ops::RangeInclusive;

use rayon::ThreadPool;
use rayon::prelude::*;

use super::blocks::Blocks;
use super::count::Count;
use super::sums::{PADDING, Sums};
use crate::life::edges::Edges;
use crate::life::geometry::Rect;
use crate::life::kernel::{Cpu, with_simd};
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
    verdicts: Vec<u8>,
}

/// A part's new states, row by row, and the rectangle around those that differ.
pub(super) struct Change {
    pub part: Rect,
    pub states: Vec<u8>,
    pub bounds: Rect,
}

/// Where the cells of a part have changed.
struct ChangedCells {
    /// A byte for each column, which is not 0 if that has changed.
    columns: Vec<u64>,
    rows: Option<RangeInclusive<usize>>,
}

impl ChangedCells {
    #[inline(always)]
    fn new(columns: usize) -> Self {
        Self { columns: vec![0; columns.div_ceil(8)], rows: None }
    }

    /// The rows must come in order.
    #[inline(always)]
    fn note_row(&mut self, row: usize, before: &[u8], after: &[u8]) {
        let mut any = 0;
        let eights = after.as_chunks().0.iter().zip(before.as_chunks().0);
        for (seen, (after, before)) in self.columns.iter_mut().zip(eights) {
            let changed = u64::from_le_bytes(*after) ^ u64::from_le_bytes(*before);
            *seen |= changed;
            any |= changed;
        }
        if any != 0 {
            let first = self.rows.as_ref().map_or(row, |rows| *rows.start());
            self.rows = Some(first..=row);
        }
    }

    #[inline(always)]
    fn bounds_in(&self, part: Rect) -> Option<Rect> {
        let rows = self.rows.as_ref()?;
        // The last eight columns may reach beyond the part.
        let columns = 0..part.width() as usize;
        let has_changed = |&column: &usize| self.columns[column / 8].to_le_bytes()[column % 8] != 0;
        let left = columns.clone().find(has_changed)?;
        let right = columns.clone().rfind(has_changed)?;
        let at = |x: usize, y: usize| part.min().offset(x as i64, y as i64);
        Some(Rect::spanning(at(left, *rows.start()), at(right, *rows.end())))
    }
}

const BORN: u8 = 1;
const SURVIVES: u8 = 2;
/// A count is compared with each range in turn up to this many, and beyond that is looked up.
const MOST_RANGES_IN_TURN: usize = 24;
/// So many rows are counted at once, as one run of cells that takes in the margins between them.
const ROWS_AT_ONCE: usize = 16;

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
        let next =
            |scratch: &mut Scratch<C>, part: &Rect| with_simd!(self.cpu, _ => self.next(*part, scratch));
        if let Some(pool) = pool {
            return pool.install(|| parts.par_iter().map_init(Scratch::default, next).flatten().collect());
        }
        let mut scratch = Scratch::default();
        parts.iter().filter_map(|part| next(&mut scratch, part)).collect()
    }

    #[inline(always)]
    fn next<C: Count>(&self, part: Rect, scratch: &mut Scratch<C>) -> Option<Change> {
        let Scratch { window, weights, sums, counts, verdicts } = scratch;
        let margin = (self.rule.reach() + PADDING) as usize;
        let columns = part.width() as usize;
        let rows = part.height() as usize;
        let width = (columns.next_multiple_of(8) + 2 * margin).next_multiple_of(32);
        window.resize(width * (rows + 2 * margin), 0);
        let window_corner = part.min().offset(-(margin as i64), -(margin as i64));
        self.blocks.gather(self.edges, window_corner, window, width);
        self.weigh(window, weights);
        let plans = self.plans;
        for (plan, sums) in plans.iter().zip(&mut *sums) {
            plan.accumulate(weights, width, sums);
        }

        let mut states = Vec::with_capacity(columns * rows);
        let mut changed = ChangedCells::new(columns);
        for top in (0..rows).step_by(ROWS_AT_ONCE) {
            let first = (top + margin) * width + margin;
            let height = (rows - top).min(ROWS_AT_ONCE);
            let length = (height - 1) * width + columns.next_multiple_of(8);
            for ((plan, sums), counts) in plans.iter().zip(&*sums).zip(&mut *counts) {
                counts.resize(length, C::default());
                plan.count(sums, width, first, counts);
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
            self.decide(&window[first..][..length], counts, verdicts);
            let row_pairs = verdicts.chunks(width).zip(window[first..].chunks(width));
            for (row, (after, before)) in (top..).zip(row_pairs) {
                changed.note_row(row, before, after);
                states.extend_from_slice(&after[..columns]);
            }
        }
        Some(Change { part, states, bounds: changed.bounds_in(part)? })
    }

    /// Fills `weights` with what each cell adds to its neighbours' counts.
    #[inline(always)]
    fn weigh(&self, window: &[u8], weights: &mut Vec<u8>) {
        weights.resize(window.len(), 0);
        if let Some(by_state) = &self.rule.state_weights {
            for (weight, &state) in weights.iter_mut().zip(window) {
                *weight = by_state[usize::from(state)];
            }
            return;
        }
        let alive = u8::from(!self.is_inverted_now);
        for (weight, &state) in weights.iter_mut().zip(window) {
            *weight = (state == alive).into();
        }
    }

    /// Fills `next` with the new states.
    #[inline(always)]
    fn decide(&self, states: &[u8], counts: &[impl Count], next: &mut Vec<u8>) {
        next.clear();
        next.resize(counts.len(), 0);
        flag(&self.rule.birth, self.possible(), BORN, counts, next);
        flag(&self.rule.survival, self.possible(), SURVIVES, counts, next);
        let now = u8::from(self.is_inverted_now);
        let then = u8::from(self.is_inverted_next);
        let last = (self.rule.states - 1) as u8;
        for (next, &shown) in next.iter_mut().zip(states) {
            let state = shown ^ now;
            let lives = (state == 0) & (*next & BORN != 0) | (state == 1) & (*next & SURVIVES != 0);
            let older = if (state == 0) | (state == last) { 0 } else { state.wrapping_add(1) };
            *next = (if lives { 1 } else { older }) ^ then;
        }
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
        for (flags, &count) in flags.iter_mut().zip(counts) {
            *flags |= if count - first <= span { bit } else { 0 };
        }
    }
}
