//! The past, in two senses: the generations of one board, and the steps that the player took.

mod id;
mod snapshots;
mod timeline;
mod trace;
mod undo;

pub use self::id::{Chapter, unique_id};
pub use self::snapshots::SnapshotCache;
pub use self::timeline::{Edit, Timeline};
pub use self::trace::{Arrival, Sample, Trace};
pub use self::undo::{Gesture, UndoStack, Undoable};
