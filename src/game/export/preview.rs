//! Works out what an export would be, and plays it.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy_egui::egui::ColorImage;

use crate::export::Export;
use crate::game::dialog::{Dialog, OpenDialog};
use crate::game::jobs::{Job, Jobs, Worker};
use crate::game::wake::Wake;
use crate::life::Grid;
use crate::picture::{Camera, Caption, PictureFormat, TRAIL_LENGTH};

pub(super) const PREVIEW: Dialog = Dialog("Export");

/// The most pixels along a side of the preview.
const LONGEST_SIDE: f64 = 640.0;
/// The preview has only as many of an animation's frames as can be computed in this time.
const TIME_FOR_FRAMES: Duration = Duration::from_secs(1);

/// The export that was last previewed, until it is written.
#[derive(Resource, Default)]
pub struct Previewing(pub(super) Option<Preview>);

pub(super) struct Preview {
    pub export: Export,
    pub format: PictureFormat,
    pub starts: Starts,
    planning: Option<Job<Option<Plan>>>,
    pub plan: Option<Plan>,
    /// The frame on show, and when it was made.
    pub picture: Option<(ColorImage, Instant)>,
    next_frame: usize,
}

/// The grids that an animation can begin with.
pub(super) struct Starts {
    pub last_edit: Grid,
    /// As it was when the preview was asked for.
    pub shown: Grid,
}

/// What the file would hold.
pub(super) struct Plan {
    pub camera: Camera,
    pub frame_count: u32,
    pub frame_time: Duration,
    pub last_frame_time: Duration,
    pub is_a_loop: bool,
    /// The first generations, each with how far the camera has moved.
    frames: Vec<(Grid, (f64, f64))>,
}

impl Previewing {
    /// Changes the export, and works it out again.
    pub(super) fn change(&mut self, jobs: &Jobs, change: impl FnOnce(&mut Export, &Starts)) {
        if let Some(Preview { mut export, format, starts, .. }) = self.0.take() {
            change(&mut export, &starts);
            self.0 = Some(Preview::new(export, format, starts, jobs));
        }
    }
}

impl Preview {
    pub fn new(export: Export, format: PictureFormat, starts: Starts, jobs: &Jobs) -> Self {
        let planned = export.clone();
        let job = jobs.start("previewing an export", (), move |worker| plan(&planned, format, worker));
        Self { export, format, starts, planning: Some(job), plan: None, picture: None, next_frame: 0 }
    }
}

fn plan(export: &Export, format: PictureFormat, worker: &Worker<Option<Plan>>) -> Option<Plan> {
    if format == PictureFormat::Png {
        let frames = vec![(export.grid.clone(), (0.0, 0.0))];
        return Some(Plan {
            camera: export.still_camera(),
            frame_count: 1,
            frame_time: Duration::ZERO,
            last_frame_time: Duration::ZERO,
            is_a_loop: false,
            frames,
        });
    }
    let token = worker.token();
    let (animation, camera) =
        export.animation(&token, |_| crate::export::check_not_cancelled(&token)).ok()?;
    let began = Instant::now();
    let frames = animation.generations().take(animation.frames as usize).enumerate();
    let frames = frames.take_while(|(index, _)| *index == 0 || began.elapsed() < TIME_FOR_FRAMES);
    Some(Plan {
        camera,
        frame_count: animation.frames,
        frame_time: Duration::from_millis(10 * u64::from(animation.frame_time())),
        last_frame_time: Duration::from_millis(10 * u64::from(animation.last_frame_time())),
        is_a_loop: animation
            .velocity
            .is_some_and(|velocity| u64::from(animation.frames).is_multiple_of(velocity.period)),
        frames: frames.map(|(_, frame)| frame).collect(),
    })
}

impl Plan {
    /// How long the frame before this one is shown.
    const fn time_before(&self, index: usize) -> Duration {
        if index == 0 { self.last_frame_time } else { self.frame_time }
    }

    /// A frame, made small. `first_past` is what came before the first one.
    fn picture(&self, index: usize, first_past: &[Grid], captions: &[Caption]) -> ColorImage {
        let (width, height) = self.camera.size();
        let camera = self.camera.scaled((LONGEST_SIDE / f64::from(width.max(height))).min(1.0));
        let earlier = self.frames[..index].iter().rev().map(|(grid, _)| grid).chain(first_past);
        let past: Vec<Grid> = earlier.take(TRAIL_LENGTH).cloned().collect();
        let (grid, moved) = &self.frames[index];
        let (width, height) = camera.size();
        let mut pixels = camera.pixels(grid, &past, *moved);
        camera.paint_captions(&mut pixels, captions);
        ColorImage::from_rgb([width as usize, height as usize], pixels.as_flattened())
    }
}

pub(super) fn play(dialog: Res<OpenDialog>, mut previewing: ResMut<Previewing>, mut wake: ResMut<Wake>) {
    let Some(preview) = &mut previewing.0 else { return };
    if dialog.0 != Some(PREVIEW) {
        preview.planning = None;
        preview.plan = None;
        preview.picture = None;
        return;
    }
    if let Some(plan) = Job::take(&mut preview.planning) {
        preview.plan = plan;
        wake.now();
    }
    let Some(plan) = &preview.plan else { return };
    let is_moving = plan.frames.len() > 1;
    let due = preview.picture.as_ref().map(|(_, made)| *made + plan.time_before(preview.next_frame));
    if let Some(due) = due {
        if !is_moving {
            return;
        }
        if Instant::now() < due {
            return wake.at(due);
        }
    }
    let first_past = if preview.format == PictureFormat::Png { &preview.export.past[..] } else { &[] };
    let made = Instant::now();
    preview.picture = Some((plan.picture(preview.next_frame, first_past, &preview.export.captions), made));
    preview.next_frame = (preview.next_frame + 1) % plan.frames.len();
    wake.at(made + plan.time_before(preview.next_frame));
}
