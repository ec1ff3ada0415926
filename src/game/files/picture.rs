//! A picture that is being turned into cells, and the preview of them.

use std::sync::Arc;

use bevy::prelude::*;

use crate::format::{Interpretation, Pattern, Picture, ReadError, ReadOptions};
use crate::game::dialog::Dialog;
use crate::game::jobs::{Job, Jobs};
use crate::life::{Edges, Rule};

pub(super) const PICTURE_AS_CELLS: Dialog = Dialog("A picture as cells");

/// Cells, and how the picture was read to get them.
pub(super) struct CellPreview {
    how: Interpretation,
    pub cells: Result<Pattern, ReadError>,
}

/// The picture that the player is asked about, if there is one.
#[derive(Resource, Default)]
pub struct PictureChoice {
    pub(super) picture: Option<Arc<Picture>>,
    world: Option<(Rule, Edges)>,
    /// What the player asked for last. Until then it is whatever the first preview suggests.
    pub(super) wanted: Option<Interpretation>,
    pub(super) latest: Option<CellPreview>,
    job: Option<Job<CellPreview>>,
}

impl PictureChoice {
    pub(super) fn offer(&mut self, picture: Picture, world: Option<(Rule, Edges)>, jobs: &Jobs) {
        *self = Self { picture: Some(Arc::new(picture)), world, ..default() };
        self.refresh(jobs);
    }

    pub(super) fn interpret(&mut self, how: Interpretation, jobs: &Jobs) {
        self.wanted = Some(how);
        self.refresh(jobs);
    }

    /// The cells, if they are up to date with the controls.
    pub(super) fn preview(&self) -> Option<&Result<Pattern, ReadError>> {
        let latest = self.latest.as_ref()?;
        if self.wanted == Some(latest.how) { Some(&latest.cells) } else { None }
    }

    /// One job at a time, so that dragging the threshold over a large picture does not pile them up.
    fn refresh(&mut self, jobs: &Jobs) {
        if self.job.is_some() || self.preview().is_some() {
            return;
        }
        let Some(picture) = self.picture.clone() else { return };
        let wanted = self.wanted;
        let options = ReadOptions { world: self.world, ..default() };
        self.job = Some(jobs.start("reading a picture", (), move |_| {
            let how = wanted.unwrap_or_else(|| picture.suggested(None));
            CellPreview { how, cells: picture.pattern(how, &options) }
        }));
    }
}

pub(super) fn collect_preview(mut choice: ResMut<PictureChoice>, jobs: Res<Jobs>) {
    if let Some(preview) = Job::take(&mut choice.job) {
        choice.wanted.get_or_insert(preview.how);
        choice.latest = Some(preview);
        choice.refresh(&jobs);
    }
}
