//! Keeps the forecast up to date with the board, and with what is about to be done to it.

use std::sync::{Arc, Mutex, PoisonError};
use std::task::Poll;

use bevy::prelude::*;

use super::fitting::Fitting;
use crate::foresight::{Forecast, Forecaster, Overlay};
use crate::game::document::{Board, Permissions, Playback, Version, View};
use crate::game::editing::{Hand, Proposal};
use crate::game::jobs::{Job, Jobs, Worker};
use crate::game::settings::Settings;
use crate::game::stage::PointedPixel;
use crate::life::{Grid, RunHandle};

/// All that a forecast depends on.
#[derive(Clone, PartialEq)]
struct Question {
    version: Version,
    proposal: Option<Proposal>,
    horizon: u128,
    ahead: Option<u128>,
}

/// What is foreseen.
pub(super) struct Foreseen {
    pub sentence: String,
    pub overlay: Overlay,
    /// Words for the proposed change that it assumes. There are none if that changes nothing or is not allowed.
    pub condition: Option<&'static str>,
    /// Whether a level's goal would be met. It comes a little later.
    pub goal: Option<String>,
}

enum ForecastReport {
    Answer(Box<Foreseen>),
    Goal(String),
}

/// What the jobs keep for each other.
#[derive(Default)]
struct ForecastCache {
    forecaster: Forecaster,
    /// The board's own future.
    baseline: Option<(Version, Forecast)>,
    /// The last changed board and its future, which a drag of the horizon goes on using.
    changed: Option<(Grid, Forecast)>,
}

/// The future of the board.
#[derive(Resource, Default)]
pub struct Foresight {
    /// How many generations ahead the one on show is, unless the end is.
    pub(super) ahead: Option<u128>,
    /// There is none while Foresight is off, or time is passing.
    question: Option<Question>,
    /// The question that the last job was for.
    asked: Option<Question>,
    job: Option<Job<ForecastReport>>,
    /// The board's own future is wanted until the board changes, however often the pointer moves meanwhile.
    baseline_token: RunHandle,
    answer: Option<(Question, Foreseen)>,
    cache: Arc<Mutex<ForecastCache>>,
}

impl Foresight {
    /// How it ends, once that is known for the board and the hand as they are now.
    pub fn sentence(&self) -> Option<&str> {
        self.current().map(|answer| answer.sentence.as_str())
    }

    pub(super) fn current(&self) -> Option<&Foreseen> {
        match &self.answer {
            Some((question, answer)) if self.question.as_ref() == Some(question) => Some(answer),
            _ => None,
        }
    }

    /// The answer that the next one will replace. It is for this board, and may be for another change to it.
    pub(super) fn latest(&self) -> Option<&Foreseen> {
        self.answer.as_ref().map(|(_, answer)| answer)
    }

    /// How far it looks, if it is looking.
    pub(super) fn horizon(&self) -> Option<u128> {
        self.question.as_ref().map(|question| question.horizon)
    }

    fn collect(&mut self) {
        let Some(asked) = &self.asked else { return };
        while let Some(Poll::Ready(report)) = self.job.as_mut().map(Job::poll) {
            match report {
                None => self.job = None,
                Some(ForecastReport::Answer(answer)) => self.answer = Some((asked.clone(), *answer)),
                Some(ForecastReport::Goal(goal)) => {
                    if let Some((_, answer)) = &mut self.answer {
                        answer.goal = Some(goal);
                    }
                }
            }
        }
    }
}

pub(super) fn look_ahead(
    (board, playback, view, settings): (Res<Board>, Res<Playback>, Res<View>, Res<Settings>),
    (hand, pointed, fitting, jobs): (Res<Hand>, Res<PointedPixel>, Res<Fitting>, Res<Jobs>),
    foresight: ResMut<Foresight>,
) {
    let foresight = foresight.into_inner();
    let version = board.version();
    foresight.collect();
    let is_on = (settings.foresight || fitting.previewed().is_some()) && !playback.is_running();
    foresight.question = None;
    if is_on && let Some(horizon) = board.permissions().horizon() {
        let proposal = match fitting.previewed() {
            Some(fit) => Some(Proposal::of_cells(fit)),
            None => hand.proposal(&board, &view, pointed.0.map(|pixel| view.cell_at(pixel))),
        };
        let ahead = foresight.ahead.filter(|&ahead| ahead <= horizon);
        foresight.question = Some(Question { version, proposal, horizon, ahead });
    }
    let is_about_this_board = |question: &Question| is_on && question.version == version;
    foresight.answer.take_if(|(question, _)| !is_about_this_board(question));
    if foresight.asked.as_ref().is_some_and(|asked| !is_about_this_board(asked)) {
        std::mem::take(&mut foresight.baseline_token).cancel();
    }
    if foresight.asked == foresight.question && (foresight.job.is_some() || foresight.current().is_some()) {
        return;
    }
    // An outdated job is waited for, so that a moving pointer cannot start one for every cell.
    if let Some(job) = &foresight.job {
        return job.cancel();
    }
    foresight.asked.clone_from(&foresight.question);
    let Some(question) = foresight.question.clone() else { return };
    let cache = Arc::clone(&foresight.cache);
    let token = foresight.baseline_token.clone();
    let grid = board.grid().clone();
    let permissions = board.shared_permissions();
    foresight.job = Some(jobs.stream("looking ahead", (), move |worker| {
        let mut cache = cache.lock().unwrap_or_else(PoisonError::into_inner);
        cache.answer(&question, &grid, &*permissions, &token, worker);
    }));
}

impl ForecastCache {
    /// Reports the forecast, and then whether a level's goal would be met. Returns `None` if it is cancelled.
    fn answer(
        &mut self,
        question: &Question,
        board: &Grid,
        permissions: &dyn Permissions,
        baseline_token: &RunHandle,
        worker: &Worker<ForecastReport>,
    ) -> Option<()> {
        let Question { version, proposal, horizon, ahead } = question;
        let token = worker.token();
        if self.baseline.as_ref().is_none_or(|(known, _)| known != version) {
            self.changed = None;
            self.baseline = Some((*version, self.forecaster.baseline(board, *horizon, baseline_token)?));
        }
        let changed = proposal.as_ref().map(|proposal| proposal.applied_to(board));
        let changed = changed.filter(|grid| grid != board && permissions.refusal_of(grid).is_none());
        if let Some(grid) = &changed
            && self.changed.as_ref().is_none_or(|(known, _)| known != grid)
        {
            self.changed = Some((grid.clone(), self.forecaster.forecast(grid, *horizon, &token)?));
        }
        let baseline = self.baseline.as_ref().map(|(_, baseline)| baseline)?;
        let at = ahead.map(|ahead| board.generation().saturating_add(ahead));
        let answer = match &self.changed {
            Some((_, forecast)) if changed.is_some() => Foreseen {
                overlay: Overlay::new(forecast, Some(baseline), at, &token)?,
                sentence: forecast.to_string(),
                condition: proposal.as_ref().map(Proposal::condition),
                goal: None,
            },
            _ => Foreseen {
                overlay: Overlay::new(baseline, None, at, &token)?,
                sentence: baseline.to_string(),
                condition: None,
                goal: None,
            },
        };
        worker.report(ForecastReport::Answer(Box::new(answer)));
        if worker.is_cancelled() {
            return None;
        }
        if let Some(goal) = permissions.goal_foreseen(changed.as_ref().unwrap_or(board)) {
            worker.report(ForecastReport::Goal(goal));
        }
        Some(())
    }
}
