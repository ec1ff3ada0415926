//! Backwards, the daily puzzle. While it is in play there is a [`Solving`], and the board shows it.

pub(super) mod calendar;
mod command;
pub(super) mod marks;
pub(super) mod panel;
mod record;
mod solving;

use bevy::prelude::*;

pub use self::command::DailyCommand;
pub(super) use self::command::handle;
pub(super) use self::record::restore;
pub use self::record::{DailyRecord, Which};
pub use self::solving::Solving;
use super::frame::Step;
use super::mode::Mode;
use super::storage::save_changes_of;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<DailyRecord>()
        .init_resource::<solving::Making>()
        .init_resource::<solving::LeftHint>();
    save_changes_of::<DailyRecord>(app);
    app.add_observer(solving::take_input);
    app.add_systems(Update, solving::begin_when_made.in_set(Step::Collect));
    app.add_systems(OnExit(Mode::Daily), solving::leave);
}
