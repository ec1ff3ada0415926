//! The player's preferences.

use std::path::PathBuf;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::picture::Theme;

/// How the game looks and behaves.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The colours.
    pub theme: Theme,
    /// Whether newborn cells are bright and dead ones leave a trace.
    pub trails: bool,
    /// The files last opened or saved, latest first.
    pub recent_files: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { theme: Theme::Dark, trails: true, recent_files: Vec::new() }
    }
}
