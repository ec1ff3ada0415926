//! Finds out which of the player's patterns are parts.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;

use super::kept::KeptPatterns;
use crate::building::Part;
use crate::game::editing::Hand;
use crate::game::jobs::{Job, Jobs};
use crate::game::settings::Settings;
use crate::library::own::Kept;
use crate::library::part_summary;
use crate::life::RunHandle;

/// A kept pattern that is a part.
pub(super) struct KeptPart {
    pub part: Arc<Part>,
    /// Its chief figures, in a few words.
    pub summary: String,
}

#[derive(Resource, Default)]
pub struct KeptParts {
    /// Each pattern that has been measured, by its file.
    measured: Vec<(PathBuf, Option<KeptPart>)>,
    job: Option<Job<Option<KeptPart>, PathBuf>>,
}

impl KeptParts {
    pub fn all(&self) -> impl Iterator<Item = Arc<Part>> {
        self.measured.iter().filter_map(|(_, kept)| Some(Arc::clone(&kept.as_ref()?.part)))
    }

    pub(super) fn of(&self, file: &Path) -> Option<&KeptPart> {
        self.measured.iter().find(|(known, _)| known == file)?.1.as_ref()
    }
}

fn measure(kept: &Kept, handle: &RunHandle) -> Option<KeptPart> {
    let grid = &kept.pattern.grid;
    let mut part = Part::measure(grid, *grid.rule(), &[], handle)?;
    part.name = Some(kept.name.clone());
    let route = &part.routes[0];
    let summary = part_summary(part.repeat_time(route), route.keeps_colour());
    Some(KeptPart { part: Arc::new(part), summary })
}

/// Measures one pattern after another, but only once the library or a ghost is in use.
pub(super) fn measure_kept(
    mut parts: ResMut<KeptParts>,
    kept: Res<KeptPatterns>,
    (settings, hand, jobs): (Res<Settings>, Res<Hand>, Res<Jobs>),
) {
    if let Some(file) = parts.job.as_ref().map(|job| job.about.clone()) {
        let part = Job::take(&mut parts.job).flatten();
        if parts.job.is_some() {
            return;
        }
        parts.measured.push((file, part));
    }
    parts.measured.retain(|(file, _)| kept.patterns.iter().any(|kept| kept.file == *file));
    let is_wanted = settings.shows_library || hand.ghost.is_some();
    if !is_wanted || parts.measured.len() == kept.patterns.len() {
        return;
    }
    let is_new = |kept: &&Kept| parts.measured.iter().all(|(file, _)| *file != kept.file);
    let next = kept.patterns.iter().find(is_new).cloned();
    parts.job = next.map(|kept| {
        jobs.start("trying a part", kept.file.clone(), move |worker| measure(&kept, &worker.token()))
    });
}
