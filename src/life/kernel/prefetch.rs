//! Asks for memory before it is needed, so that several reads can wait for it at once.

/// Starts to bring `place` into the cache. It need not point to anything.
#[inline(always)]
#[cfg(target_arch = "x86_64")]
pub(in crate::life) fn prefetch<T>(place: *const T) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

    fearless_simd::kernel!(
        #[inline(always)]
        fn instruction(sse2: Sse2, place: *const i8) {
            _mm_prefetch::<_MM_HINT_T0>(place);
        }
    );
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        instruction(sse2, place.cast());
    }
}

/// Safe Rust has no such instruction for other CPUs. They still overlap the reads that follow.
#[inline(always)]
#[cfg(not(target_arch = "x86_64"))]
pub(in crate::life) fn prefetch<T>(_: *const T) {}
