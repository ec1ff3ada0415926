//! A grid together with what its file says about it.

use serde::{Deserialize, Serialize};

use super::error::Warning;
use crate::life::Grid;

/// The words that come with a pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Info {
    /// What it is called.
    pub name: Option<String>,
    /// Who found or built it.
    pub author: Option<String>,
    /// Any other lines of text.
    pub comments: Vec<String>,
}

/// The contents of a pattern file.
#[derive(Clone, Debug, Default, Eq)]
#[non_exhaustive]
pub struct Pattern {
    /// The cells, rule, edges and generation.
    pub grid: Grid,
    /// The name, author and comments.
    pub info: Info,
    /// What was odd about the file that it was read from. Writing ignores these.
    pub warnings: Vec<Warning>,
    /// Whether the text that it was read from left the rule open, so that it suits any board.
    #[cfg_attr(not(feature = "game"), expect(dead_code, reason = "only the game reads it"))]
    pub(crate) names_no_rule: bool,
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.grid == other.grid && self.info == other.info && self.warnings == other.warnings
    }
}

impl From<Grid> for Pattern {
    fn from(grid: Grid) -> Self {
        Self { grid, ..Self::default() }
    }
}

impl Pattern {
    /// A pattern with these cells and words.
    pub fn new(grid: Grid, info: Info) -> Self {
        Self { grid, info, ..Self::default() }
    }
}
