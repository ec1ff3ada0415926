//! The game in progress or last played, which is kept from one launch to the next.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::duel::{Duel, Position, Side, Strength};
use crate::game::notices::Notices;
use crate::game::storage::{Folders, keep_record};

/// Who plays orange.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Opponent {
    /// The computer at its weakest, with advice for the player.
    Teacher,
    /// The computer.
    Computer(Strength),
    /// Someone at the same screen.
    Friend,
}

impl Opponent {
    pub(super) fn offers_suggestions(self) -> bool {
        matches!(self, Self::Teacher | Self::Computer(Strength::Easy))
    }

    /// How the computer plays in this position, if it is to move.
    pub(super) fn strength_in(self, position: Position) -> Option<Strength> {
        if position.mover() == Side::Green || position.ending().is_some() {
            return None;
        }
        match self {
            Self::Teacher => Some(Strength::Easy),
            Self::Computer(strength) => Some(strength),
            Self::Friend => None,
        }
    }
}

/// The latest game. Before any other, it is the one that teaches.
#[derive(Resource, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DuelRecord {
    /// Who plays orange.
    pub opponent: Opponent,
    /// Its start and moves.
    pub duel: Duel,
    /// The last game before it in which a move was made.
    #[serde(default)]
    pub(super) previous: Option<(Opponent, Duel)>,
}

impl DuelRecord {
    pub(super) fn begin(&mut self, opponent: Opponent, duel: Duel) {
        let last_opponent = std::mem::replace(&mut self.opponent, opponent);
        let last_duel = std::mem::replace(&mut self.duel, duel);
        if !last_duel.moves().is_empty() {
            self.previous = Some((last_opponent, last_duel));
        }
    }
}

impl Default for DuelRecord {
    fn default() -> Self {
        Self { opponent: Opponent::Teacher, duel: Duel::lesson(), previous: None }
    }
}

/// Reads the stored game, and stores every change from now on.
pub fn restore(folders: Res<Folders>, mut notices: ResMut<Notices>, mut commands: Commands) {
    keep_record::<DuelRecord>(
        "the duel",
        folders.data.join("duel.json"),
        |ours, _| ours,
        &mut notices,
        &mut commands,
    );
}
