//! The numbers in which neighbours are counted. They wrap, so the narrowest that tells all counts apart will do.

use std::num::Wrapping;
use std::ops::{Add, Mul, Sub};

pub(super) trait Count:
    Copy + Default + PartialOrd + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    fn wrapped(number: i32) -> Self;

    fn unsigned(self) -> u32;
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
