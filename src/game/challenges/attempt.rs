//! The level in play, and the verdict on what is placed.

use std::sync::Arc;

use bevy::prelude::*;

use super::progress::{Progress, Record};
use crate::challenge::{Answer, Fault, Level, Outcome, Verdict, fault, judge};
use crate::game::document::{Board, Edited, Playback, View};
use crate::game::jobs::{Job, Jobs};
use crate::game::notices::Notices;
use crate::game::simulation::end_run_at;
use crate::game::wake::Wake;
use crate::life::tick;

/// A win stays at its deciding generation for so long, so that the player sees the goal met.
const SECONDS_ON_THE_VERDICT: f64 = 1.2;
/// The notch at which a level that is about a single tick plays on, so that each can be seen.
const SPEED_AFTER_ONE_TICK: usize = 0;
const GENERATIONS_WORTH_WATCHING: u32 = 8;

/// What the job that judges an answer finds.
struct Judgement {
    verdict: Verdict,
    fault: Option<Fault>,
}

/// A level, with one answer to it.
#[derive(Resource)]
pub struct Attempt {
    /// The level.
    pub level: Arc<Level>,
    /// The cells that are placed.
    pub answer: Answer,
    judging: Option<Job<Option<Judgement>>>,
    verdict: Option<Verdict>,
    /// What went wrong in the case that is on the board.
    fault: Option<Fault>,
    /// Whether the board has run as far as the verdict.
    is_revealed: bool,
    /// Whether the board is to run on, once it is back at the verdict's generation.
    plays_on: bool,
}

/// Announces that the player has seen an answer win.
#[derive(Message)]
pub(super) struct LevelWon(Arc<Level>, Record);

impl Attempt {
    /// The verdict is worked out at once, so that the run can stop on the very generation.
    pub(super) fn new(level: Arc<Level>, answer: Answer, jobs: &Jobs) -> Self {
        let judged = Arc::clone(&level);
        let placed = answer.clone();
        let judging = jobs.start("judging the answer", (), move |_| {
            let verdict = judge(&judged, &placed).ok()?;
            let is_right = verdict.cases[judged.case];
            let fault = if is_right { None } else { Some(fault(&judged, &placed, verdict.generation)) };
            Some(Judgement { verdict, fault })
        });
        Self {
            level,
            answer,
            judging: Some(judging),
            verdict: None,
            fault: None,
            is_revealed: false,
            plays_on: false,
        }
    }

    /// The verdict, once the board has run as far as it.
    fn revealed_verdict(&self) -> Option<&Verdict> {
        if self.is_revealed { self.verdict.as_ref() } else { None }
    }

    /// Where it went wrong, once the player has seen it lose.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref().filter(|fault| self.is_revealed && !fault.cells.is_empty())
    }

    /// Whether each case of a gate came out right, once the player has seen the end of one.
    pub(super) fn cases(&self) -> Option<&[bool]> {
        self.revealed_verdict().map(|verdict| &verdict.cases[..])
    }

    /// Whether it won and left debris, once the player has seen that.
    pub(super) fn has_left_debris(&self) -> bool {
        self.revealed_verdict().is_some_and(|verdict| verdict.leaves_debris)
    }

    /// How it ended, once the player has seen that.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.revealed_verdict().map(|verdict| &verdict.outcome)
    }
}

pub(super) fn judge_new_answer(
    _: On<Edited>,
    board: Res<Board>,
    jobs: Res<Jobs>,
    attempt: Option<ResMut<Attempt>>,
    mut progress: ResMut<Progress>,
) {
    let Some(mut attempt) = attempt else { return };
    let level = Arc::clone(&attempt.level);
    let answer = level.answer_in(board.timeline().seed()).unwrap_or_default();
    progress.keep_draft(&level, &answer);
    *attempt = Attempt::new(level, answer, &jobs);
}

pub(super) fn reveal_verdict(
    mut board: ResMut<Board>,
    mut playback: ResMut<Playback>,
    mut attempt: ResMut<Attempt>,
    mut won: MessageWriter<LevelWon>,
    mut notices: ResMut<Notices>,
    mut wake: ResMut<Wake>,
) {
    if let Some(Some(judgement)) = Job::take(&mut attempt.judging) {
        attempt.verdict = Some(judgement.verdict);
        attempt.fault = judgement.fault;
    }
    let Attempt { level, answer, verdict: Some(verdict), is_revealed, plays_on, .. } = &mut *attempt else {
        return;
    };
    let generation = board.grid().generation();
    if *plays_on && !playback.is_running() {
        *plays_on = false;
        if generation == verdict.generation {
            play_on(&board, &mut playback);
            wake.now();
        }
    }
    if generation == 0 {
        *is_revealed = false;
    }
    // Start stops on a dead board, which may be before the verdict.
    let is_decided = generation >= verdict.generation || board.has_died();
    if *is_revealed || !is_decided {
        return;
    }
    *is_revealed = true;
    // A goal about one generation may no longer hold in the next, so such a win stays on show.
    *plays_on = playback.is_open_ended()
        && matches!(verdict.outcome, Outcome::Won { .. })
        && !level.goal.is_about_a_moment();
    notices.dismiss_news();
    end_run_at(verdict.generation, &mut board, &mut playback);
    wake.now();
    if let Outcome::Won { score, stars } = verdict.outcome {
        won.write(LevelWon(Arc::clone(level), Record::new(stars, score, answer)));
    }
}

/// Lets the player see what a winning answer goes on to do, unless it is about to vanish.
fn play_on(board: &Board, playback: &mut Playback) {
    let soon = (0..GENERATIONS_WORTH_WATCHING).fold(board.grid().clone(), |grid, _| tick(&grid));
    if soon.population() > 0 {
        let now = board.grid().generation();
        let speed = if now == 1 { SPEED_AFTER_ONE_TICK.into() } else { playback.speed().watchable() };
        playback.set_speed(speed, now);
        playback.start_after(SECONDS_ON_THE_VERDICT, now);
    }
}

/// Once all that a win made has flown out of view, the board goes back to the moment of the win.
pub(super) fn return_to_the_win(
    attempt: Res<Attempt>,
    view: Res<View>,
    mut board: ResMut<Board>,
    mut playback: ResMut<Playback>,
) {
    if !playback.is_open_ended() {
        return;
    }
    let Some(verdict) = attempt.revealed_verdict() else { return };
    if matches!(verdict.outcome, Outcome::Won { .. }) && view.cells_under(board.grid(), view.area()) == 0 {
        end_run_at(verdict.generation, &mut board, &mut playback);
    }
}

pub(super) fn record_wins(mut won: MessageReader<LevelWon>, mut progress: ResMut<Progress>) {
    for LevelWon(level, record) in won.read() {
        progress.offer(level, record.clone());
    }
}
