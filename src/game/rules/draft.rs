//! The rule that is being made in the rule editor, with its soup.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::sample::soup;
use crate::analysis::{Analyst, Identity, identify_with};
use crate::game::dialog::{Dialog, OpenDialog};
use crate::game::document::{Ability, Board};
use crate::game::jobs::{Job, Jobs};
use crate::game::notices::Notices;
use crate::game::settings::Settings;
use crate::game::wake::Wake;
use crate::life::{Edges, Grid, Rule, Transition, tick};

pub(super) const EDIT_RULE: Dialog = Dialog("Rule editor");
const SOUP_SIDE: u32 = 80;
const GENERATION_TIME: Duration = Duration::from_millis(50);
/// The selection is looked at for so many generations, or for so long.
const GENERATIONS: u128 = 2000;
const TIME_LIMIT: Duration = Duration::from_secs(5);

/// What a player can do in the rule editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DraftCommand {
    /// Open it on the board's rule.
    Open,
    /// Turn a transition on or off.
    Switch(Transition),
    /// Go on from this rule.
    Set(Rule),
    /// Run other random cells.
    NewSoup,
}

#[derive(Resource, Default)]
pub struct RuleDraft(pub(super) Option<Draft>);

pub(super) struct Draft {
    pub rule: Rule,
    pub transitions: Vec<Transition>,
    pub soup: Grid,
    seed: u64,
    next_tick: Instant,
    /// It finds out what the selection is.
    pub job: Option<Job<Option<Identity>>>,
    pub selected: Option<Identity>,
}

impl Draft {
    /// Whether the selected object needs a transition to be on, or to be off.
    pub fn demand_on(&self, transition: Transition) -> Option<bool> {
        let selected = self.selected.as_ref()?;
        let least = selected.min_rule?.has(transition);
        (least == selected.max_rule?.has(transition)).then_some(least)
    }

    fn restart(&mut self, rule: Rule) {
        self.rule = rule;
        self.soup = soup(rule.without_marks(), SOUP_SIDE, self.seed);
    }
}

pub fn handle(
    In(command): In<DraftCommand>,
    mut draft: ResMut<RuleDraft>,
    mut dialog: ResMut<OpenDialog>,
    mut notices: ResMut<Notices>,
    (board, jobs): (Res<Board>, Res<Jobs>),
) {
    match (command, &mut draft.0) {
        (DraftCommand::Open, _) if !board.permissions().allows(Ability::ChangeRules) => {}
        (DraftCommand::Open, slot) => match begin(&board, &jobs) {
            Some(begun) => {
                *slot = Some(begun);
                dialog.0 = Some(EDIT_RULE);
            }
            None => {
                notices.tell("The editor is for isotropic rules with eight or six neighbours, such as Life.");
            }
        },
        (_, None) => {}
        (DraftCommand::Switch(transition), Some(draft)) => {
            if let Ok(rule) = draft.rule.with_transition(transition, !draft.rule.has(transition)) {
                draft.restart(rule);
            }
        }
        (DraftCommand::Set(rule), Some(draft)) => draft.restart(rule),
        (DraftCommand::NewSoup, Some(draft)) => {
            draft.seed += 1;
            draft.restart(draft.rule);
        }
    }
}

fn begin(board: &Board, jobs: &Jobs) -> Option<Draft> {
    let rule = *board.grid().rule();
    let transitions = rule.transitions()?;
    let job = board.selected_cells().filter(|cells| cells.population() > 0).map(|cells| {
        jobs.start("identifying", (), move |worker| {
            identify_with(
                &cells.with_edges(Edges::PLANE),
                GENERATIONS,
                &mut Analyst::within(TIME_LIMIT, worker.token()),
            )
            .ok()
        })
    });
    let mut draft = Draft {
        rule,
        transitions,
        soup: Grid::default(),
        seed: 0,
        next_tick: Instant::now(),
        job,
        selected: None,
    };
    draft.restart(rule);
    Some(draft)
}

pub(super) fn run_soup(
    mut slot: ResMut<RuleDraft>,
    dialog: Res<OpenDialog>,
    settings: Res<Settings>,
    mut wake: ResMut<Wake>,
) {
    slot.0.take_if(|_| dialog.0 != Some(EDIT_RULE));
    let Some(draft) = &mut slot.0 else { return };
    if let Some(identity) = Job::take(&mut draft.job) {
        draft.selected = identity;
    }
    if Instant::now() >= draft.next_tick {
        // A background that blinks is shown only on every other generation.
        draft.soup = if draft.rule.alternates() { tick(&tick(&draft.soup)) } else { tick(&draft.soup) };
        draft.next_tick = Instant::now() + GENERATION_TIME * if settings.less_motion { 10 } else { 1 };
    }
    wake.at(draft.next_tick);
}
