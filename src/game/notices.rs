//! Short messages shown over the board.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::Step;
use super::sleep::Alarm;

const MOST_NOTICES: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>();
    app.add_systems(Update, expire_notices.in_set(Step::Follow));
}

/// One message.
pub struct Notice {
    /// What it says.
    pub text: String,
    /// Whether something failed or was lost.
    pub is_warning: bool,
    expires: Instant,
}

/// The messages on show, oldest first.
#[derive(Resource, Default, Deref)]
pub struct Notices(Vec<Notice>);

impl Notices {
    pub(super) fn tell(&mut self, text: impl Into<String>) {
        self.add(text.into(), false, Duration::from_secs(5));
    }

    pub(super) fn warn(&mut self, text: impl Into<String>) {
        self.add(text.into(), true, Duration::from_secs(20));
    }

    pub(super) fn dismiss(&mut self, text: &str) {
        self.0.retain(|notice| notice.text != text);
    }

    /// Removes everything but the warnings.
    pub(super) fn dismiss_news(&mut self) {
        self.0.retain(|notice| notice.is_warning);
    }

    fn add(&mut self, mut text: String, is_warning: bool, time: Duration) {
        // Errors from the core are written to follow a colon.
        if let Some(first) = text.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        self.dismiss(&text);
        self.0.push(Notice { text, is_warning, expires: Instant::now() + time });
        self.0.drain(..self.0.len().saturating_sub(MOST_NOTICES));
    }
}

fn expire_notices(mut notices: ResMut<Notices>, mut alarm: ResMut<Alarm>) {
    let now = Instant::now();
    notices.0.retain(|notice| notice.expires > now);
    for notice in notices.iter() {
        alarm.wake_within(notice.expires - now);
    }
}
