//! The two forms of a leaf.

use crate::life::kernel::Kernel;
use crate::life::tree::LEAF_LEVEL;

pub(super) const SMALL_LEAF_LEVEL: u32 = 2;

/// How a store keeps its smallest squares.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LeafForm {
    /// 32x32 cells in so many planes of bits. The kernel does 16 generations of four of them in about the time of a few
    /// cache misses, which makes smaller squares cheaper to compute than to look up.
    Planes(usize),
    /// 4x4 cells of a byte each, for rules that are computed cell by cell. There it is the other way round.
    Bytes,
}

impl LeafForm {
    pub fn for_kernel(kernel: &Kernel) -> Self {
        if kernel.cell_rule().is_some() { Self::Bytes } else { Self::Planes(kernel.planes()) }
    }

    /// The words that hold a leaf's cells.
    #[inline(always)]
    pub const fn words(self) -> usize {
        match self {
            Self::Planes(planes) => 16 * planes,
            Self::Bytes => 2,
        }
    }

    /// The units that a leaf takes, with its mark.
    #[inline(always)]
    pub const fn units(self) -> usize {
        (1 + self.words()).div_ceil(3)
    }

    /// The level of a square made of four leaves.
    #[inline(always)]
    pub const fn base_level(self) -> u32 {
        match self {
            Self::Planes(_) => LEAF_LEVEL,
            Self::Bytes => SMALL_LEAF_LEVEL + 1,
        }
    }
}
