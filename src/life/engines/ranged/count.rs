//! The numbers in which neighbours are counted. They wrap, so the narrowest that tells all counts apart will do.

use std::num::Wrapping;
use std::ops::{Add, Mul, Sub};

pub(super) const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

pub(super) trait Count:
    Copy + Default + PartialOrd + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    fn wrapped(number: i32) -> Self;

    fn unsigned(self) -> u32;

    /// This number plus each of eight bytes, which are below 128.
    #[inline(always)]
    fn plus_each(self, bytes: u64) -> [Self; 8] {
        if size_of::<Self>() == 1 {
            // The compiler would add them one at a time.
            let each = u64::from(self.unsigned()) * EACH_BYTE;
            let sums = ((each & (0x7F * EACH_BYTE)) + bytes) ^ (each & (0x80 * EACH_BYTE));
            return sums.to_le_bytes().map(|sum| Self::wrapped(sum.into()));
        }
        bytes.to_le_bytes().map(|byte| self + Self::wrapped(byte.into()))
    }
}

macro_rules! counts {
    ($($number:ty),*) => {$(
        impl Count for Wrapping<$number> {
            #[inline(always)]
            fn wrapped(number: i32) -> Self {
                Self(number as $number)
            }

            #[inline(always)]
            fn unsigned(self) -> u32 {
                self.0.into()
            }
        }
    )*};
}

counts!(u8, u16, u32);
