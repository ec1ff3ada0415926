//! Exporting pictures and animations.

mod command;
pub(super) mod dialog;
mod preview;

use bevy::prelude::*;

pub(super) use self::command::{ANIMATION, cancel, handle, wait};
pub use self::command::{ExportCommand, PICTURE};
use super::frame::Step;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<command::Exports>().init_resource::<preview::Previewing>();
    app.add_systems(Update, (command::collect_exports, preview::play).in_set(Step::Collect));
}
