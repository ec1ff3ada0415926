//! Lanes and timing: the lane of a spaceship, how two stand to each other, and taking them back or on.

pub(super) mod card;
mod command;
pub(super) mod marks;
pub(super) mod retime_dialog;
mod retiming;
mod state;

use bevy::prelude::*;

pub use self::command::LaneCommand;
pub(super) use self::command::{cancel, handle};
pub(super) use self::retime_dialog::wait;
pub use self::state::Lanes;
use super::frame::Step;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Lanes>().init_resource::<retiming::Retiming>();
    app.add_observer(state::choose).add_observer(state::forget_on_another_board);
    app.add_systems(Update, retiming::collect.in_set(Step::Collect));
    app.add_systems(Update, (state::follow_chosen, state::find_pointed).in_set(Step::Follow));
}
