//! Lets the game sleep whenever nothing needs another frame.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};

use crate::game::frame::Step;
use crate::game::jobs::Jobs;
use crate::game::wake::{NextFrame, Wake};

/// Input, jobs and the timer wake the game at once, so this is only a safety net.
const LONGEST_SLEEP: Duration = Duration::from_mins(1);

pub(super) fn plugin(app: &mut App) {
    let proxy = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let jobs = app.world().resource::<Jobs>().clone();
    // Sending fails only once the game has ended.
    jobs.wake_by(move || _ = proxy.send_event(WinitUserEvent::WakeUp));

    // Bevy draws a frame whenever the update mode changes, so the mode is fixed and a thread keeps the time.
    let mode = UpdateMode::reactive_low_power(LONGEST_SLEEP);
    app.insert_resource(WinitSettings { focused_mode: mode, unfocused_mode: mode });
    let (timer, requests) = mpsc::channel();
    std::thread::spawn(move || wake_at(&requests, &jobs));
    app.insert_resource(Timer(timer));
    app.add_systems(Last, fall_asleep.in_set(Step::Sleep));
}

/// Tells the timing thread when to wake the game. Each time replaces the one before.
#[derive(Resource)]
struct Timer(Sender<Option<Instant>>);

fn wake_at(times: &Receiver<Option<Instant>>, jobs: &Jobs) {
    let mut next: Option<Instant> = None;
    loop {
        let timeout = match next.take() {
            Some(time) => time.saturating_duration_since(Instant::now()),
            None => Duration::MAX,
        };
        match times.recv_timeout(timeout) {
            Ok(time) => next = time,
            Err(RecvTimeoutError::Timeout) => jobs.wake_game(),
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

fn fall_asleep(mut wake: ResMut<Wake>, timer: Res<Timer>, mut redraw: MessageWriter<RequestRedraw>) {
    match wake.take() {
        NextFrame::Now => {
            redraw.write(RequestRedraw);
        }
        NextFrame::Later(time) => {
            // The thread listens for as long as there is a sender.
            let _ = timer.0.send(time);
        }
    }
}
