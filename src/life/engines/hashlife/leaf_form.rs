//! The forms of a leaf. The best size is that at which computing four of them costs about as much as looking them up.

use crate::life::kernel::Kernel;
use crate::life::tree::LEAF_LEVEL;

/// How a store keeps its smallest squares.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LeafForm {
    /// 32x32 cells in so many planes of bits: for circuits with more than two states, and for StreamLife.
    Planes(usize),
    /// 16x16 cells of a bit each, for two states.
    Bits,
    /// 4x4 cells of a byte each, for rules that are computed cell by cell.
    Bytes,
}

impl LeafForm {
    /// The only one that StreamLife takes.
    pub const FOR_LAYERS: Self = Self::Planes(1);

    /// The quickest for plain HashLife.
    pub fn for_kernel(kernel: &Kernel) -> Self {
        match kernel.planes() {
            1 => Self::Bits,
            _ if kernel.cell_rule().is_some() => Self::Bytes,
            planes => Self::Planes(planes),
        }
    }

    /// The words that hold a leaf's cells.
    #[inline(always)]
    pub const fn words(self) -> usize {
        match self {
            Self::Planes(planes) => 16 * planes,
            Self::Bits => 4,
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
            Self::Bits => 5,
            Self::Bytes => 3,
        }
    }
}
