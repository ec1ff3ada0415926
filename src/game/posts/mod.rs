//! LifeViewer's scripts on the board, and copying the board as a post.

mod command;
pub(super) mod details;
mod following;
pub(super) mod marks;

use bevy::prelude::*;

pub use self::command::PostCommand;
pub(super) use self::command::handle;
use super::frame::Step;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, following::follow_script.in_set(Step::Follow).after(super::camera::move_view));
}
