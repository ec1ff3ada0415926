//! Keeps counting the objects on the board, and notices when it has settled.

use std::task::Poll;
use std::time::{Duration, Instant};

use bevy::prelude::*;

use crate::analysis::{
    AnalysisError, Analyst, MOST_ANALYSED_CELLS, Object, Survey, Tally, count_objects, settled_at,
};
use crate::game::document::{Ability, Board, Chapter, Playback, Version};
use crate::game::frame::Step;
use crate::game::jobs::{Job, Jobs, Worker};
use crate::game::settings::Settings;
use crate::life::Grid;
use crate::number_text;

/// A board with more cells than this is not counted unasked.
const MOST_CELLS: u128 = 500_000;
/// While it runs, a board with more cells than this is not counted either, since that would slow it down.
const MOST_CELLS_WHILE_RUNNING: u128 = 100_000;
/// While the board runs, counting takes at most one part in this many of the time.
const SHARE: u32 = 50;
const SHORTEST_REST: Duration = Duration::from_millis(120);
/// The most time that is spent on finding the generation at which the board settled.
const TIME_LIMIT: Duration = Duration::from_secs(5);
/// The share and the time limit when the run is to stop there, and the player is waiting for it.
const EAGER_SHARE: u32 = 4;
const EAGER_TIME_LIMIT: Duration = Duration::from_mins(5);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LiveCensus>();
    app.add_message::<Settled>().add_message::<Counted>();
    app.add_systems(Update, (collect_reports, count_again, announce_settling).chain().in_set(Step::Follow));
}

/// The objects of one kind.
pub struct ObjectGroup {
    pub title: String,
    pub picture: Grid,
    pub members: Vec<Object>,
}

/// What was on the board at a recent generation.
pub struct Count {
    pub generation: u128,
    pub groups: Vec<ObjectGroup>,
    pub unnamed_cells: usize,
}

/// Announces that this version of the board has been counted.
#[derive(Message)]
pub struct Counted(pub Version);

/// The generation from which the board is settled. It is announced whenever the board is found to be past it.
#[derive(Message, Clone, Copy)]
pub struct Settled {
    pub generation: u128,
    has_died: bool,
}

impl std::fmt::Display for Settled {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let how = if self.has_died { "Died out" } else { "Settled" };
        write!(f, "{how} at generation {}", number_text::readable(self.generation))
    }
}

/// What is known about when the board settles.
#[derive(Clone, Copy, Default)]
enum Settling {
    #[default]
    Unknown,
    /// The seed was settled already, which is not announced.
    FromTheStart,
    At(Settled),
}

enum CensusReport {
    /// The objects, and how long it took to count them.
    Count(Result<Count, AnalysisError>, Duration),
    /// When it settled, the objects that are left, and how long it took to find out.
    Settling(Settling, Vec<Tally>, Duration),
}

/// What is known about the board since its last edit.
#[derive(Resource, Default)]
pub struct LiveCensus {
    chapter: Option<Chapter>,
    count: Option<Result<Count, AnalysisError>>,
    settling: Settling,
    /// The objects that it ends as, if it can be told apart into any.
    remains: Vec<Tally>,
    /// The version that the last job was started for.
    counted: Option<Version>,
    job: Option<Job<CensusReport, Version>>,
    /// Whether the board is to be counted when it stops, being too large to count while it runs.
    is_put_off: bool,
    /// When it may next count, and next look for when it settled, while the board runs.
    next_count: Option<Instant>,
    next_search: Option<Instant>,
}

impl LiveCensus {
    /// Whether what is known is of the very generation on show.
    pub fn is_up_to_date(&self, board: &Board) -> bool {
        self.job.is_none() && self.counted == Some(board.version())
    }

    pub(in crate::game) fn count(&self) -> Option<&Result<Count, AnalysisError>> {
        self.count.as_ref()
    }

    /// Whether the seed is known to have been settled already.
    pub(in crate::game) fn was_always_settled(&self) -> bool {
        matches!(self.settling, Settling::FromTheStart)
    }

    /// What a settled board is made of. It is empty if that is not known.
    pub(in crate::game) fn remains(&self) -> &[Tally] {
        &self.remains
    }

    pub(in crate::game) fn settled(&self) -> Option<Settled> {
        if let Settling::At(settled) = self.settling { Some(settled) } else { None }
    }
}

fn collect_reports(
    (board, settings): (Res<Board>, Res<Settings>),
    mut census: ResMut<LiveCensus>,
    mut counted: MessageWriter<Counted>,
) {
    let chapter = board.version().chapter;
    if census.chapter.replace(chapter) != Some(chapter) {
        census.count = None;
        census.settling = Settling::Unknown;
        census.counted = None;
        // An outdated job is waited for, so that a stroke cannot start one for every cell.
        if let Some(job) = &census.job {
            job.cancel();
        }
    }
    let is_current = census.job.as_ref().map(|job| job.about) == census.counted;
    while let Some(Poll::Ready(report)) = census.job.as_mut().map(Job::poll) {
        match report {
            None => census.job = None,
            Some(_) if !is_current => {}
            Some(CensusReport::Count(count, time)) => {
                census.count = Some(count);
                if let Some(version) = census.counted {
                    counted.write(Counted(version));
                }
                census.next_count = Some(Instant::now() + (time * SHARE).max(SHORTEST_REST));
            }
            Some(CensusReport::Settling(Settling::Unknown, _, time)) => {
                let share = if settings.stops_when_settled { EAGER_SHARE } else { SHARE };
                census.next_search = Some(Instant::now() + time * share);
            }
            Some(CensusReport::Settling(settling, remains, _)) => {
                census.settling = settling;
                census.remains = remains;
            }
        }
    }
}

fn count_again(
    (board, playback, settings): (Res<Board>, Res<Playback>, Res<Settings>),
    jobs: Res<Jobs>,
    mut census: ResMut<LiveCensus>,
) {
    let must_wait =
        |until: Option<Instant>| playback.is_running() && until.is_some_and(|time| Instant::now() < time);
    let is_put_off_count_due = census.is_put_off && !playback.is_playing();
    if census.job.is_some() || (census.is_up_to_date(&board) && !is_put_off_count_due) {
        return;
    }
    let grid = board.grid().clone();
    let seed = board.timeline().seed();
    let is_eager = settings.stops_when_settled;
    let population = grid.population();
    let refusal = if population > MOST_CELLS {
        Some(AnalysisError::TooLarge)
    } else if population > MOST_CELLS_WHILE_RUNNING && playback.is_playing() {
        Some(AnalysisError::Interrupted)
    } else {
        None
    };
    if refusal.is_none() && census.count.is_some() && must_wait(census.next_count) {
        return;
    }
    let seeks_settling = seed.generation() < grid.generation()
        && matches!(census.settling, Settling::Unknown)
        && board.permissions().allows(Ability::Analysis)
        && (refusal.is_none() || (is_eager && population <= MOST_ANALYSED_CELLS))
        && !must_wait(census.next_search);
    census.counted = Some(board.version());
    census.is_put_off = refusal == Some(AnalysisError::Interrupted);
    if let Some(refusal) = refusal {
        census.count = Some(Err(refusal));
        if !seeks_settling {
            return;
        }
    }
    let seed = seeks_settling.then(|| seed.clone());
    census.job = Some(jobs.stream("counting objects", board.version(), move |worker| {
        let time_limit = if is_eager { EAGER_TIME_LIMIT } else { TIME_LIMIT };
        let mut analyst = Analyst::within(time_limit, worker.token());
        let survey = if refusal.is_none() { count(&mut analyst, &grid, worker) } else { None };
        if let Some(seed) = seed {
            let began = Instant::now();
            let whole = survey.as_ref().filter(|survey| survey.is_complete());
            let remains = whole.map(Survey::tallies).unwrap_or_default();
            let settling = settling(&mut analyst, &seed, &grid, survey.as_ref());
            worker.report(CensusReport::Settling(settling, remains, began.elapsed()));
        }
    }));
}

fn count(analyst: &mut Analyst, grid: &Grid, worker: &Worker<CensusReport>) -> Option<Survey> {
    let began = Instant::now();
    let survey = count_objects(grid, analyst);
    let group = |members: Vec<&Object>| ObjectGroup {
        title: members[0].title(),
        picture: members[0].picture().with_walls_of(grid.rule()),
        members: members.into_iter().cloned().collect(),
    };
    let count = survey.as_ref().map_err(|error| *error).map(|survey| Count {
        generation: grid.generation(),
        groups: survey.by_kind().into_iter().map(group).collect(),
        unnamed_cells: survey.loose.len(),
    });
    worker.report(CensusReport::Count(count, began.elapsed()));
    survey.ok()
}

/// Whether the board has settled since `seed`.
fn settling(analyst: &mut Analyst, seed: &Grid, grid: &Grid, survey: Option<&Survey>) -> Settling {
    match settled_at(seed, grid, survey, analyst) {
        None => Settling::Unknown,
        Some(generation) if generation <= seed.generation() => Settling::FromTheStart,
        Some(generation) => {
            // A board that has only marks of where cells have been has died out.
            let has_died = grid.without_annotations().population() == 0;
            Settling::At(Settled { generation, has_died })
        }
    }
}

pub(super) fn announce_settling(
    board: Res<Board>,
    census: Res<LiveCensus>,
    mut was_past: Local<bool>,
    mut settled: MessageWriter<Settled>,
) {
    let passed = census.settled().filter(|settled| board.grid().generation() >= settled.generation);
    if let Some(passed) = passed
        && !*was_past
    {
        settled.write(passed);
    }
    *was_past = passed.is_some();
}
