//! The past, in two senses: the generations of one board, and the steps that the player took.

mod snapshots;
mod timeline;
mod trace;
mod undo;

pub use self::timeline::Timeline;
pub use self::trace::{Arrival, Sample, Trace};
pub(super) use self::undo::{Gesture, UndoStack};

/// A number that no earlier call has returned.
pub(super) fn unique_id() -> u64 {
    use std::sync::atomic::{AtomicU64, Ordering};
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
