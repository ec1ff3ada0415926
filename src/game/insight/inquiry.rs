//! Identify, for the board or the selection.

use std::time::Duration;

use bevy::prelude::*;

use super::CancelOnDrop;
use crate::analysis::{AnalysisError, Analyst, Identity};
use crate::game::background::Task;
use crate::game::sleep::Alarm;
use crate::game::{Board, Step};
use crate::life::{Edges, Grid, Rect};

/// It looks this far ahead, or for this long.
const GENERATIONS: u128 = 100_000;
const PATIENCE: Duration = Duration::from_secs(10);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Inquiry>();
    app.add_systems(Update, collect_identity.in_set(Step::Follow));
}

type Answer = Result<Identity, AnalysisError>;

/// The board's chapter, and any selection with the generation at which it was taken.
type Subject = (u64, Option<(Rect, u128)>);

fn subject(board: &Board) -> Subject {
    (board.chapter(), board.selection().map(|area| (area, board.grid().generation())))
}

/// The last thing that Identify was asked about.
#[derive(Resource, Default)]
pub struct Inquiry {
    about: Option<Subject>,
    task: Option<Task<Answer>>,
    _cancel: Option<CancelOnDrop>,
    answer: Option<Answer>,
}

impl Inquiry {
    /// Whether it is still at work.
    pub fn is_open(&self) -> bool {
        self.task.is_some()
    }

    /// What it found.
    pub fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    pub(in crate::game) fn ask(&mut self, board: &Board) {
        let selected = board.selection().map(|area| board.grid().cropped(area).with_edges(Edges::PLANE));
        let seed = Some(board.timeline().seed().clone())
            .filter(|seed| selected.is_none() && seed.generation() < board.grid().generation());
        let (grid, mut analyst) =
            (selected.unwrap_or_else(|| board.grid().clone()), Analyst::within(PATIENCE));
        *self = Self {
            about: Some(subject(board)),
            _cancel: Some(CancelOnDrop(analyst.handle())),
            task: Some(Task::once(move || identify(&mut analyst, &grid, seed.as_ref()))),
            answer: None,
        };
    }

    /// Returns whether there was anything to cancel.
    pub(in crate::game) fn cancel(&mut self) -> bool {
        self.is_open() && std::mem::take(self).is_open()
    }
}

/// A board that is settled or dead already became so at some time since its seed.
fn identify(analyst: &mut Analyst, grid: &Grid, seed: Option<&Grid>) -> Answer {
    let mut identity = analyst.identify(grid, GENERATIONS)?;
    if let Some(seed) = seed.filter(|_| identity.settles_at == Some(grid.generation())) {
        identity.settles_at =
            analyst.settled_at(seed, grid, Analyst::survey(grid).ok().as_ref()).or(identity.settles_at);
    }
    Ok(identity)
}

fn collect_identity(board: Res<Board>, mut inquiry: ResMut<Inquiry>, mut alarm: ResMut<Alarm>) {
    if inquiry.about != Some(subject(&board)) {
        *inquiry = Inquiry::default();
    }
    if let Some(answer) = Task::take(&mut inquiry.task) {
        inquiry.answer = Some(answer);
        alarm.stay_awake();
    } else if inquiry.is_open() {
        alarm.wake_within(Duration::from_millis(40));
    }
}
