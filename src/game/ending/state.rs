//! Keeps the card's words up to date, and lets the player put it away.

use bevy::prelude::*;

use super::text::EndingText;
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
    text: Option<EndingText>,
    is_dismissed: bool,
    short_life: Option<ShortLife>,
    explaining: Option<Job<Option<ShortLife>>>,
    is_explained: bool,
}

impl EndingCard {
    pub(super) fn shown(&self) -> Option<&EndingText> {
        if self.is_dismissed { None } else { self.text.as_ref() }
    }
}

pub fn handle(In(EndingCommand::Dismiss): In<EndingCommand>, mut card: ResMut<EndingCard>) {
    card.is_dismissed = true;
}

/// Puts the card away, and returns whether it was there.
pub fn cancel(mut card: ResMut<EndingCard>) -> bool {
    let was_shown = card.shown().is_some();
    if was_shown {
        card.is_dismissed = true;
    }
    was_shown
}

pub(super) fn follow_board(
    (board, census, jobs): (Res<Board>, Res<LiveCensus>, Res<Jobs>),
    mut card: ResMut<EndingCard>,
    mut wake: ResMut<Wake>,
) {
    let is_allowed = board.permissions().allows(Ability::Analysis);
    let seed = is_allowed.then(|| board.seed_version());
    if card.seed != seed {
        *card = EndingCard { seed, ..default() };
    }
    if !is_allowed {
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
    let text =
        if card.explaining.is_some() { None } else { EndingText::of(&board, &census, card.short_life) };
    if card.text != text {
        if text.is_none() {
            card.is_dismissed = false;
        }
        card.text = text;
        wake.now();
    }
}
