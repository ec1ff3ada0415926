//! The window's close button, which means Quit.

use bevy::prelude::*;
use bevy::window::WindowEvent;

use crate::game::command::{AppCommand, Command};
use crate::game::frame::Step;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, read_close_requests.in_set(Step::Input));
}

fn read_close_requests(mut events: MessageReader<WindowEvent>, mut commands: MessageWriter<Command>) {
    for _ in events.read().filter(|event| matches!(event, WindowEvent::WindowCloseRequested(_))) {
        commands.write(AppCommand::Quit.into());
    }
}
