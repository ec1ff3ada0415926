//! The widest SIMD instructions that may be used: those that the CPU has, unless `PETRI_SIMD` caps them.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use fearless_simd::Level;

const VARIABLE: &str = "PETRI_SIMD";

static CAP: LazyLock<Result<SimdLevel, UnknownSimdLevel>> =
    LazyLock::new(|| match std::env::var_os(VARIABLE).unwrap_or_default().to_string_lossy().trim() {
        "" => Ok(SimdLevel::Avx512),
        name => name.parse(),
    });

/// A set of SIMD instructions. They are in the order of their width, so one CPU's names can cap another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SimdLevel {
    /// Only what every CPU of its family has, which the compiler uses anyway.
    None,
    Sse4,
    Neon,
    Avx2,
    Avx512,
}

/// `PETRI_SIMD` is none of the names.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{VARIABLE} is {0:?}, but must be avx512, avx2, sse4, neon or none")]
pub(crate) struct UnknownSimdLevel(String);

impl SimdLevel {
    /// The widest that `PETRI_SIMD` allows.
    pub fn cap() -> Result<Self, UnknownSimdLevel> {
        CAP.clone()
    }

    /// Likewise, but an unknown value is ignored. The program has refused it by then, and the library cannot.
    pub(super) fn widest_allowed() -> Self {
        Self::cap().unwrap_or(Self::Avx512)
    }

    #[inline(always)]
    pub(super) fn of(level: Level) -> Self {
        match level {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(_) => Self::Avx512,
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(_) => Self::Avx2,
            #[cfg(target_arch = "x86_64")]
            Level::Sse4_2(_) => Self::Sse4,
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => Self::Neon,
            _ => Self::None,
        }
    }
}

impl FromStr for SimdLevel {
    type Err = UnknownSimdLevel;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.to_ascii_lowercase().as_str() {
            "avx512" => Ok(Self::Avx512),
            "avx2" => Ok(Self::Avx2),
            "sse4" => Ok(Self::Sse4),
            "neon" => Ok(Self::Neon),
            "none" => Ok(Self::None),
            _ => Err(UnknownSimdLevel(name.to_owned())),
        }
    }
}

impl fmt::Display for SimdLevel {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Avx512 => "AVX-512",
            Self::Avx2 => "AVX2",
            Self::Sse4 => "SSE4.2",
            Self::Neon => "Neon",
            Self::None => "None",
        })
    }
}

/// Each level that this CPU has and the cap allows, from the widest to the baseline.
pub(super) fn allowed_levels() -> impl Iterator<Item = Level> {
    levels_up_to(SimdLevel::widest_allowed())
}

fn levels_up_to(cap: SimdLevel) -> impl Iterator<Item = Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let levels = [
        best.as_avx512().map(Level::Avx512),
        best.as_avx2().map(Level::Avx2),
        best.as_sse4_2().map(Level::Sse4_2),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let levels = [Some(best)];
    let is_allowed = move |level: &Level| SimdLevel::of(*level) <= cap;
    levels.into_iter().flatten().filter(is_allowed).chain([Level::baseline()])
}

/// The widest of the [`allowed_levels`].
pub(super) fn best_level() -> Level {
    allowed_levels().next().unwrap_or(Level::baseline())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cap_leaves_the_levels_up_to_it_and_always_the_baseline() {
        let all: Vec<SimdLevel> = levels_up_to(SimdLevel::Avx512).map(SimdLevel::of).collect();
        for cap in ["avx512", "avx2", "neon", "sse4", "none"].map(|name| name.parse().unwrap()) {
            let mut expected = all.clone();
            expected.retain(|&level| level <= cap || level == SimdLevel::of(Level::baseline()));
            assert_eq!(levels_up_to(cap).map(SimdLevel::of).max(), expected.into_iter().max(), "{cap}");
        }
    }
}
