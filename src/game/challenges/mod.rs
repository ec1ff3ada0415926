//! The Challenges tab: the level in play, its verdict, and the sandbox that waits meanwhile.

mod progress;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;

pub use self::progress::{Progress, Record};
use super::background::Task;
use super::sleep::Alarm;
use super::{Board, Command, Notices, Step, Tool, View};
use crate::challenge::{Answer, Level, Outcome, Verdict, judge};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Challenges>();
    app.init_resource::<Progress>();
    app.add_systems(Update, (judge_answer, reveal_verdict).chain().in_set(Step::Follow));
}

/// The state of the tab.
#[derive(Resource, Default)]
pub struct Challenges {
    /// While there is one, the board is the level's.
    pub attempt: Option<Attempt>,
    pub(super) sandbox: Option<Sandbox>,
    /// The level to come back to.
    pub(super) last_level: Option<Arc<Level>>,
    /// Levels that were opened from files.
    pub(super) own_levels: Vec<Arc<Level>>,
    /// What was placed on each level when it was left.
    pub(super) drafts: HashMap<String, Answer>,
}

/// The sandbox as it was left.
pub(super) struct Sandbox {
    pub board: Board,
    pub view: View,
    pub tool: Tool,
}

/// A level in play.
pub struct Attempt {
    /// The level.
    pub level: Arc<Level>,
    /// The cells that are placed.
    pub answer: Answer,
    /// The board's chapter that the answer is from.
    chapter: Option<u64>,
    judging: Option<Task<Option<Verdict>>>,
    verdict: Option<Verdict>,
    /// Whether the board has run as far as the verdict.
    is_revealed: bool,
}

impl Attempt {
    pub(super) fn new(level: Arc<Level>) -> Self {
        Self { level, answer: Answer::new(), chapter: None, judging: None, verdict: None, is_revealed: false }
    }

    /// How it ended, once the player has seen that.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.verdict.as_ref().filter(|_| self.is_revealed).map(|verdict| &verdict.outcome)
    }
}

/// The verdict is worked out as soon as the answer changes, so that the run can stop on the very generation.
fn judge_answer(board: Res<Board>, mut challenges: ResMut<Challenges>, mut alarm: ResMut<Alarm>) {
    let Some(attempt) = &mut challenges.attempt else { return };
    if attempt.chapter != Some(board.chapter()) {
        let (level, answer) = (
            Arc::clone(&attempt.level),
            attempt.level.answer_in(board.timeline().seed()).unwrap_or_default(),
        );
        *attempt = Attempt {
            answer: answer.clone(),
            chapter: Some(board.chapter()),
            ..Attempt::new(Arc::clone(&level))
        };
        attempt.judging = Some(Task::once(move || judge(&level, &answer).ok()));
    }
    if let Some(verdict) = Task::take(&mut attempt.judging) {
        attempt.verdict = verdict;
    } else if attempt.judging.is_some() {
        alarm.wake_within(Duration::from_millis(15));
    }
}

fn reveal_verdict(
    board: Res<Board>,
    mut challenges: ResMut<Challenges>,
    mut progress: ResMut<Progress>,
    mut notices: ResMut<Notices>,
    mut commands: MessageWriter<Command>,
    mut alarm: ResMut<Alarm>,
) {
    let Some(Attempt { level, answer, verdict: Some(verdict), is_revealed, .. }) = &mut challenges.attempt
    else {
        return;
    };
    let generation = board.grid().generation();
    *is_revealed &= generation > 0;
    if *is_revealed || generation < verdict.generation {
        return;
    }
    *is_revealed = true;
    notices.dismiss_news();
    commands.write(Command::EndAt(verdict.generation));
    alarm.stay_awake();
    if let Outcome::Won { score, stars } = verdict.outcome {
        progress.offer(
            level,
            Record { stars, score, cells: answer.iter().map(|cell| [cell.x, cell.y]).collect() },
        );
    }
}
