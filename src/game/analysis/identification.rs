//! Identify, for the board or the selection.

use std::time::Duration;

use bevy::prelude::*;

use crate::analysis::{AnalysisError, Analyst, Identity, count_objects, identify_with, settled_at};
use crate::building::Region;
use crate::game::document::{Board, Chapter, Version};
use crate::game::frame::Step;
use crate::game::jobs::{Job, Jobs};
use crate::life::{Edges, Grid};

/// It looks this far ahead, or for this long.
const GENERATIONS: u128 = 100_000;
const TIME_LIMIT: Duration = Duration::from_secs(10);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Identification>();
    app.add_systems(Update, collect_identity.in_set(Step::Follow));
}

type Answer = Result<Identity, AnalysisError>;

/// What an answer holds for.
#[derive(Clone, PartialEq)]
enum Subject {
    /// The whole board, at any generation until the next edit.
    Board(Chapter),
    Selection(Version, Region),
}

impl Subject {
    fn of(board: &Board) -> Self {
        match board.region() {
            Some(region) => Self::Selection(board.version(), region.clone()),
            None => Self::Board(board.version().chapter),
        }
    }
}

/// The last thing that Identify was asked about.
#[derive(Resource, Default)]
pub struct Identification {
    job: Option<Job<Answer, Subject>>,
    answer: Option<(Subject, Answer)>,
    pub(super) shows_periods: bool,
}

impl Identification {
    /// Whether it is still at work.
    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    /// What it found.
    pub fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref().map(|(_, answer)| answer)
    }

    pub(super) fn start(&mut self, board: &Board, jobs: &Jobs) {
        let selected = board.selected_cells().map(|cells| cells.with_edges(Edges::PLANE));
        let seed = board.timeline().seed();
        let may_look_back = selected.is_none() && seed.generation() < board.grid().generation();
        let seed = may_look_back.then(|| seed.clone());
        let grid = selected.unwrap_or_else(|| board.grid().clone());
        let job = jobs.start("identifying", Subject::of(board), move |worker| {
            identify(&mut Analyst::within(TIME_LIMIT, worker.token()), &grid, seed.as_ref())
        });
        self.job = Some(job);
        self.answer = None;
    }

    /// Returns whether there was anything to cancel.
    pub(super) fn cancel(&mut self) -> bool {
        self.job.take().is_some()
    }
}

/// If the board has settled or died already, this looks back to the seed to find out when.
fn identify(analyst: &mut Analyst, grid: &Grid, seed: Option<&Grid>) -> Answer {
    let mut identity = identify_with(grid, GENERATIONS, analyst)?;
    if let Some(seed) = seed
        && identity.settles_at == Some(grid.generation())
    {
        let survey = count_objects(grid, analyst).ok();
        identity.settles_at = settled_at(seed, grid, survey.as_ref(), analyst).or(identity.settles_at);
    }
    Ok(identity)
}

fn collect_identity(board: Res<Board>, mut identification: ResMut<Identification>) {
    let subject = Subject::of(&board);
    identification.job.take_if(|job| job.about != subject);
    identification.answer.take_if(|(about, _)| *about != subject);
    if let Some(answer) = Job::take(&mut identification.job) {
        identification.answer = Some((subject, answer));
    }
}
