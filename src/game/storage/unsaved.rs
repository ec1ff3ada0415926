//! What is not on disk yet, and why.

use std::collections::BTreeMap;

use bevy::prelude::Resource;

/// The things that have changes which are not yet on disk.
#[derive(Resource, Default)]
pub struct Unsaved {
    /// By what they are, to complete "Cannot save ...". Those that failed at quitting say why.
    pub(super) things: BTreeMap<&'static str, Option<Failure>>,
    /// Whether the game is about to quit, so that all is written within this frame.
    pub(in crate::game) is_quitting: bool,
}

/// A write that failed when the game was about to quit.
pub(in crate::game) struct Failure {
    pub cause: String,
    /// The name and text of the file, if it is one that can be written elsewhere.
    pub record: Option<(String, String)>,
}

impl Unsaved {
    /// Whether everything is on disk.
    pub fn is_empty(&self) -> bool {
        self.things.is_empty()
    }

    /// Read this in the frame of quitting, after the writing.
    pub(in crate::game) fn failures(&self) -> impl Iterator<Item = (&'static str, &Failure)> {
        self.things.iter().filter_map(|(what, failure)| Some((*what, failure.as_ref()?)))
    }
}
