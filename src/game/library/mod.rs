//! The library: the built-in patterns, and those that the player has kept.

mod command;
pub(super) mod keep_dialog;
mod kept;
mod kept_parts;
mod part_details;
pub(super) mod shelves;

use bevy::prelude::*;

pub use self::command::LibraryCommand;
pub(super) use self::command::{SearchCalls, handle};
pub(super) use self::keep_dialog::KEEP;
pub(super) use self::kept::restore;
pub(super) use self::kept_parts::KeptParts;
use super::frame::Step;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<command::SearchCalls>();
    app.init_resource::<kept::KeptPatterns>();
    app.init_resource::<KeptParts>();
    app.add_systems(Update, (kept::collect_changes, kept_parts::measure_kept).chain().in_set(Step::Collect));
}
