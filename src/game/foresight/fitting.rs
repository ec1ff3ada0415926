//! Find a fit: the pattern, the search, and what it has found.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::task::Poll;

use bevy::prelude::*;

use crate::foresight::{Fit, FitError, FitSearch, Wanted};
use crate::game::document::{Board, Version};
use crate::game::editing::{Hand, Tool};
use crate::game::jobs::{Job, Jobs};
use crate::life::{Grid, Rect};

/// Beyond so many outcomes the worst are left out, and beyond so many placements for one they are only counted.
const MOST_GROUPS: usize = FitSearch::LONGEST_KEPT;
const MOST_IN_A_GROUP: usize = 60;

/// Find a fit, if it is open.
#[derive(Resource, Default)]
pub struct Fitting(pub(super) Option<OpenFit>);

pub(super) struct OpenFit {
    pub pattern: Grid,
    /// The board that it was opened on, and the tool that was in hand.
    board: u64,
    tool: Tool,
    pub results: Option<FitResults>,
    previewed: Option<Grid>,
}

/// One search, and what it has found so far.
pub(super) struct FitResults {
    version: Version,
    pub area: Rect,
    job: Option<Job<FitReport>>,
    /// There is none until it has been prepared.
    pub search: Option<Result<Arc<FitSearch>, FitError>>,
    /// The best first.
    pub groups: Vec<FitGroup>,
}

/// The placements with one outcome.
pub(super) struct FitGroup {
    pub outcome: String,
    rank: u128,
    pub count: usize,
    pub placements: Vec<Grid>,
}

enum FitReport {
    Prepared(Result<Arc<FitSearch>, FitError>),
    Found(Fit),
}

impl Fitting {
    /// Whether it is open.
    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    /// Whether a search is under way.
    pub fn is_searching(&self) -> bool {
        self.results().is_some_and(|results| results.job.is_some())
    }

    fn results(&self) -> Option<&FitResults> {
        self.0.as_ref()?.results.as_ref()
    }

    pub(super) fn holds_for(&self, board: &Board) -> bool {
        self.results().is_some_and(|results| results.version == board.version())
    }

    pub(super) fn previewed(&self) -> Option<&Grid> {
        self.0.as_ref()?.previewed.as_ref()
    }

    pub(super) fn open(&mut self, pattern: Grid, board: &Board, tool: Tool) {
        let tool = self.0.as_ref().map_or(tool, |open| open.tool);
        self.0 = Some(OpenFit { pattern, board: board.id(), tool, results: None, previewed: None });
    }

    /// Returns whether it was open.
    pub(super) fn close(&mut self, hand: &mut Hand) -> bool {
        let Some(open) = self.0.take() else { return false };
        hand.tool = open.tool;
        true
    }

    pub(super) fn preview(&mut self, cells: Option<Grid>) {
        if let Some(open) = &mut self.0 {
            open.previewed = cells;
        }
    }

    pub(super) fn search(&mut self, wanted: Wanted, board: &Board, jobs: &Jobs) {
        let Some(open) = &mut self.0 else { return };
        let Some(area) = board.selection() else { return };
        let grid = board.grid().clone();
        let pattern = open.pattern.clone();
        let job = jobs.stream("finding a fit", (), move |worker| {
            let search = FitSearch::new(&grid, &pattern, area, wanted).map(Arc::new);
            worker.report(FitReport::Prepared(search.clone()));
            let threads = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
            if let Ok(search) = search {
                search.run(threads, &worker.token(), |fit| worker.report(FitReport::Found(fit)));
            }
        });
        open.results = Some(FitResults {
            version: board.version(),
            area,
            job: Some(job),
            search: None,
            groups: Vec::new(),
        });
    }

    /// Returns whether a search was under way.
    pub(super) fn stop(&mut self) -> bool {
        let results = self.0.as_mut().and_then(|open| open.results.as_mut());
        results.is_some_and(|results| results.job.take().is_some())
    }
}

impl FitResults {
    fn add(&mut self, Fit { cells, outcome, rank, .. }: Fit) {
        let found = self.groups.binary_search_by(|group| (group.rank, &group.outcome).cmp(&(rank, &outcome)));
        let place = found.unwrap_or_else(|place| {
            self.groups.insert(place, FitGroup { outcome, rank, count: 0, placements: Vec::new() });
            place
        });
        let group = &mut self.groups[place];
        group.count += 1;
        if group.count <= MOST_IN_A_GROUP {
            group.placements.push(cells);
        }
        self.groups.truncate(MOST_GROUPS);
    }
}

pub(super) fn collect_fits(board: Res<Board>, mut fitting: ResMut<Fitting>) {
    fitting.0.take_if(|open| open.board != board.id());
    let Some(open) = &mut fitting.0 else { return };
    if open.results.take_if(|results| results.version != board.version()).is_some() {
        open.previewed = None;
    }
    let Some(results) = &mut open.results else { return };
    while let Some(Poll::Ready(report)) = results.job.as_mut().map(Job::poll) {
        match report {
            Some(FitReport::Prepared(search)) => results.search = Some(search),
            Some(FitReport::Found(fit)) => results.add(fit),
            None => results.job = None,
        }
    }
}
