//! The cell cursor, with which the keys do what the pointer does.

pub(super) mod board;
mod command;
mod state;

use bevy::prelude::*;

pub use self::command::CursorCommand;
pub(super) use self::command::{cancel, handle};
pub use self::state::Cursor;
use super::camera::move_view;
use super::frame::Step;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Cursor>();
    app.add_observer(state::reset).add_observer(state::end_gesture);
    app.add_systems(Update, state::keep_in_view.after(move_view).in_set(Step::Follow));
}
