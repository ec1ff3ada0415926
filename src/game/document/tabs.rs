//! The list of open documents.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bevy::prelude::Resource;

use super::board::Board;
use super::history::unique_id;
use super::playback::Playback;
use super::view::View;
use crate::game::jobs::panic_text;
use crate::game::notices::Notices;
use crate::game::shortening::short_name;

/// A board with its view and its speed.
pub struct Document {
    pub board: Board,
    pub view: View,
    pub playback: Playback,
}

/// A document, whether it is on show or waits in a tab.
#[derive(Clone, Copy)]
pub struct DocumentRef<'a> {
    pub board: &'a Board,
    pub view: &'a View,
    pub playback: &'a Playback,
}

impl Document {
    pub fn borrowed(&self) -> DocumentRef<'_> {
        DocumentRef { board: &self.board, view: &self.view, playback: &self.playback }
    }
}

impl DocumentRef<'_> {
    /// A copy that is stopped, and has nothing to undo.
    pub(super) fn without_steps(self) -> Document {
        Document {
            board: self.board.without_steps(),
            view: self.view.clone(),
            playback: Playback::at(self.playback.speed(), self.playback.fixed_step()),
        }
    }
}

/// Why a stored document cannot be read.
#[derive(Clone, Debug, PartialEq)]
pub struct ReadFailure {
    pub message: String,
    /// Whether trying again in this launch may help.
    pub may_pass: bool,
}

/// Reads a document, and gives notice of any part that had to be left out.
type Read = dyn Fn(&mut Notices) -> Result<Document, ReadFailure> + Send + Sync;

/// A stored document, which is read only when it is first shown.
pub struct Unread {
    pub title: String,
    pub is_saved: bool,
    read: Box<Read>,
    /// Why the last try failed, if there was one.
    failure: Option<ReadFailure>,
}

impl Unread {
    pub fn new(
        title: &str,
        is_saved: bool,
        read: impl Fn(&mut Notices) -> Result<Document, ReadFailure> + Send + Sync + 'static,
    ) -> Self {
        Self { title: short_name(title), is_saved, read: Box::new(read), failure: None }
    }

    /// Reads the document, or keeps why that failed. A panic is caught, so that no stored tab can stop a launch.
    pub(super) fn read(&mut self, notices: &mut Notices) -> Option<Document> {
        let outcome = catch_unwind(AssertUnwindSafe(|| (self.read)(notices))).unwrap_or_else(|cause| {
            let message = format!("Petri failed while reading it: {}.", panic_text(&*cause));
            Err(ReadFailure { message, may_pass: false })
        });
        match outcome {
            Ok(document) => Some(document),
            Err(failure) => {
                self.failure = Some(failure);
                None
            }
        }
    }
}

/// Names a tab for as long as it is open, wherever it is moved to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TabId(u64);

/// Where a tab's document is.
pub enum TabContent {
    /// In the resources `Board`, `View` and `Playback`.
    OnShow,
    /// Here, paused.
    Waiting(Box<Document>),
    /// Still on disk.
    Unread(Unread),
}

/// The open documents, in the order of their tabs.
#[derive(Resource)]
pub struct Tabs {
    /// Never empty.
    pub(super) open: Vec<(TabId, TabContent)>,
    /// The tab in front. It too is waiting while a mode shows a document of its own.
    pub(super) current: usize,
    /// The documents that can be reopened, the latest last, each with the place that it had.
    pub(super) closed: Vec<(usize, Document)>,
}

impl Default for Tabs {
    fn default() -> Self {
        Self { open: vec![(TabId::new(), TabContent::OnShow)], current: 0, closed: Vec::new() }
    }
}

impl TabId {
    pub(super) fn new() -> Self {
        Self(unique_id())
    }
}

impl Tabs {
    /// The tabs, from the left.
    pub fn ids(&self) -> Vec<TabId> {
        self.open.iter().map(|(id, _)| *id).collect()
    }

    /// The tab in front.
    pub fn current(&self) -> TabId {
        self.open[self.current].0
    }

    /// The place of the tab in front, from 0.
    pub fn current_place(&self) -> usize {
        self.current
    }

    /// Whether there is a closed tab to reopen.
    pub fn can_reopen(&self) -> bool {
        !self.closed.is_empty()
    }

    /// Why the tab in front cannot be opened, if it cannot.
    pub(in crate::game) fn failure(&self) -> Option<&ReadFailure> {
        match &self.open[self.current].1 {
            TabContent::Unread(unread) => unread.failure.as_ref(),
            TabContent::OnShow | TabContent::Waiting(_) => None,
        }
    }

    pub(in crate::game) fn contents(&self) -> impl Iterator<Item = (TabId, &TabContent)> {
        self.open.iter().map(|(id, content)| (*id, content))
    }

    /// The document of a tab, if it is in memory and not on show.
    pub(in crate::game) fn waiting(&self, tab: TabId) -> Option<&Document> {
        match &self.open[self.place_of(tab)?].1 {
            TabContent::Waiting(document) => Some(document),
            TabContent::OnShow | TabContent::Unread(_) => None,
        }
    }

    /// The boards that are in memory and not on show, those of closed tabs first.
    pub(super) fn boards_mut(&mut self) -> impl Iterator<Item = &mut Board> {
        let waiting = self.open.iter_mut().filter_map(|(_, content)| match content {
            TabContent::Waiting(document) => Some(&mut document.board),
            TabContent::OnShow | TabContent::Unread(_) => None,
        });
        self.closed.iter_mut().map(|(_, document)| &mut document.board).chain(waiting)
    }

    pub(super) fn place_of(&self, tab: TabId) -> Option<usize> {
        self.open.iter().position(|(id, _)| *id == tab)
    }

    /// Moves a tab to another place.
    pub(in crate::game) fn reorder(&mut self, tab: TabId, place: usize) {
        let Some(from) = self.place_of(tab) else { return };
        let current = self.current();
        let moved = self.open.remove(from);
        self.open.insert(place.min(self.open.len()), moved);
        self.current = self.place_of(current).unwrap_or(0);
    }
}
