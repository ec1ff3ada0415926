//! What is known about a branch, packed in one word so that threads can share it without a lock.

use super::squares::Id;

/// From the lowest bits up: a result, the stride that it is for, a claim, and the square's motion.
#[derive(Clone, Copy)]
pub(super) struct Known(pub u64);

const STRIDE_SHIFT: u32 = 32;
const STRIDE_MASK: u64 = 0x1FF;
const CLAIM: u64 = 1 << 41;
const MOTION_SHIFT: u32 = 42;
const HAS_MOTION: u64 = 1 << 62;

/// Names a stride of 2^`exponent` generations from an odd or an even one. It is never 0.
#[inline(always)]
pub(super) fn stride_tag(exponent: u32, starts_odd: bool) -> u32 {
    (exponent << 1 | u32::from(starts_odd)) + 1
}

impl Known {
    /// The middle half of the square after the stride that `tag` names.
    #[inline(always)]
    pub fn result(self, tag: u32) -> Option<Id> {
        (self.0 >> STRIDE_SHIFT & STRIDE_MASK == u64::from(tag)).then_some(self.0 as Id)
    }

    /// The result for whichever stride it is.
    pub fn any_result(self) -> Id {
        self.0 as Id
    }

    #[inline(always)]
    pub fn with_result(self, tag: u32, result: Id) -> Self {
        Self(self.without_result().0 | u64::from(tag) << STRIDE_SHIFT | u64::from(result))
    }

    #[inline(always)]
    pub fn without_result(self) -> Self {
        Self(self.0 >> MOTION_SHIFT << MOTION_SHIFT)
    }

    pub fn renumbered(self, result: Id) -> Self {
        Self(self.0 >> STRIDE_SHIFT << STRIDE_SHIFT & !CLAIM | u64::from(result))
    }

    /// Whether a thread has begun on the result, so that others do better to begin elsewhere.
    #[inline(always)]
    pub fn is_claimed(self) -> bool {
        self.0 & CLAIM != 0
    }

    #[inline(always)]
    pub fn claimed(self) -> Self {
        Self(self.0 | CLAIM)
    }

    #[inline(always)]
    pub fn motion(self) -> Option<u16> {
        (self.0 & HAS_MOTION != 0).then_some((self.0 >> MOTION_SHIFT) as u16)
    }

    pub fn with_motion(self, motion: u16) -> Self {
        Self(self.0 | HAS_MOTION | u64::from(motion) << MOTION_SHIFT)
    }
}
