//! Requests for another frame. Without one the game sleeps.

use std::time::Instant;

use bevy::prelude::*;

/// Layout and newly made textures take a few frames to settle.
const SETTLING_FRAMES: u8 = 3;

/// When the next frame is needed. Systems ask again in every frame.
#[derive(Resource)]
pub struct Wake {
    frames: u8,
    at: Option<Instant>,
}

/// When the game must draw again.
pub enum NextFrame {
    Now,
    /// At this time, if there is one, or sooner if anything happens.
    Later(Option<Instant>),
}

impl Default for Wake {
    fn default() -> Self {
        Self { frames: 4 * SETTLING_FRAMES, at: None }
    }
}

impl Wake {
    /// Asks for the next few frames.
    pub fn now(&mut self) {
        self.frames = self.frames.max(SETTLING_FRAMES);
    }

    /// Asks for a frame no later than `time`.
    pub fn at(&mut self, time: Instant) {
        self.at = Some(self.at.map_or(time, |earlier| earlier.min(time)));
    }

    /// Ends a frame, and returns when the next is needed.
    pub fn take(&mut self) -> NextFrame {
        let time = self.at.take();
        if self.frames == 0 {
            return NextFrame::Later(time);
        }
        self.frames -= 1;
        NextFrame::Now
    }
}
