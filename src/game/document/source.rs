//! What a board is made from, and the file that it came from.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::history::Edit;
use crate::format::Pattern;
use crate::life::Grid;

/// A file's length and time of change. If they are the same, so is what it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileStamp {
    bytes: u64,
    modified: SystemTime,
}

impl FileStamp {
    pub fn of(file: &Path) -> Option<Self> {
        let about = file.metadata().ok()?;
        Some(Self { bytes: about.len(), modified: about.modified().ok()? })
    }
}

/// The file or library that a board came from, or was saved to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    /// The file, unless it is the library or nothing.
    pub file: Option<PathBuf>,
    /// What the file was like when it was read or written.
    pub stamp: Option<FileStamp>,
}

impl Origin {
    /// A file as it is now.
    pub fn of(file: PathBuf) -> Self {
        Self { stamp: FileStamp::of(&file), file: Some(file) }
    }

    /// Whether the file has been changed or removed since.
    pub fn is_outdated(&self) -> bool {
        self.file.as_ref().is_some_and(|file| self.stamp.is_none() || FileStamp::of(file) != self.stamp)
    }
}

/// What a board is made from.
#[derive(Clone, Debug, PartialEq)]
pub struct Contents {
    /// The grid as last edited, with its name and comments.
    pub pattern: Pattern,
    /// The first seed and the edits that followed, before that one.
    pub earlier_edits: Vec<Edit>,
    /// The generation on show, if that is another.
    pub shown: Option<Grid>,
    pub origin: Origin,
    /// Which generation the origin holds, if any.
    pub saved_at: Option<u128>,
    /// Whether Random made it, so that it is no drawing until it is edited.
    pub is_random_fill: bool,
}

impl Contents {
    /// A pattern that is nowhere else.
    pub fn unsaved(pattern: Pattern) -> Self {
        Self {
            pattern,
            earlier_edits: Vec::new(),
            shown: None,
            origin: Origin::default(),
            saved_at: None,
            is_random_fill: false,
        }
    }

    /// A pattern that can be had again at any time.
    pub fn from_library(pattern: Pattern) -> Self {
        Self { saved_at: Some(pattern.grid.generation()), ..Self::unsaved(pattern) }
    }

    /// A pattern that was read from a file.
    pub fn from_file(mut pattern: Pattern, origin: Origin) -> Self {
        // Saving over a file that was not read whole would lose the rest of it.
        if pattern.warnings.is_empty() {
            Self { origin, ..Self::from_library(pattern) }
        } else {
            let file = origin.file.as_deref().and_then(Path::file_name);
            pattern.info.name =
                pattern.info.name.or(file.map(|file| format!("From {}", file.to_string_lossy())));
            Self::unsaved(pattern)
        }
    }
}
