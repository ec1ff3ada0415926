//! AVX-512 computes any function of three bits in one instruction. The compiler finds such instructions by
//! itself, but needs 15 for a vector of Life where 11 will do.

use fearless_simd::{Simd, u64x8};

#[inline(always)]
pub(super) fn has_ternary<S: Simd>(simd: S) -> bool {
    let any = fearless_simd::SimdBase::splat(simd, 0);
    ternary::<0, S>(any, any, any).is_some()
}

/// The function whose truth table is `TABLE`, bit `4a + 2b + c` of it, if this CPU has the instruction.
#[inline(always)]
#[cfg(target_arch = "x86_64")]
pub(super) fn ternary<const TABLE: i32, S: Simd>(a: u64x8<S>, b: u64x8<S>, c: u64x8<S>) -> Option<u64x8<S>> {
    use fearless_simd::prelude::*;

    fearless_simd::kernel!(
        #[inline(always)]
        fn instruction<const TABLE: i32>(avx512: Avx512, inputs: [[u64; 8]; 3]) -> [u64; 8] {
            let a = u64x8::simd_from(avx512, inputs[0]);
            let b = u64x8::simd_from(avx512, inputs[1]);
            let c = u64x8::simd_from(avx512, inputs[2]);
            *u64x8::simd_from(
                avx512,
                std::arch::x86_64::_mm512_ternarylogic_epi64::<TABLE>(a.into(), b.into(), c.into()),
            )
        }
    );
    let avx512 = a.simd.level().as_avx512()?;
    Some(instruction::<TABLE>(avx512, [*a, *b, *c]).simd_into(a.simd))
}

#[inline(always)]
#[cfg(not(target_arch = "x86_64"))]
pub(super) fn ternary<const TABLE: i32, S: Simd>(_: u64x8<S>, _: u64x8<S>, _: u64x8<S>) -> Option<u64x8<S>> {
    None
}
