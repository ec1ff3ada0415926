//! Working with several documents: the strip of tabs, and its commands.

mod command;
pub(super) mod strip;
pub(super) mod unopened;

use bevy::prelude::*;

pub use self::command::TabCommand;
pub(super) use self::command::handle;
use super::frame::Step;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, unopened::retry_when_due.in_set(Step::Collect).run_if(unopened::may_open_later));
}
