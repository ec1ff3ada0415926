//! Commands for the duel.

use bevy::prelude::*;

use super::record::{DuelRecord, Opponent};
use super::table::{Choice, Table};
use crate::duel::Duel;
use crate::game::document::{BoardInput, Documents};
use crate::game::mode::Mode;

/// What a player can do in a duel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DuelCommand {
    /// Go to the latest game.
    Enter,
    /// Begin a game from a random start.
    New(Opponent),
    /// Play the latest game again from its start.
    Again,
    /// Go back to the game before this one.
    Previous,
    /// Make the move that is chosen.
    Confirm,
    /// Drop that move, or take back the last one.
    Undo,
    /// Choose a good move for the player.
    Suggest,
    /// Show this turn, counted from 0. One that has not been played is the present.
    Replay(u8),
}

pub fn handle(
    In(command): In<DuelCommand>,
    table: Option<ResMut<Table>>,
    mut record: ResMut<DuelRecord>,
    mut documents: Documents,
    mut commands: Commands,
) {
    match (command, table) {
        (DuelCommand::Enter, None)
        | (DuelCommand::New(_) | DuelCommand::Again | DuelCommand::Previous, _) => {
            match command {
                DuelCommand::New(Opponent::Teacher) => record.begin(Opponent::Teacher, Duel::lesson()),
                DuelCommand::New(opponent) => record.begin(opponent, Duel::new(fastrand::u64(..))),
                DuelCommand::Again => {
                    let opponent = record.opponent;
                    let mut duel = record.duel.clone();
                    duel.take_back_to(0);
                    record.begin(opponent, duel);
                }
                DuelCommand::Previous => {
                    if let Some((opponent, duel)) = record.previous.take() {
                        record.begin(opponent, duel);
                    }
                }
                _ => {}
            }
            documents.show_for_mode(record.duel.position().grid());
            Mode::Duel.enter(&mut commands);
            commands.insert_resource(Table::default());
        }
        (DuelCommand::Confirm, _) => commands.trigger(BoardInput::Confirm),
        (DuelCommand::Undo, Some(mut table)) => table.undo(&mut record, &mut documents.shown),
        (DuelCommand::Suggest, Some(mut table)) if table.can_suggest(&record) => table.suggest(&record),
        (DuelCommand::Replay(turn), Some(mut table)) => table.show(Some(turn), &record, &mut documents.shown),
        _ => {}
    }
}

/// Drops the move that a player is choosing, and returns whether there was one.
pub fn cancel(table: Option<ResMut<Table>>, record: Res<DuelRecord>) -> bool {
    let Some(mut table) = table else { return false };
    if !table.is_players_turn(&record) {
        return false;
    }
    let was_choosing = table.choice != Choice::None;
    table.choice = Choice::None;
    was_choosing
}
