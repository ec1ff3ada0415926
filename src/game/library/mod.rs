//! The library: the built-in patterns, and those that the player has kept.

mod command;
pub(super) mod keep_dialog;
mod kept;
pub(super) mod shelves;

use bevy::prelude::*;

pub use self::command::LibraryCommand;
pub(super) use self::command::handle;
pub(super) use self::keep_dialog::KEEP;
pub(super) use self::kept::restore;
use super::frame::Step;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<command::SearchCalls>();
    app.init_resource::<kept::KeptPatterns>();
    app.add_systems(Update, kept::collect_changes.in_set(Step::Collect));
}
