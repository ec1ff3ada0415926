//! Quitting: everything is stored first, and if that fails the player is asked.

mod archive;
mod command;
pub(super) mod dialog;

use bevy::prelude::*;

pub use self::command::QuitCommand;
pub(super) use self::command::{SAVE_ELSEWHERE, begin, handle};
use super::frame::Step;
use super::storage::Writing;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<command::Quitting>();
    app.add_systems(Last, command::quit_or_ask.after(Writing).before(Step::Sleep));
}
