//! Foresight, which draws the future under the present, and Find a fit.

pub(super) mod card;
mod command;
pub(super) mod fit_panel;
mod fitting;
mod looking;
pub(super) mod marks;

use bevy::prelude::*;

pub use self::command::ForesightCommand;
pub(super) use self::command::{cancel, handle};
pub use self::fitting::Fitting;
pub use self::looking::Foresight;
use super::frame::Step;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Foresight>().init_resource::<Fitting>();
    app.add_systems(Update, (fitting::collect_fits, looking::look_ahead).chain().in_set(Step::Follow));
}
