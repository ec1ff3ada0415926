//! What is being worked on. A document is a board with its timeline, undo steps, view, speed and file.
//!
//! The document on show is the resources [`Board`], [`View`] and [`Playback`]. The others wait in [`Tabs`].

mod board;
mod budget;
mod cues;
mod documents;
mod editor;
mod history;
mod permissions;
mod playback;
mod script;
mod source;
mod tabs;
mod view;

use bevy::prelude::*;

pub use self::board::{Board, Version};
pub(super) use self::documents::{DocumentShown, Documents, TabShown};
pub(super) use self::editor::{Displaced, Drawn, Edited, Editor, Interrupted};
pub use self::history::Sample;
pub(super) use self::history::{Arrival, Chapter, Edit, Gesture, SnapshotCache, Timeline, Trace};
pub(super) use self::permissions::{Ability, BoardInput, Click, LENT, Permissions};
pub(super) use self::playback::Pace;
pub use self::playback::{Playback, Speed};
pub(super) use self::script::{PlacedLabel, placed};
pub(super) use self::source::{Contents, Origin};
pub(super) use self::tabs::{Document, DocumentRef, ReadFailure, TabContent, Unread};
pub use self::tabs::{TabId, Tabs};
pub use self::view::View;
pub(super) use self::view::Viewpoint;
use super::frame::Step;
use crate::life::Rect;

pub(super) fn plugin(app: &mut App) {
    let cache = SnapshotCache::default();
    app.insert_resource(Board::new(Contents::from_library(crate::library::first_scene()), &cache));
    app.insert_resource(cache);
    app.init_resource::<Playback>();
    app.init_resource::<Tabs>();
    // The first scene, with room to draw and for its glider to fly.
    app.insert_resource(View::opening_on(Rect::at((0, -2), 40, 28)));
    app.add_systems(Update, budget::forget_oldest_steps.in_set(Step::Follow));
}
