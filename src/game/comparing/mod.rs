//! Shows another tab with the one in front, and marks the cells that differ. The other tab is never changed.

pub(super) mod bar;
mod command;
mod following;
pub(super) mod pane;
mod state;

use bevy::prelude::*;

pub use self::command::CompareCommand;
pub(super) use self::command::handle;
pub use self::state::{CompareChoices, Comparing, Layout};
use super::frame::Step;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Comparing>();
    app.add_systems(Update, following::follow.in_set(Step::Follow));
}
