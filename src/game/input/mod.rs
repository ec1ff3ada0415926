//! Turns keys and the pointer into commands. It reads the window's events in their order, so that nothing
//! is lost or misplaced when several fall in one frame.

pub(super) mod bindings;
mod keyboard;
mod pointer;

use bevy::prelude::*;
use bevy::window::WindowEvent;

pub(super) use self::pointer::Pointer;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<WindowEvent>();
    app.add_plugins((keyboard::plugin, pointer::plugin));
}
