//! The 64x64 window, in memory and in vectors.

use fearless_simd::{Simd, prelude::*, u64x8};

use crate::life::tree::{MAX_PLANES, Plane};

/// A window's rows in the kernel's order: row Nl + v is lane l of vector v.
pub(in crate::life) type Rows<S, const N: usize = 8> = [u64x8<S>; N];

/// The heights, in vectors of eight rows, for which there is a kernel.
pub(super) const HEIGHTS: [usize; 4] = [3, 5, 6, 8];

/// Room for the planes of any rule and its notes, aligned to keep whole-vector loads and stores within cache lines.
#[repr(align(64))]
pub(in crate::life) struct Window(pub [Plane; MAX_PLANES + 1]);

impl Default for Window {
    fn default() -> Self {
        Self([[0; 64]; MAX_PLANES + 1])
    }
}

/// Which generations to compute.
#[derive(Clone, Copy)]
pub(in crate::life) struct Span {
    pub starts_odd: bool,
    pub generations: u32,
}

impl Span {
    /// 0 if the generation so many after the first is even, and 1 if it is odd.
    #[inline(always)]
    pub fn parity_after(self, generations: u32) -> usize {
        (generations as usize + usize::from(self.starts_odd)) % 2
    }
}

/// Exchanges lanes and vectors. Doing it twice changes nothing.
#[inline(always)]
fn transpose<S: Simd>(mut rows: Rows<S>) -> Rows<S> {
    for _ in 0..3 {
        let before = rows;
        for pair in 0..4 {
            (rows[2 * pair], rows[2 * pair + 1]) = before[pair].interleave(before[pair + 4]);
        }
    }
    rows
}

#[inline(always)]
pub(super) fn load<S: Simd, const N: usize>(simd: S, plane: &Plane) -> Rows<S, N> {
    let mut lanes = [u64x8::splat(simd, 0); 8];
    for (lane, rows) in lanes.iter_mut().enumerate() {
        *rows = u64x8::from_slice(simd, &plane[N * lane..][..8]);
    }
    let mut rows = [lanes[0]; N];
    rows.copy_from_slice(&transpose(lanes)[..N]);
    rows
}

#[inline(always)]
pub(super) fn store<S: Simd, const N: usize>(rows: Rows<S, N>, plane: &mut Plane) {
    let mut all = [rows[0]; 8];
    all[..N].copy_from_slice(&rows);
    // Each lane's spare words are overwritten by the next.
    for (lane, rows) in transpose(all).iter().enumerate() {
        rows.store_slice(&mut plane[N * lane..][..8]);
    }
}

/// Switches a plane in memory between row order and the kernel's order.
#[inline(always)]
pub(super) fn reorder<S: Simd>(simd: S, plane: &mut Plane) {
    for (vector, words) in load::<S, 8>(simd, plane).iter().zip(plane.chunks_exact_mut(8)) {
        vector.store_slice(words);
    }
}
