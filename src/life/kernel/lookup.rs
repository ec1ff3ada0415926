//! The circuit for any rule with two states.

use fearless_simd::{Simd, prelude::*, u8x16, u8x64, u16x32, u64x8};

use super::circuits::{Circuit, for_each_vector};
use super::lanes::Lanes;
use super::window::Rows;
use crate::life::rule::Table;
use crate::life::simd_level::SimdLevel;

const LOWEST_THREE_OF_EACH_BYTE: u64 = 0x0707_0707_0707_0707;

/// For each cell of some rows of 16, the cell to its left and the one to its right.
#[derive(Clone, Copy)]
pub(in crate::life) struct Beside<S: Simd> {
    pub left: u16x32<S>,
    pub right: u16x32<S>,
}

/// Any rule at all, as a 512-bit table that fits in one vector and is read by byte shuffles.
///
/// The three cells above and the three below choose a byte, and the three in the middle choose its bit.
#[derive(Clone)]
pub(in crate::life) struct Lookup {
    bytes: [u8; 64],
    /// How each quarter of those differs from the quarter before it.
    differences: [[u8; 16]; 4],
}

impl Lookup {
    pub(super) fn new(table: &Table) -> Self {
        // In a row the leftmost cell is the lowest bit, and in a block the highest.
        let reversed = |three: usize| ((three as u8).reverse_bits() >> 5).into();
        let block = |above: u16, middle: u16, below: u16| above << 6 | middle << 3 | below;
        let bytes: [u8; 64] = std::array::from_fn(|index| {
            let entry =
                |middle| table.get(block(reversed(index & 7), reversed(middle), reversed(index >> 3)));
            (0..8).fold(0, |byte, middle| byte | u8::from(entry(middle)) << middle)
        });
        let difference =
            |index: usize| bytes[index] ^ index.checked_sub(16).map_or(0, |earlier| bytes[earlier]);
        let differences = [0, 16, 32, 48].map(|first| std::array::from_fn(|index| difference(first + index)));
        Self { bytes, differences }
    }

    /// The next generation of the middle one of three rows. Nothing is spoilt.
    #[inline(always)]
    pub fn next_of_middle<S: Simd>(&self, simd: S, [above, middle, below]: [Beside<S>; 3]) -> u16x32<S> {
        let mut next = u64x8::splat(simd, 0);
        for_each_vector!(place < 8 => {
            let place = place as u32;
            let rows = [three_from_beside(above, place), three_from_beside(middle, place), three_from_beside(below, place)];
            next = self.add_place(simd, next, place, rows);
        });
        next.bitcast()
    }

    #[inline(always)]
    fn entries<S: Simd>(&self, simd: S, mut indices: u8x64<S>) -> u8x64<S> {
        if !matches!(SimdLevel::of(simd.level()), SimdLevel::Avx2 | SimdLevel::Sse4) {
            return u8x64::from_slice(simd, &self.bytes).swizzle_dyn(indices);
        }
        // Their shuffle reads an index's lowest four bits, and gives 0 if it is negative. So this adds up the
        // differences as far as an index's own quarter.
        let mut entries = u8x64::splat(simd, 0);
        for quarter in &self.differences {
            entries ^=
                u8x64::block_splat(u8x16::from_slice(simd, quarter)).swizzle_dyn_within_blocks(indices);
            indices -= 16;
        }
        entries
    }

    /// Adds bit `place` of each byte to `next`. Each byte of the rows holds the three cells around that bit.
    #[inline(always)]
    fn add_place<S: Simd>(&self, simd: S, next: u64x8<S>, place: u32, rows: [u64x8<S>; 3]) -> u64x8<S> {
        let [above, middle, below] = rows;
        let bits: u8x64<S> = u64x8::splat(simd, u64::from_ne_bytes([1, 2, 4, 8, 16, 32, 64, 128])).bitcast();
        let entry = self.entries(simd, (above | below << 3).bitcast());
        let bit = bits.swizzle_dyn_within_blocks(middle.bitcast::<u8x64<S>>());
        next | (entry & bit).min(u8x64::splat(simd, 1)).bitcast::<u64x8<S>>() << place
    }
}

/// Moves the three cells around bit `place` of each byte to that byte's lowest bits.
#[inline(always)]
fn three_around<S: Simd>(row: u64x8<S>, place: u32) -> u64x8<S> {
    let shifted = if place == 0 { row << 1 } else { row >> (place - 1) };
    shifted & LOWEST_THREE_OF_EACH_BYTE
}

/// Likewise. Three cells that begin among the last two of a row run on beyond those to the left.
#[inline(always)]
fn three_from_beside<S: Simd>(Beside { left, right }: Beside<S>, place: u32) -> u64x8<S> {
    let shifted = if place < 6 { left >> place } else { right >> (place - 2) };
    shifted.bitcast::<u64x8<S>>() & LOWEST_THREE_OF_EACH_BYTE
}

impl Circuit for Lookup {
    #[inline(always)]
    fn advance<S: Simd, L: Lanes, const N: usize>(&self, simd: S, alive: &mut Rows<S, N>) {
        let mut next = [u64x8::splat(simd, 0); N];
        for place in 0..8 {
            let mut threes = *alive;
            for three in &mut threes {
                *three = three_around(*three, place);
            }
            for (index, next) in next.iter_mut().enumerate() {
                let above = if index == 0 { L::above_first(threes[N - 1]) } else { threes[index - 1] };
                let below = if index == N - 1 { L::below_last(threes[0]) } else { threes[index + 1] };
                *next = self.add_place(simd, *next, place, [above, threes[index], below]);
            }
        }
        *alive = next;
    }
}
