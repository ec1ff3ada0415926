//! Turns keys, the pointer and chosen files into commands. It reads the window's events in their order, so that
//! nothing is lost or misplaced when several fall in one frame.

mod chords;
mod closing;
mod keyboard;
mod paths;
mod pointer;
mod script_events;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        closing::plugin,
        keyboard::plugin,
        paths::plugin,
        pointer::plugin,
        script_events::plugin,
    ));
}
