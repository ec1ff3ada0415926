//! A picture that is being turned into cells, and the preview of them.

use std::sync::Arc;

use bevy::prelude::*;

use crate::format::{Interpretation, Pattern, Picture, ReadError, ReadOptions};
use crate::game::dialog::Dialog;
use crate::game::jobs::{Job, Jobs};
use crate::life::{Edges, Rule};

pub(super) const PICTURE_AS_CELLS: Dialog = Dialog("A picture as cells");

/// Cells, and how the picture was read to get them.
type Preview = (Interpretation, Result<Pattern, ReadError>);

/// The picture that the player is asked about, if there is one.
#[derive(Resource, Default)]
pub struct PictureChoice {
    pub(super) picture: Option<Arc<Picture>>,
    world: Option<(Rule, Edges)>,
    /// What the player asked for last. Until then it is whatever the first preview suggests.
    pub(super) wanted: Option<Interpretation>,
    pub(super) latest: Option<Preview>,
    job: Option<Job<Preview>>,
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

    /// The cells, unless they are yet to follow the controls.
    pub(super) fn preview(&self) -> Option<&Result<Pattern, ReadError>> {
        self.latest.as_ref().filter(|(how, _)| Some(*how) == self.wanted).map(|(_, cells)| cells)
    }

    /// One job at a time, so that dragging the threshold over a large picture does not pile them up.
    fn refresh(&mut self, jobs: &Jobs) {
        let is_due = self.job.is_none() && self.preview().is_none();
        let Some(picture) = self.picture.clone().filter(|_| is_due) else { return };
        let (wanted, options) = (self.wanted, ReadOptions { world: self.world, ..default() });
        self.job = Some(jobs.start("reading a picture", (), move |_| {
            let how = wanted.unwrap_or_else(|| picture.suggested(None));
            (how, picture.pattern(how, &options))
        }));
    }
}

pub(super) fn collect_preview(mut choice: ResMut<PictureChoice>, jobs: Res<Jobs>) {
    if let Some(preview) = Job::take(&mut choice.job) {
        choice.wanted.get_or_insert(preview.0);
        choice.latest = Some(preview);
        choice.refresh(&jobs);
    }
}
