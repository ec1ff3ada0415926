//! The fixed-timestep system that runs `tick` on the board.

use bevy::prelude::*;

use crate::game::document::{Board, Playback};
use crate::life::tick;

/// The generations to compute in this fixed timestep.
#[derive(Resource, Default)]
pub(super) struct DueTicks(pub u128);

/// Computes each generation that is due, and shows it.
pub(super) fn tick_board(due: Res<DueTicks>, playback: Res<Playback>, mut board: ResMut<Board>) {
    for _ in 0..due.0 {
        let next = tick(board.grid());
        board.show_next(next);
        if playback.is_open_ended() && board.has_died() {
            return;
        }
    }
}
