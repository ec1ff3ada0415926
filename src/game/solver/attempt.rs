//! One search, and what it has found so far.

use std::task::Poll;
use std::time::{Duration, Instant};

use super::choices::STILL;
use crate::building::Region;
use crate::game::document::{Board, Version};
use crate::game::jobs::{Job, Jobs};
use crate::life::Grid;
use crate::solver::{
    Answer, Budget, Goal, Problem, Progress, Question, SolverError, Stop, overcrowded_cells,
};

/// A search that is left alone ends after so many minutes.
pub(super) const MOST_MINUTES: u64 = 10;

pub(super) struct Attempt {
    version: Version,
    selection: Option<Region>,
    pub question: Question,
    pub began: Instant,
    job: Option<Job<Report>>,
    pub progress: Progress,
    /// There is none while the search goes on.
    pub ending: Option<Result<Answer, SolverError>>,
    /// If a drawing cannot be held still, the cells that are plainly the cause.
    pub overcrowded: Grid,
    /// The answer on show when this search began, which stays until there is a better one.
    earlier: Option<Grid>,
}

enum Report {
    Progress(Progress),
    Ended(Result<Answer, SolverError>),
}

impl Attempt {
    pub fn start(question: Question, earlier: Option<Grid>, board: &Board, jobs: &Jobs) -> Self {
        let asked = question.clone();
        let seed = asked.unlike.len() as u64;
        let budget = Budget { time: Duration::from_mins(MOST_MINUTES), seed, ..Budget::default() };
        let job = jobs.stream("solving", (), move |worker| {
            let mut reported = Progress::default();
            let should_go_on = |progress: &Progress| {
                if progress.best != reported.best || progress.margin != reported.margin {
                    reported = progress.clone();
                    worker.report(Report::Progress(progress.clone()));
                }
                !worker.is_cancelled()
            };
            let ending = Problem::new(asked).and_then(|problem| problem.solve(budget, should_go_on));
            worker.report(Report::Ended(ending));
        });
        Self {
            version: board.version(),
            selection: board.region().cloned(),
            question,
            began: Instant::now(),
            job: Some(job),
            progress: Progress::default(),
            ending: None,
            overcrowded: Grid::default(),
            earlier,
        }
    }

    pub fn holds_for(&self, board: &Board) -> bool {
        self.version == board.version() && self.selection.as_ref() == board.region()
    }

    pub const fn is_searching(&self) -> bool {
        self.job.is_some()
    }

    pub const fn is_fewest(&self) -> bool {
        matches!(self.ending, Some(Ok(Answer::Found { is_fewest: true, .. })))
    }

    pub const fn was_stopped(&self) -> bool {
        matches!(self.ending, Some(Ok(Answer::Unknown(Stop::Asked))))
    }

    /// The answer to show.
    pub fn best(&self) -> Option<&Grid> {
        let found = match &self.ending {
            Some(Ok(Answer::Found { cells, .. })) => Some(cells),
            _ => self.progress.best.as_ref(),
        };
        let is_better = |found: &&Grid| {
            let is_larger = |earlier: &Grid| found.population() > earlier.population();
            !(self.question.wants_fewest && self.earlier.as_ref().is_some_and(is_larger))
        };
        found.filter(is_better).or(self.earlier.as_ref())
    }

    /// Keeps what has been found. Returns whether it was searching.
    pub fn stop(&mut self) -> bool {
        let was_searching = self.job.take().is_some();
        self.ending.get_or_insert(Ok(Answer::Unknown(Stop::Asked)));
        was_searching
    }

    /// Takes in what the search has reported.
    pub fn collect(&mut self) {
        while let Some(Poll::Ready(report)) = self.job.as_mut().map(Job::poll) {
            match report {
                Some(Report::Progress(progress)) => self.progress = progress,
                Some(Report::Ended(ending)) => {
                    let is_still = matches!(self.question.goal, Goal::Repeat { velocity: STILL, .. });
                    if is_still && matches!(ending, Ok(Answer::None(_))) {
                        self.overcrowded = overcrowded_cells(&self.question.pattern);
                    }
                    self.ending = Some(ending);
                    self.job = None;
                }
                None => {
                    self.stop();
                }
            }
        }
    }
}
