//! What is kept about scripts from one launch to the next.

use std::path::PathBuf;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::notices::Notices;
use crate::game::settings::put_first;
use crate::game::storage::{Folders, keep_record};
use crate::script::Script;

const MOST_RECENT: usize = 8;
const MOST_TRUSTED: usize = 1000;

#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ScriptRecord {
    /// The latest first.
    pub recent: Vec<PathBuf>,
    /// The fingerprints of the scripts that the player has agreed to run, the latest first.
    trusted: Vec<String>,
    /// The Golly that the player pointed to.
    pub golly: Option<PathBuf>,
}

/// It covers the place too, since a script may use the files beside it.
fn fingerprint(script: &Script) -> String {
    blake3::hash(format!("{}\0{}", script.name(), script.text).as_bytes()).to_hex().to_string()
}

impl ScriptRecord {
    pub(super) fn trusts(&self, script: &Script) -> bool {
        self.trusted.contains(&fingerprint(script))
    }

    pub(super) fn note_run(&mut self, script: &Script) {
        put_first(&mut self.trusted, fingerprint(script), MOST_TRUSTED);
        // The record is stored as text.
        if let Some(file) = script.file.clone().filter(|file| file.to_str().is_some()) {
            put_first(&mut self.recent, file, MOST_RECENT);
        }
    }
}

pub fn restore(folders: Res<Folders>, mut notices: ResMut<Notices>, mut commands: Commands) {
    let file = folders.data.join("scripts.json");
    keep_record::<ScriptRecord>("the list of scripts", file, |ours, _| ours, &mut notices, &mut commands);
}
