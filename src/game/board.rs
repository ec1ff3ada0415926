//! The board: the grid on show, and where it came from.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::format::{Info, Pattern};
use crate::life::Grid;
use crate::picture::TRAIL_LENGTH;

/// The grid that the player sees. Only commands and the simulation change it.
#[derive(Resource)]
pub struct Board {
    grid: Grid,
    seed: Grid,
    info: Info,
    file: Option<PathBuf>,
    past: Vec<Grid>,
    revision: u64,
}

impl Default for Board {
    fn default() -> Self {
        let Pattern { grid, info, .. } = crate::library::demo();
        Self { seed: grid.clone(), grid, info, file: None, past: Vec::new(), revision: 0 }
    }
}

impl Board {
    /// The generation on show.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The name, author and comments of what was opened.
    pub fn info(&self) -> &Info {
        &self.info
    }

    /// The file that was opened or last saved.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The board as it would be saved.
    pub(super) fn pattern(&self) -> Pattern {
        Pattern::new(self.grid.clone(), self.info.clone())
    }

    pub(super) fn set_file(&mut self, file: PathBuf) {
        self.file = Some(file);
    }

    /// The few generations just before this one, latest first, as far as they were seen.
    pub(super) fn past(&self) -> &[Grid] {
        &self.past
    }

    /// Changes whenever the grid does for any reason but the passing of time. Work that began under another
    /// revision is out of date.
    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    /// Shows a later generation of the same grid.
    pub(super) fn advance_to(&mut self, later: Grid) {
        let earlier = std::mem::replace(&mut self.grid, later);
        if self.grid.generation() - earlier.generation() == 1 {
            self.past.insert(0, earlier);
            self.past.truncate(TRAIL_LENGTH);
        } else {
            self.past.clear();
        }
    }

    /// Changes cells or edges at this generation.
    pub(super) fn edit(&mut self, edited: Grid) {
        self.seed = edited;
        self.reset();
    }

    /// Starts afresh.
    pub(super) fn replace(&mut self, pattern: Pattern, file: Option<PathBuf>) {
        (self.info, self.file) = (pattern.info, file);
        self.edit(pattern.grid);
    }

    pub(super) fn reset(&mut self) {
        self.grid = self.seed.clone();
        self.past.clear();
        self.revision += 1;
    }
}
