//! Watching and cancelling a run from another thread.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

/// A link to a [`Runner`](super::Runner) that other threads can hold while it works.
#[derive(Clone, Debug, Default)]
pub struct RunHandle(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    generation: Mutex<u128>,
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
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Ordering::Relaxed)
    }

    /// The generation that the current or latest run has reached.
    pub fn generation(&self) -> u128 {
        *self.0.generation.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn report(&self, generation: u128) {
        *self.0.generation.lock().unwrap_or_else(PoisonError::into_inner) = generation;
    }
}
