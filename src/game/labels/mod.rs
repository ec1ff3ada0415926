//! The player's own texts on the board. They are kept in the pattern's comments.

pub(super) mod card;
mod command;
pub(super) mod dialog;
pub(super) mod marks;

use bevy::prelude::*;

pub use self::command::LabelCommand;
pub(super) use self::command::handle;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<command::LabelInDialog>();
}
