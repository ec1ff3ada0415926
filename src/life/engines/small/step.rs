//! Takes windows of the field four generations on.

use fearless_simd::{Simd, prelude::*, u32x8};

use super::awake::Awake;
use super::layout::{BANDS, COLUMNS, LEFT_COLUMNS, RIGHT_COLUMNS, STRIP_WIDTH, STRIPS, Strip};
use crate::life::kernel::{Circuit, SmallWindow};

/// The generations in a step.
pub(super) const STEP: u128 = 4;

/// A window's strip and its first band. It computes the six bands after that.
pub(super) type WindowPlace = (u8, u8);

#[inline(always)]
pub(super) fn step<S: Simd>(
    simd: S,
    circuits: &[impl Circuit; 2],
    windows: &[WindowPlace],
    now: &[Strip; STRIPS],
    next: &mut [Strip; STRIPS],
    awake: &mut Awake,
) {
    let own_bands = u32x8::from_slice(simd, &[0, 1, 1, 1, 1, 1, 1, 0]).simd_ne(0);
    for &(strip, band) in windows {
        // These limits change no value, but let the compiler leave out the bounds checks.
        let strip = (usize::from(strip).wrapping_sub(1) % STRIPS).min(STRIPS - 3) + 1;
        let band = usize::from(band) % BANDS;
        let mut window: SmallWindow<S> = [u32x8::splat(simd, 0); 4];
        for (row, cells) in window.iter_mut().enumerate() {
            let left = u32x8::from_slice(simd, &now[strip - 1][row][band..band + 8]);
            let own = u32x8::from_slice(simd, &now[strip][row][band..band + 8]);
            let right = u32x8::from_slice(simd, &now[strip + 1][row][band..band + 8]);
            *cells = left >> STRIP_WIDTH | own | right << STRIP_WIDTH;
        }
        for generation in 0..STEP as usize {
            window = circuits[generation % 2].next_of_small(simd, window);
        }
        let mut changes = u32x8::splat(simd, 0);
        for (row, cells) in window.into_iter().enumerate() {
            let after = cells & COLUMNS;
            changes |= after ^ u32x8::from_slice(simd, &now[strip][row][band..band + 8]);
            let next = &mut next[strip][row][band..band + 8];
            own_bands.select(after, u32x8::from_slice(simd, next)).store_slice(next);
        }
        awake.wake(strip, band, reach(changes));
    }
}

/// The bands of a window that can see these changes: in the strip to its left, in its own, and to its right.
#[inline(always)]
fn reach<S: Simd>(changes: u32x8<S>) -> [u8; 3] {
    let unchanged = (changes & LEFT_COLUMNS).simd_eq(0).to_bitmask()
        | changes.simd_eq(0).to_bitmask() << 8
        | (changes & RIGHT_COLUMNS).simd_eq(0).to_bitmask() << 16;
    // The first and last band are not its own.
    let bands = !unchanged & 0x7E_7E_7E;
    let [left, own, right, ..] = (bands | bands << 1 | bands >> 1).to_le_bytes();
    [left, own, right]
}
