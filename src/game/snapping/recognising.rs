//! Finds out, in the background, whether the ghost is a part or a signal.

use std::sync::Arc;

use bevy::prelude::*;

use crate::building::{Held, Part, PartSet, Ship, shelf};
use crate::game::document::{Ability, Board};
use crate::game::editing::Hand;
use crate::game::jobs::{Job, Jobs};
use crate::game::library::KeptParts;
use crate::game::settings::Settings;
use crate::life::{Grid, Rule, RunHandle};

/// No part has more cells than this.
const MOST_CELLS: u128 = 1000;
/// The board's own spaceships are sent at a new part too, if it has no more cells than this.
const MOST_CELLS_ON_THE_BOARD: u128 = 5000;
/// So many parts that have been in hand are still recognised on the board.
const MOST_REMEMBERED: usize = 20;

/// What an answer holds for.
#[derive(Clone, PartialEq)]
struct Question {
    cells: Grid,
    rule: Rule,
    kept_parts: usize,
}

/// What the ghost is, and the parts that it may meet.
#[derive(Clone)]
pub(super) struct Recognised {
    pub held: Held,
    pub parts: Arc<PartSet>,
}

#[derive(Resource, Default)]
pub(super) struct Recognition {
    question: Option<Question>,
    job: Option<Job<Option<Recognised>>>,
    /// There is none while nothing that can snap is in hand.
    pub answer: Option<Recognised>,
    /// The parts that have been in hand and are in no library, the latest last.
    remembered: Vec<Arc<Part>>,
}

impl Recognition {
    /// Whether the answer holds for what is in hand now.
    pub fn is_for(&self, hand: &Hand, board: &Board) -> bool {
        let asked = self.question.as_ref().zip(hand.ghost.as_ref());
        asked.is_some_and(|(question, ghost)| {
            question.cells == *ghost.grid() && question.rule == *board.grid().rule()
        })
    }
}

pub(super) fn recognise(
    mut recognition: ResMut<Recognition>,
    (hand, board, settings): (Res<Hand>, Res<Board>, Res<Settings>),
    (kept, jobs): (Res<KeptParts>, Res<Jobs>),
) {
    let may_snap = hand.is_holding() && board.permissions().allows(Ability::Building) && settings.snaps;
    let ghost = hand.ghost.as_ref().filter(|ghost| may_snap && ghost.grid().population() <= MOST_CELLS);
    let rule = *board.grid().rule();
    let question =
        ghost.map(|ghost| Question { cells: ghost.grid().clone(), rule, kept_parts: kept.all().count() });
    if question != recognition.question {
        let others: Vec<Arc<Part>> = kept.all().chain(recognition.remembered.iter().cloned()).collect();
        let grid = board.grid().clone();
        recognition.answer = None;
        recognition.job = question.clone().map(|question| {
            jobs.start("trying a part", (), move |worker| answer(&question, others, &grid, &worker.token()))
        });
        recognition.question = question;
    }
    let Some(answer) = Job::take(&mut recognition.job).flatten() else { return };
    if let Held::Part(part) = &answer.held
        && part.name.is_none()
        && !recognition.remembered.contains(part)
    {
        if recognition.remembered.len() == MOST_REMEMBERED {
            recognition.remembered.remove(0);
        }
        recognition.remembered.push(Arc::clone(part));
    }
    recognition.answer = Some(answer);
}

fn answer(
    question: &Question,
    others: Vec<Arc<Part>>,
    board: &Grid,
    handle: &RunHandle,
) -> Option<Recognised> {
    let Question { cells, rule, .. } = question;
    let cells = cells.with_rule(*rule);
    let parts = Arc::new(PartSet::new(*rule, shelf().iter().cloned().chain(others)));
    let measured = || {
        let ships =
            if board.population() <= MOST_CELLS_ON_THE_BOARD { Ship::all_on(board) } else { Vec::new() };
        Part::measure(&cells, *rule, &ships, handle).map(Arc::new)
    };
    let held = Held::signal(&cells).or_else(|| parts.recognise(&cells).or_else(measured).map(Held::Part))?;
    Some(Recognised { held, parts })
}
