//! Lets the game sleep whenever nothing needs another frame.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy::winit::{UpdateMode, WinitSettings};

/// Input wakes the game at once, so this is only a safety net.
const LONGEST_SLEEP: Duration = Duration::from_mins(1);

/// Layout and newly made textures take a few frames to settle.
const SETTLING_FRAMES: u8 = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<RequestRedraw>();
    app.insert_resource(Alarm { frames: 4 * SETTLING_FRAMES, within: LONGEST_SLEEP });
    app.add_systems(Last, fall_asleep.in_set(super::Step::Sleep));
}

/// When the next frame is needed. Systems ask again in every frame.
#[derive(Resource)]
pub(super) struct Alarm {
    frames: u8,
    within: Duration,
}

impl Alarm {
    pub fn stay_awake(&mut self) {
        self.frames = self.frames.max(SETTLING_FRAMES);
    }

    pub fn wake_within(&mut self, time: Duration) {
        self.within = self.within.min(time);
    }
}

fn fall_asleep(mut alarm: ResMut<Alarm>, mut redraw: MessageWriter<RequestRedraw>, mut commands: Commands) {
    if alarm.frames > 0 {
        alarm.frames -= 1;
        redraw.write(RequestRedraw);
    }
    let mode = UpdateMode::reactive_low_power(std::mem::replace(&mut alarm.within, LONGEST_SLEEP));
    commands.insert_resource(WinitSettings { focused_mode: mode, unfocused_mode: mode });
}
