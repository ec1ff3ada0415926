//! What a caller may say about how a pattern is read.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use crate::life::{DEFAULT_MEMORY_MIB, Edges, Rule, RunHandle};

/// How to read a pattern.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReadOptions {
    /// A rule and edges to use in place of those that the file names.
    pub world: Option<(Rule, Edges)>,
    /// Whether History and Super marks are kept, as they are by default. If not, their rule is opened as its base
    /// rule.
    pub keep_marks: bool,
    /// Where to look for a `.rule` file that the pattern names and does not bring with it.
    pub rule_folders: Vec<PathBuf>,
    /// Which of a typed grid's two marks is a live cell. For a picture it is `dark` or `light`.
    pub alive: Option<String>,
    /// The pixels from one cell of a picture to the next, from 1 up. By default Petri finds that out.
    pub cell_size: Option<f64>,
    /// The most memory for the cells, in MiB. By default it is 2,048.
    pub memory_mib: usize,
    #[doc(hidden)]
    pub progress: Progress,
    /// Whether the text is a board that Petri stored. Its script is neither followed nor moved.
    pub(crate) is_stored: bool,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            world: None,
            keep_marks: true,
            rule_folders: Vec::new(),
            alive: None,
            cell_size: None,
            memory_mib: DEFAULT_MEMORY_MIB,
            progress: Progress::default(),
            is_stored: false,
        }
    }
}

/// Lets another thread watch and cancel a read.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// The bits of an `f32`.
    fraction: Arc<AtomicU32>,
    handle: RunHandle,
}

impl Progress {
    /// Progress of a read that stops when `handle` is cancelled.
    pub fn cancelled_by(handle: RunHandle) -> Self {
        Self { fraction: Arc::default(), handle }
    }

    /// The share of the text that has been read, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.fraction.load(Ordering::Relaxed))
    }

    pub(crate) fn set_fraction(&self, fraction: f32) {
        self.fraction.store(fraction.to_bits(), Ordering::Relaxed);
    }

    /// Cancels the handle, which makes the read end with [`ReadError::Cancelled`](super::ReadError::Cancelled).
    pub fn cancel(&self) {
        self.handle.cancel();
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.handle.is_cancelled()
    }
}
