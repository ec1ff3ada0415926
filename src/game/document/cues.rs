//! What a pattern's script asks of its run.

use super::board::Version;
use crate::format::{Pattern, Presentation};

/// A script that is being followed. That ends with the first edit, and is not stored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cues {
    pub presentation: Presentation,
    /// The generation that the pattern was opened at.
    pub first: u128,
    /// The seed that it is for, once its view and speed have been set.
    pub seed: Option<Version>,
    /// The generation that the view has been moved for.
    pub tracked: u128,
}

impl Cues {
    pub(super) fn of(pattern: &Pattern) -> Option<Self> {
        let presentation = pattern.info.presentation();
        let first = pattern.grid.generation();
        (presentation != Presentation::default()).then_some(Self {
            presentation,
            first,
            seed: None,
            tracked: first,
        })
    }

    /// The generation at which the run begins again.
    pub fn loops_at(&self) -> Option<u128> {
        Some(self.first.saturating_add(self.presentation.loops_after?))
    }

    /// The generation at which it stops.
    pub fn stops_at(&self) -> Option<u128> {
        Some(self.first.saturating_add(self.presentation.stops_after?))
    }
}
