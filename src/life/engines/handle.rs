//! Watching and cancelling a run from another thread.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// A link to a [`Runner`](crate::Runner) that other threads can hold while it works.
#[derive(Clone, Debug, Default)]
pub struct RunHandle(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    position: Mutex<Position>,
    /// How much of the stride is done: the bits of an `f32` from 0 to 1.
    share: AtomicU32,
}

#[derive(Debug, Default)]
struct Position {
    generation: u128,
    stride: Option<StrideUnderWay>,
}

#[derive(Clone, Copy, Debug)]
struct StrideUnderWay {
    length: u128,
    began: Instant,
}

/// Many generations that are being computed in one go, so that none between them can be shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stride {
    pub first: u128,
    pub length: u128,
    /// How much of it is done, from 0 to 1.
    pub share: f32,
    pub time: Duration,
}

impl Stride {
    /// The generation that is as far along the stride as the work is.
    pub fn estimate(self) -> u128 {
        let done = (self.length as f64 * f64::from(self.share)) as u128;
        self.first + done.min(self.length)
    }
}

impl RunHandle {
    /// Halts the current run, and any later one until [`Self::resume`].
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Ordering::Relaxed);
    }

    /// Lets the runner work again.
    pub fn resume(&self) {
        self.0.cancelled.store(false, Ordering::Relaxed);
    }

    /// Whether the runner is told to halt.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Ordering::Relaxed)
    }

    /// The generation that the current or latest run has reached.
    pub fn generation(&self) -> u128 {
        self.position().generation
    }

    pub(crate) fn stride(&self) -> Option<Stride> {
        let position = self.position();
        let StrideUnderWay { length, began } = position.stride?;
        let share = f32::from_bits(self.0.share.load(Ordering::Relaxed));
        Some(Stride { first: position.generation, length, share, time: began.elapsed() })
    }

    pub(in crate::life) fn report(&self, generation: u128) {
        *self.position() = Position { generation, stride: None };
    }

    pub(super) fn begin_stride(&self, length: u128) {
        self.0.share.store(0, Ordering::Relaxed);
        self.position().stride = Some(StrideUnderWay { length, began: Instant::now() });
    }

    /// The share never goes back, though a stride that had to make room begins again. The bits of positive floats are in
    /// the same order as their values.
    pub(super) fn report_share(&self, share: f32) {
        self.0.share.fetch_max(share.to_bits(), Ordering::Relaxed);
    }

    fn position(&self) -> MutexGuard<'_, Position> {
        self.0.position.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
