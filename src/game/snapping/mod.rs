//! A ghost snaps to a lane: a part to where it takes a stream, and a signal to where a part takes it.

mod aiming;
pub(super) mod card;
pub(super) mod marks;
mod recognising;

use bevy::prelude::*;

use super::frame::Step;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<recognising::Recognition>().init_resource::<aiming::Aiming>();
    app.add_observer(aiming::snap_before_landing);
    app.add_systems(Update, (recognising::recognise, aiming::follow_pointer).chain().in_set(Step::Follow));
}
