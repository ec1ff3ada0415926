//! Keeps the card's words up to date, and lets the player put it away.

use bevy::prelude::*;

use super::report::Report;
use crate::analysis::ShortLife;
use crate::game::analysis::LiveCensus;
use crate::game::document::{Ability, Board, Version};
use crate::game::jobs::{Job, Jobs};
use crate::game::wake::Wake;
use crate::life::Grid;

/// What a player can do with the card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndingCommand {
    /// Put it away, until the board ends again.
    Dismiss,
}

/// The card for the seed of the board on show.
#[derive(Resource, Default)]
pub struct EndingCard {
    seed: Option<Version>,
    report: Option<Report>,
    is_dismissed: bool,
    short_life: Option<ShortLife>,
    explaining: Option<Job<Option<ShortLife>>>,
    is_explained: bool,
}

impl EndingCard {
    pub(super) fn shown(&self) -> Option<&Report> {
        self.report.as_ref().filter(|_| !self.is_dismissed)
    }
}

pub fn handle(In(EndingCommand::Dismiss): In<EndingCommand>, mut card: ResMut<EndingCard>) {
    card.is_dismissed = true;
}

/// Puts the card away, and returns whether it was there.
pub fn cancel(mut card: ResMut<EndingCard>) -> bool {
    let was_shown = card.shown().is_some();
    card.is_dismissed |= was_shown;
    was_shown
}

pub(super) fn follow_board(
    (board, census, jobs): (Res<Board>, Res<LiveCensus>, Res<Jobs>),
    mut card: ResMut<EndingCard>,
    mut wake: ResMut<Wake>,
) {
    let seed = Some(board.seed_version()).filter(|_| board.permissions().allows(Ability::Analysis));
    if card.seed != seed {
        *card = EndingCard { seed, ..default() };
    }
    if seed.is_none() {
        return;
    }
    if !card.is_explained && (board.has_died() || census.settled().is_some()) {
        let explain = |seed: &Grid| ShortLife::of(seed).or_else(|| ShortLife::of_loose_cells(seed));
        let seed = board.timeline().seed().clone();
        card.explaining = Some(jobs.start("explaining an ending", (), move |_| explain(&seed)));
        card.is_explained = true;
    }
    if let Some(short_life) = Job::take(&mut card.explaining) {
        card.short_life = short_life;
    }
    let report = Report::of(&board, &census, card.short_life).filter(|_| card.explaining.is_none());
    if card.report != report {
        card.is_dismissed &= report.is_some();
        card.report = report;
        wake.now();
    }
}
