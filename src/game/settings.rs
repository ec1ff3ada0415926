//! The player's preferences.

use std::path::PathBuf;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::picture::Theme;

/// The smallest window in which everything has room, in points.
pub(super) const SMALLEST_WINDOW: [u32; 2] = [800, 500];

/// How the game looks and behaves.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a checkbox")]
pub struct Settings {
    /// The colours.
    pub theme: Theme,
    /// Whether newborn cells are bright and dead ones leave a trace.
    pub trails: bool,
    /// Whether objects are named on the board.
    pub labels: bool,
    /// Whether the next tick's births and deaths are marked.
    pub previews: bool,
    /// Whether a run ends where the board has settled or died.
    pub stops_when_settled: bool,
    /// The size of the panels, as a percentage of the usual.
    pub interface_percent: u16,
    /// Whether the panel on the left is unfolded.
    pub shows_library: bool,
    /// Whether the panel on the right is unfolded.
    pub shows_inspector: bool,
    /// Whether the tutorial is still to be offered.
    pub offers_tutorial: bool,
    /// The window's width and height.
    pub window_size: [u32; 2],
    /// The files last opened or saved, latest first.
    pub recent_files: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: Theme::Dark,
            trails: true,
            labels: false,
            previews: false,
            stops_when_settled: false,
            interface_percent: 100,
            shows_library: true,
            shows_inspector: true,
            offers_tutorial: true,
            window_size: [1360, 850],
            recent_files: Vec::new(),
        }
    }
}

impl Settings {
    /// With any figure that an edited file could have spoilt brought into range.
    pub(super) fn made_sensible(self) -> Self {
        Self {
            interface_percent: self.interface_percent.clamp(50, 300),
            window_size: [0, 1].map(|axis| self.window_size[axis].clamp(SMALLEST_WINDOW[axis], 8000)),
            ..self
        }
    }
}
