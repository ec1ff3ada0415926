//! Connects the panels to the system's screen reader, through AccessKit.

use std::sync::{Arc, PoisonError};
use std::time::Duration;

use bevy::a11y::{AccessibilityRequested, ActionRequest};
use bevy::prelude::*;
use bevy::winit::accessibility::WinitActionRequestHandlers;
use bevy_egui::egui::Event;
use bevy_egui::{EguiContext, EguiInput, EguiPreUpdateSet};

use crate::game::jobs::Jobs;
use crate::game::wake::Wake;

const LOOK_FOR_REQUESTS_EVERY: Duration = Duration::from_millis(100);

pub(super) fn plugin(app: &mut App) {
    let before_panels =
        pass_on_requests.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    app.add_systems(PreUpdate, (before_panels, wake_for_requests));
}

/// `bevy_egui` sends the controls to a screen reader, and passes none of its clicks back.
fn pass_on_requests(
    requested: Res<AccessibilityRequested>,
    mut requests: MessageReader<ActionRequest>,
    context: Single<(&mut EguiContext, &mut EguiInput)>,
) {
    let (mut context, mut input) = context.into_inner();
    if requested.get() {
        context.get_mut().enable_accesskit();
    } else {
        context.get_mut().disable_accesskit();
    }
    input.events.extend(requests.read().map(|request| Event::AccessKitActionRequest(request.0.clone())));
}

/// Bevy queues a screen reader's requests without waking the game, so a thread watches the queue once one listens.
fn wake_for_requests(
    requested: Res<AccessibilityRequested>,
    handlers: Res<WinitActionRequestHandlers>,
    jobs: Res<Jobs>,
    mut is_watching: Local<bool>,
    mut wake: ResMut<Wake>,
) {
    if !requested.get() {
        return;
    }
    let Some(queue) = handlers.values().next() else { return };
    if !queue.lock().unwrap_or_else(PoisonError::into_inner).is_empty() {
        wake.now();
    }
    if *is_watching {
        return;
    }
    *is_watching = true;
    let queue = Arc::clone(queue);
    let jobs = jobs.clone();
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(LOOK_FOR_REQUESTS_EVERY);
            if !queue.lock().unwrap_or_else(PoisonError::into_inner).is_empty() {
                jobs.wake_game();
            }
        }
    });
}
