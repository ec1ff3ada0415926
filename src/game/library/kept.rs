//! The player's own patterns.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::format::Pattern;
use crate::game::jobs::JobQueue;
use crate::game::notices::Notices;
use crate::game::settings::Settings;
use crate::game::storage::Folders;
use crate::library::own::{self, Kept};

/// What a job did to the folder.
enum FolderChange {
    Read { patterns: Vec<Kept>, faults: Vec<String> },
    Added(Box<Kept>),
    Failed(String),
}

#[derive(Resource)]
pub struct KeptPatterns {
    pub(super) patterns: Vec<Kept>,
    jobs: JobQueue<FolderChange>,
}

impl FromWorld for KeptPatterns {
    fn from_world(world: &mut World) -> Self {
        Self { patterns: Vec::new(), jobs: JobQueue::new("reading or writing the library", world.resource()) }
    }
}

impl Drop for KeptPatterns {
    fn drop(&mut self) {
        self.jobs.finish();
    }
}

impl KeptPatterns {
    pub(super) fn keep(&mut self, folder: PathBuf, name: String, pattern: Pattern) {
        self.jobs.push(move |_| match own::keep(&folder, name, pattern) {
            Ok(kept) => FolderChange::Added(Box::new(kept)),
            Err(error) => FolderChange::Failed(format!("Cannot keep it in {}: {error}.", folder.display())),
        });
    }
}

/// Starts reading the kept patterns.
pub fn restore(folders: Res<Folders>, mut kept: ResMut<KeptPatterns>) {
    let folder = folders.patterns();
    kept.jobs.push(move |_| {
        let mut patterns = Vec::new();
        let mut faults = Vec::new();
        for read in own::read_all(&folder) {
            match read {
                Ok(pattern) => patterns.push(pattern),
                Err((file, error)) => faults.push(format!("Cannot open {}: {error}", file.display())),
            }
        }
        FolderChange::Read { patterns, faults }
    });
}

pub(super) fn collect_changes(
    mut kept: ResMut<KeptPatterns>,
    mut settings: ResMut<Settings>,
    mut notices: ResMut<Notices>,
) {
    match kept.jobs.take() {
        Some(FolderChange::Read { patterns, faults }) => {
            kept.patterns = patterns;
            notices.warn_of(&faults);
        }
        Some(FolderChange::Added(pattern)) => {
            notices.tell(format!("{} is in the library.", pattern.name));
            kept.patterns.push(*pattern);
            settings.shows_library = true;
        }
        Some(FolderChange::Failed(message)) => notices.warn(message),
        None => {}
    }
}
