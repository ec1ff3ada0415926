//! The choice of SIMD instructions, which is made when the program runs.

use fearless_simd::Level;

use crate::life::simd_level::{SimdLevel, allowed_levels, best_level};

/// The instructions to use.
#[derive(Clone, Copy)]
pub(in crate::life) struct Cpu {
    pub level: Level,
    /// The first CPUs with AVX-512 lack parts of it that `Level` asks for. Their three-input logic and their 32
    /// registers still make the AVX2 code much faster.
    pub has_early_avx512: bool,
}

impl Cpu {
    /// The best that this CPU has and `PETRI_SIMD` allows.
    pub fn best() -> Self {
        let level = best_level();
        #[cfg(target_arch = "x86_64")]
        let may_have_more = SimdLevel::of(level) == SimdLevel::Avx2 && is_x86_feature_detected!("avx512vl");
        #[cfg(not(target_arch = "x86_64"))]
        let may_have_more = false;
        Self { level, has_early_avx512: may_have_more && SimdLevel::widest_allowed() == SimdLevel::Avx512 }
    }

    /// Every such choice, from the best to the baseline.
    pub fn all() -> Vec<Self> {
        let early_avx512 = Some(Self::best()).filter(|cpu| cpu.has_early_avx512);
        let others = allowed_levels().map(|level| Self { level, has_early_avx512: false });
        early_avx512.into_iter().chain(others).collect()
    }

    #[cfg(feature = "game")]
    pub fn simd_level(self) -> SimdLevel {
        if self.has_early_avx512 { SimdLevel::Avx512 } else { SimdLevel::of(self.level) }
    }
}

/// Runs `work`, and all that is inlined into it, with early AVX-512. `None` if the CPU lacks any of it.
#[cfg(target_arch = "x86_64")]
#[multiversion::multiversion(targets(
    "x86_64+avx2+bmi1+bmi2+cmpxchg16b+f16c+fma+fxsr+lzcnt+movbe+popcnt+xsave+avx512f+avx512bw+avx512dq+avx512vl"
))]
pub(in crate::life) fn with_early_avx512<T, F: FnOnce() -> T>(work: F) -> Option<T> {
    align_stack();
    if multiversion::target::target_cfg_f!(target_feature = "avx512vl") { Some(work()) } else { None }
}

/// Makes the function that this is inlined into align its stack. Otherwise a vector that it spills may lie across two
/// pages, and then a dense soup takes a fifth longer.
#[inline(always)]
pub(in crate::life) fn align_stack() {
    #[repr(align(64))]
    struct CacheLine(#[expect(dead_code, reason = "an empty type would need no place on the stack")] u8);

    let line = CacheLine(0);
    std::hint::black_box(&line);
}

/// Evaluates `$work` compiled for a [`Cpu`], with `$simd` as its token.
macro_rules! with_simd {
    ($cpu:expr, $simd:pat => $work:expr) => {
        'done: {
            #[cfg(target_arch = "x86_64")]
            if $cpu.has_early_avx512
                && let Some(avx2) = $cpu.level.as_avx2()
                && let Some(outcome) = $crate::life::kernel::cpu::with_early_avx512(
                    #[inline(always)]
                    || {
                        let $simd = avx2;
                        $work
                    },
                )
            {
                break 'done outcome;
            }
            break 'done fearless_simd::dispatch!($cpu.level, $simd => {
                $crate::life::kernel::cpu::align_stack();
                $work
            });
        }
    };
}
pub(in crate::life) use with_simd;

/// Likewise, but with at most AVX2. With AVX-512 the compiler turns some plain loops into slow gathers and scatters.
#[cfg(target_arch = "x86_64")]
macro_rules! without_avx512 {
    ($cpu:expr, $simd:pat => $work:expr) => {
        if let Some(avx2) = $cpu.level.as_avx2() {
            fearless_simd::Simd::vectorize(
                avx2,
                #[inline(always)]
                || {
                    let $simd = avx2;
                    $work
                },
            )
        } else if let Some(sse4) = $cpu.level.as_sse4_2() {
            fearless_simd::Simd::vectorize(
                sse4,
                #[inline(always)]
                || {
                    let $simd = sse4;
                    $work
                },
            )
        } else {
            let $simd = fearless_simd::Level::baseline().as_sse2().expect("x86-64 has SSE2");
            $work
        }
    };
}
#[cfg(not(target_arch = "x86_64"))]
pub(in crate::life) use with_simd as without_avx512;
#[cfg(target_arch = "x86_64")]
pub(in crate::life) use without_avx512;
