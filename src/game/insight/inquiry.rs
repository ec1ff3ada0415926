//! Identify, for the board or the selection.

use std::time::Duration;

use bevy::prelude::*;

use super::CancelOnDrop;
use crate::analysis::{AnalysisError, Analyst, Identity};
use crate::game::background::Task;
use crate::game::sleep::Alarm;
use crate::game::{Board, Step};
use crate::life::{Edges, Rect};

/// It looks this far ahead, or for this long.
const GENERATIONS: u128 = 100_000;
const PATIENCE: Duration = Duration::from_secs(10);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Inquiry>();
    app.add_systems(Update, collect_identity.in_set(Step::Follow));
}

type Answer = Result<Identity, AnalysisError>;

/// The last thing that Identify was asked about.
#[derive(Resource, Default)]
pub struct Inquiry {
    /// The board's chapter and selection at the time.
    about: Option<(u64, Option<Rect>)>,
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
        let (grid, mut analyst) =
            (selected.unwrap_or_else(|| board.grid().clone()), Analyst::within(PATIENCE));
        *self = Self {
            about: Some((board.chapter(), board.selection())),
            _cancel: Some(CancelOnDrop(analyst.handle())),
            task: Some(Task::once(move || analyst.identify(&grid, GENERATIONS))),
            answer: None,
        };
    }

    /// Returns whether there was anything to cancel.
    pub(in crate::game) fn cancel(&mut self) -> bool {
        self.is_open() && std::mem::take(self).is_open()
    }
}

fn collect_identity(board: Res<Board>, mut inquiry: ResMut<Inquiry>, mut alarm: ResMut<Alarm>) {
    if inquiry.about != Some((board.chapter(), board.selection())) {
        *inquiry = Inquiry::default();
    }
    if let Some(answer) = Task::take(&mut inquiry.task) {
        inquiry.answer = Some(answer);
        alarm.stay_awake();
    } else if inquiry.is_open() {
        alarm.wake_within(Duration::from_millis(40));
    }
}
