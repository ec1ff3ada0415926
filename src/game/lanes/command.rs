//! Commands for lanes and timing.

use bevy::prelude::*;

use super::retiming::Retimer;
use super::state::Lanes;
use crate::game::editing::{Hand, Tool};

/// What a player can do with lanes and timing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaneCommand {
    /// Move the selected spaceships on by so many generations, or back if that is negative.
    Retime(i64),
    /// Give that up.
    StopRetiming,
    /// Choose no spaceship.
    Forget,
    /// Likewise, and put the Lanes tool away.
    Close,
}

pub fn handle(In(command): In<LaneCommand>, mut retimer: Retimer, mut hand: ResMut<Hand>) {
    match command {
        LaneCommand::Retime(generations) => retimer.start(generations),
        LaneCommand::StopRetiming => retimer.retiming.0 = None,
        LaneCommand::Forget | LaneCommand::Close => {
            *retimer.lanes = Lanes::default();
            if command == LaneCommand::Close && hand.tool == Tool::Lanes {
                hand.tool = Tool::Draw;
            }
        }
    }
}

/// Gives up a rewind, or else the chosen spaceships. Returns whether there was either.
pub fn cancel(mut retimer: Retimer) -> bool {
    retimer.retiming.0.take().is_some() || !std::mem::take(&mut retimer.lanes.chosen).is_empty()
}
