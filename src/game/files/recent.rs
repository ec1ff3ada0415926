//! Which of the recent files are no longer there.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::game::jobs::{Job, Jobs};
use crate::game::wake::Wake;

/// The recent files that were missing when the File menu last opened.
#[derive(Resource, Default)]
pub struct GoneFiles {
    files: Vec<PathBuf>,
    /// Asking after a file on a network can take seconds.
    job: Option<Job<Vec<PathBuf>>>,
}

impl GoneFiles {
    pub(super) fn check(&mut self, mut files: Vec<PathBuf>, jobs: &Jobs) {
        self.job = Some(jobs.start("looking for the recent files", (), move |_| {
            files.retain(|file| matches!(file.try_exists(), Ok(false)));
            files
        }));
    }

    pub(super) fn has(&self, file: &Path) -> bool {
        self.files.iter().any(|gone| gone == file)
    }
}

pub(super) fn collect_gone(mut gone: ResMut<GoneFiles>, mut wake: ResMut<Wake>) {
    if let Some(files) = Job::take(&mut gone.job) {
        gone.files = files;
        wake.now();
    }
}
