//! The card that says how a board has ended, and leads back to the drawing.

pub(super) mod card;
mod state;
mod text;

use bevy::prelude::*;

pub use self::state::EndingCommand;
pub(super) use self::state::{cancel, handle};
use super::frame::Step;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<state::EndingCard>();
    app.add_systems(Update, state::follow_board.in_set(Step::Draw));
}
