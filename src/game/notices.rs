//! Short messages shown over the board.

use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::frame::Step;
use super::shortening::shortened;
use super::wake::Wake;

const MOST_NOTICES: usize = 3;
/// In characters.
const LONGEST_NOTICE: usize = 600;
const TIME_FOR_NEWS: Duration = Duration::from_secs(5);
const TIME_FOR_A_WARNING: Duration = Duration::from_secs(20);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>();
    app.add_systems(Last, expire_notices.after(Step::Save).before(Step::Sleep));
}

/// Tells one notice from every other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NoticeId(u64);

/// What a player can do with a notice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoticeCommand {
    /// Remove it.
    Dismiss(NoticeId),
}

pub(super) fn handle(In(NoticeCommand::Dismiss(id)): In<NoticeCommand>, mut notices: ResMut<Notices>) {
    notices.shown.retain(|notice| notice.id != id);
}

/// One message.
pub struct Notice {
    /// Which one it is.
    pub id: NoticeId,
    /// What it says.
    pub text: String,
    /// Whether something failed or was lost.
    pub is_warning: bool,
    expires: Instant,
}

/// The messages on show, oldest first.
#[derive(Resource, Default, Deref)]
pub struct Notices {
    #[deref]
    shown: Vec<Notice>,
    added: u64,
}

impl Notices {
    pub(super) fn tell(&mut self, text: impl Into<String>) {
        self.add(text.into(), false, TIME_FOR_NEWS);
    }

    pub(super) fn warn(&mut self, text: impl Into<String>) {
        self.add(text.into(), true, TIME_FOR_A_WARNING);
    }

    /// Shows each of the core's warnings as a sentence.
    pub(super) fn warn_of(&mut self, warnings: &[impl std::fmt::Display]) {
        for warning in warnings {
            self.warn(format!("{warning}."));
        }
    }

    /// Removes any notice that begins with these words, to make way for a later one.
    pub(super) fn retract(&mut self, beginning: &str) {
        self.shown.retain(|notice| !notice.text.starts_with(beginning));
    }

    /// Removes everything but the warnings.
    pub(super) fn dismiss_news(&mut self) {
        self.shown.retain(|notice| notice.is_warning);
    }

    fn add(&mut self, text: String, is_warning: bool, time: Duration) {
        let text = capitalised(shortened(&text, LONGEST_NOTICE));
        // A message that is repeated is shown once.
        self.shown.retain(|notice| notice.text != text);
        self.added += 1;
        self.shown.push(Notice {
            id: NoticeId(self.added),
            text,
            is_warning,
            expires: Instant::now() + time,
        });
        let excess = self.shown.len().saturating_sub(MOST_NOTICES);
        self.shown.drain(..excess);
    }
}

/// The text with a capital first letter. The core's errors and warnings have none, since they follow a colon.
pub(super) fn capitalised(mut text: String) -> String {
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

fn expire_notices(mut notices: ResMut<Notices>, mut wake: ResMut<Wake>) {
    let now = Instant::now();
    if notices.iter().any(|notice| notice.expires <= now) {
        notices.shown.retain(|notice| notice.expires > now);
    }
    if notices.is_changed() {
        wake.now();
    }
    for notice in notices.iter() {
        wake.at(notice.expires);
    }
}
