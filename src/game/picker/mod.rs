//! Choosing a file: in the system's dialog, or by typing its path where there is none.

mod command;
mod purpose;
mod system;
pub(super) mod typed;

use bevy::prelude::*;

pub(super) use self::command::{Chosen, handle};
pub use self::command::{Picker, PickerCommand};
pub use self::purpose::Purpose;
use super::frame::Step;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Picker>();
    app.add_message::<Chosen>();
    app.add_systems(Update, command::collect_choice.in_set(Step::Collect));
}
