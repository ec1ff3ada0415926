//! Takes a window of one plane through several generations.

use fearless_simd::{Simd, prelude::*, u32x8, u64x8};

use super::circuits::Circuit;
use super::lanes::{Narrow, SmallCells, Wide};
use super::window::{HEIGHTS, Rows, Span, load, store};
use crate::life::tree::Plane;

#[inline(always)]
pub(super) fn evolve_strips<S: Simd, C: Circuit>(
    simd: S,
    circuits: &[C; 2],
    window: &mut Plane,
    strips: usize,
    span: Span,
) {
    if strips <= HEIGHTS[0] {
        evolve_rows::<S, C, { HEIGHTS[0] }, { 2 * HEIGHTS[0] }>(simd, circuits, window, span);
    } else if strips <= HEIGHTS[1] {
        evolve_rows::<S, C, { HEIGHTS[1] }, { 2 * HEIGHTS[1] }>(simd, circuits, window, span);
    } else if strips <= HEIGHTS[2] {
        evolve_rows::<S, C, { HEIGHTS[2] }, { 2 * HEIGHTS[2] }>(simd, circuits, window, span);
    } else {
        evolve_rows::<S, C, { HEIGHTS[3] }, { 2 * HEIGHTS[3] }>(simd, circuits, window, span);
    }
}

/// The rows fill so many `WIDE` vectors, or so many `NARROW` ones.
#[inline(always)]
fn evolve_rows<S: Simd, C: Circuit, const WIDE: usize, const NARROW: usize>(
    simd: S,
    circuits: &[C; 2],
    window: &mut Plane,
    span: Span,
) {
    if const { S::u64s::LEN == 8 || !C::PREFERS_NARROW } {
        let mut alive = load(simd, window);
        for generation in 0..span.generations {
            circuits[span.parity_after(generation)].advance::<S, Wide, WIDE>(simd, &mut alive);
        }
        store(alive, window);
    } else {
        let mut alive = Narrow::load(simd, window);
        for generation in 0..span.generations {
            circuits[span.parity_after(generation)].advance::<S, Narrow, NARROW>(simd, &mut alive);
        }
        Narrow::store(alive, window);
    }
}

#[inline(always)]
pub(super) fn evolve_small<S: Simd>(
    simd: S,
    circuits: &[impl Circuit; 2],
    windows: &mut [SmallCells],
    span: Span,
) {
    for cells in windows {
        let mut window = [u32x8::splat(simd, 0); 4];
        for (rows, cells) in window.iter_mut().zip(&*cells) {
            *rows = u32x8::from_slice(simd, cells);
        }
        for generation in 0..span.generations {
            window = circuits[span.parity_after(generation)].next_of_small(simd, window);
        }
        for (rows, cells) in window.iter().zip(cells) {
            rows.store_slice(cells);
        }
    }
}

#[inline(always)]
pub(super) fn envelope<S: Simd>(simd: S, circuit: &impl Circuit, window: &Plane, generations: u32) -> Plane {
    let mut alive: Rows<S> = load(simd, window);
    let mut ever = alive;
    let first_rows = u64x8::from_slice(simd, &[0, 8, 16, 24, 32, 40, 48, 56]);
    for spoilt in 1..=u64::from(generations) {
        circuit.advance::<S, Wide, 8>(simd, &mut alive);
        let columns = u64::MAX >> (2 * spoilt) << spoilt;
        for (vector, ever) in (0..).zip(&mut ever) {
            // A row that is spoilt makes one of the differences negative.
            let rows = first_rows + vector;
            let is_spoilt = ((rows - spoilt) | (u64x8::splat(simd, 63 - spoilt) - rows)) >> 63;
            *ever |= alive[vector as usize] & columns & (is_spoilt - 1);
        }
    }
    let mut plane = [0; 64];
    store(ever, &mut plane);
    plane
}
