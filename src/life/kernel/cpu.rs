//! The choice of SIMD instructions, which is made when the program runs.

use fearless_simd::Level;

/// The instructions to use.
#[derive(Clone, Copy)]
pub(in crate::life) struct Cpu {
    pub level: Level,
    /// The first CPUs with AVX-512 lack parts of it that `Level` asks for. Their three-input logic and their 32
    /// registers still make the AVX2 code much faster.
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "only x86 has it"))]
    pub has_early_avx512: bool,
}

impl Cpu {
    /// The best that this CPU has.
    pub fn best() -> Self {
        let level = Level::new();
        #[cfg(target_arch = "x86_64")]
        let has_early_avx512 = level.as_avx512().is_none() && is_x86_feature_detected!("avx512vl");
        #[cfg(not(target_arch = "x86_64"))]
        let has_early_avx512 = false;
        Self { level, has_early_avx512 }
    }

    /// Every choice that works on this CPU, from the best to the baseline.
    pub fn all() -> Vec<Self> {
        let best = Self::best();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let lower = [best.level.as_avx2().map(Level::Avx2), best.level.as_sse4_2().map(Level::Sse4_2)];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let lower: [Option<Level>; 0] = [];
        let lower = lower.into_iter().flatten().chain([Level::baseline()]);
        [best].into_iter().chain(lower.map(|level| Self { level, has_early_avx512: false })).collect()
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
