//! Opening, switching and closing documents.

use std::mem::replace;
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::board::Board;
use super::cues::Cues;
use super::editor::{Displaced, Editor};
use super::history::SnapshotCache;
use super::permissions::{Ability, ModeOnly, TabsOnly};
use super::playback::{Playback, Speed};
use super::source::Contents;
use super::tabs::{Document, TabContent, TabId, Tabs, Unread};
use super::view::View;
use crate::game::settings::Settings;
use crate::life::{Edges, Grid};

/// So many closed tabs can be reopened.
const MOST_CLOSED: usize = 10;
/// The margin, in cells, that is shown around a mode's pattern on the plane.
const ROOM_ON_THE_PLANE: u32 = 18;

/// Announces that a tab has come to the front, in place of another or of a mode's own document.
#[derive(Event)]
pub struct TabShown;

/// Announces that another document is on show, be it a tab's or a mode's.
#[derive(Event)]
pub struct DocumentShown;

/// All the documents.
#[derive(SystemParam)]
pub struct Documents<'w, 's> {
    /// The one on show.
    pub shown: Editor<'w, 's>,
    pub tabs: ResMut<'w, Tabs>,
    pub settings: ResMut<'w, Settings>,
    cache: Res<'w, SnapshotCache>,
}

impl Documents<'_, '_> {
    /// A document that is in no tab yet, with any step that its comments ask for. Its speed is the one that was last
    /// chosen, unless that is too fast to watch.
    pub fn create(&self, contents: Contents) -> Document {
        let playback =
            Playback::at(Speed::from(self.settings.speed).watchable(), contents.pattern.info.step());
        Document { board: Board::new(contents, &self.cache), view: View::default(), playback }
    }

    /// Shows a pattern: in the tab that shows it already, in the present one if that is untouched, or in a new one.
    pub fn open(&mut self, contents: Contents) {
        if self.show_tab_with(&contents) {
            return;
        }
        if self.is_untouched() {
            self.open_in_place(contents);
        } else {
            self.add(self.opened(contents));
        }
    }

    /// Shows a pattern in place of the document in front, which is dropped with its undo steps.
    pub fn open_instead(&mut self, contents: Contents) {
        let place = self.tabs.current;
        self.insert(place, self.opened(contents));
        self.tabs.open.remove(place + 1);
    }

    /// A document for a pattern that has just been opened, and so is to follow its script.
    fn opened(&self, contents: Contents) -> Document {
        let cues = Cues::of(&contents.pattern);
        let mut document = self.create(contents);
        document.playback.cues = cues;
        document
    }

    /// The document of a tab that is not on show, which is read now if it has to be.
    pub fn waiting(&mut self, tab: TabId) -> Option<&Document> {
        let place = self.tabs.place_of(tab)?;
        let document = self.take(place)?;
        self.tabs.open[place].1 = TabContent::Waiting(Box::new(document));
        self.tabs.waiting(tab)
    }

    /// The parts of a tab's document, whether it is on show or not. It is read now if it has to be.
    pub fn parts_of(&mut self, tab: TabId) -> Option<(&mut Board, &mut View, &mut Playback)> {
        let place = self.tabs.place_of(tab)?;
        if matches!(self.tabs.open[place].1, TabContent::Unread(_)) {
            self.waiting(tab)?;
        }
        match &mut self.tabs.open[place].1 {
            TabContent::OnShow => {
                Some((&mut self.shown.board, &mut self.shown.view, &mut self.shown.playback))
            }
            TabContent::Waiting(document) => {
                Some((&mut document.board, &mut document.view, &mut document.playback))
            }
            TabContent::Unread(_) => None,
        }
    }

    /// Adds an empty tab at the end, and leaves the one in front as it is.
    pub fn add_behind(&mut self) -> TabId {
        let tab = TabId::new();
        let document = self.empty();
        self.tabs.open.push((tab, TabContent::Waiting(Box::new(document))));
        tab
    }

    /// Closes a tab that holds nothing of the player's, so that nothing is kept of it.
    pub fn discard(&mut self, tab: TabId) {
        self.remove(tab);
    }

    /// Brings forward the tab that shows this file as it is on disk, and returns whether there is one. If not, the
    /// present tab comes forward.
    pub fn show_tab_with(&mut self, contents: &Contents) -> bool {
        let shows_it =
            |board: &Board| board.file().is_some() && *board.origin() == contents.origin && board.is_saved();
        let place = self.tabs.open.iter().position(|(_, content)| match content {
            TabContent::OnShow => shows_it(&self.shown.board),
            TabContent::Waiting(document) => shows_it(&document.board),
            TabContent::Unread(_) => false,
        });
        self.show_place(place.unwrap_or(self.tabs.current));
        shows_it(&self.shown.board)
    }

    /// Shows a pattern in the present tab, as a step that can be undone.
    pub fn open_in_place(&mut self, contents: Contents) {
        let speed = self.shown.playback.speed().watchable();
        *self.shown.playback = Playback::at(speed, contents.pattern.info.step());
        self.shown.playback.cues = Cues::of(&contents.pattern);
        self.shown.replace(contents);
        self.shown.view.fit();
        self.shown.commands.trigger(TabShown);
    }

    /// Whether the tab in front is on show and holds nothing of the player's.
    fn is_untouched(&self) -> bool {
        matches!(self.tabs.open[self.tabs.current].1, TabContent::OnShow) && self.shown.board.is_untouched()
    }

    /// Shows a whole document: in place of the present one if that is untouched, or in a new tab.
    pub fn open_document(&mut self, document: Document) {
        let place = self.tabs.current;
        self.show_place(place);
        if self.is_untouched() {
            self.insert(place, document);
            self.tabs.open.remove(place + 1);
        } else {
            self.add(document);
        }
    }

    /// Shows a document in a new tab at the end.
    fn add(&mut self, document: Document) {
        self.insert(self.tabs.open.len(), document);
    }

    /// Shows an empty plane, under the rule in use, in a new tab.
    pub fn add_empty(&mut self) {
        self.add(self.empty());
    }

    /// Replaces all the tabs by stored ones, shows one of them, and returns their ids.
    pub fn restore(&mut self, stored: Vec<Unread>, current: usize) -> Vec<TabId> {
        if stored.is_empty() {
            return Vec::new();
        }
        self.tabs.open =
            stored.into_iter().map(|unread| (TabId::new(), TabContent::Unread(unread))).collect();
        self.tabs.current = current.min(self.tabs.open.len() - 1);
        self.show_current();
        self.tabs.ids()
    }

    /// Brings a tab to the front.
    pub fn show(&mut self, tab: TabId) {
        if let Some(place) = self.tabs.place_of(tab) {
            self.show_place(place);
        }
    }

    /// Tries again to read the tab in front, if it is in view and could not be read.
    pub fn retry(&mut self) {
        let is_in_view = self.shown.board.permissions().allows(Ability::Tabs);
        if is_in_view && let Some(document) = self.take(self.tabs.current) {
            self.show_in_current(document);
        }
    }

    /// Shows a mode's own document, until a tab is shown again.
    pub fn show_outside_tabs(&mut self, document: Document) {
        self.swap(document);
    }

    /// Shows a board that only its mode may change, as large as it fits.
    pub fn show_for_mode(&mut self, grid: Grid) {
        // On the plane it is the cells that fit, with room to spread.
        let scene = grid.edges().board().or(grid.bounds().map(|cells| cells.grown(ROOM_ON_THE_PLANE)));
        let mut document = self.create(Contents::from_library(grid.into()));
        document.board = document.board.limited_by(Arc::new(ModeOnly));
        if let Some(scene) = scene {
            document.view.show_scene(scene);
        }
        self.show_outside_tabs(document);
    }

    /// Closes a tab. The last one gives way to an empty one.
    pub fn close(&mut self, tab: TabId) {
        let Some((place, document)) = self.remove(tab) else { return };
        let Some(document) = document else {
            self.shown.notices.tell("Its cells will be under File > Earlier boards once they can be read.");
            return;
        };
        if document.board.has_unsaved_work() {
            self.shown.commands.trigger(Displaced(document.borrowed().without_steps()));
        }
        if self.tabs.closed.len() == MOST_CLOSED {
            self.tabs.closed.remove(0);
        }
        self.tabs.closed.push((place, document));
    }

    /// Takes a tab out of the list. Returns its place, and its document if that can be read.
    fn remove(&mut self, tab: TabId) -> Option<(usize, Option<Document>)> {
        let place = self.tabs.place_of(tab)?;
        if self.tabs.open.len() == 1 {
            self.add_empty();
        } else if place == self.tabs.current {
            self.show_place(if place + 1 < self.tabs.open.len() { place + 1 } else { place - 1 });
        }
        let document = self.take(place);
        self.tabs.open.remove(place);
        if self.tabs.current > place {
            self.tabs.current -= 1;
        }
        Some((place, document))
    }

    /// Brings back the tab that was closed last.
    pub fn reopen(&mut self) {
        if let Some((place, document)) = self.tabs.closed.pop() {
            self.insert(place.min(self.tabs.open.len()), document);
        }
    }

    /// Every board that is in memory, those of closed tabs included.
    pub fn boards_mut(&mut self) -> impl Iterator<Item = &mut Board> {
        self.tabs.boards_mut().chain([&mut *self.shown.board])
    }

    fn empty(&self) -> Document {
        self.create(Contents::from_library(Grid::new(*self.shown.board.grid().rule(), Edges::PLANE).into()))
    }

    fn insert(&mut self, place: usize, document: Document) {
        self.tabs.open.insert(place, (TabId::new(), TabContent::Waiting(Box::new(document))));
        if self.tabs.current >= place {
            self.tabs.current += 1;
        }
        self.show_place(place);
    }

    fn show_place(&mut self, place: usize) {
        if !matches!(self.tabs.open[place].1, TabContent::OnShow) {
            self.tabs.current = place;
            self.show_current();
        }
    }

    /// A tab that cannot be read stays as it is, and an empty board stands in for it.
    fn show_current(&mut self) {
        if let Some(document) = self.take(self.tabs.current) {
            return self.show_in_current(document);
        }
        let mut stand_in = self.create(Contents::from_library(Grid::default().into()));
        stand_in.board = stand_in.board.limited_by(Arc::new(TabsOnly));
        self.swap(stand_in);
        self.shown.commands.trigger(TabShown);
    }

    fn show_in_current(&mut self, document: Document) {
        self.swap(document);
        let current = self.tabs.current;
        self.tabs.open[current].1 = TabContent::OnShow;
        self.shown.commands.trigger(TabShown);
    }

    /// Takes the document out of a tab that is not on show, unless it cannot be read.
    fn take(&mut self, place: usize) -> Option<Document> {
        let empty = self.empty();
        let mut document = match &mut self.tabs.open[place].1 {
            TabContent::OnShow => return None,
            TabContent::Waiting(document) => replace(&mut **document, empty),
            TabContent::Unread(unread) => unread.read(&mut self.shown.notices)?,
        };
        document.board.check_file();
        Some(document)
    }

    /// Shows `document`. The one that was on show goes back to its tab, if it has one.
    fn swap(&mut self, Document { board, mut view, playback }: Document) {
        self.shown.interrupt();
        self.shown.notices.dismiss_news();
        self.shown.commands.trigger(DocumentShown);
        view.take_area_of(&self.shown.view);
        let hidden = Document {
            board: replace(&mut *self.shown.board, board),
            view: replace(&mut *self.shown.view, view),
            playback: replace(&mut *self.shown.playback, playback),
        };
        let mut contents = self.tabs.open.iter_mut().map(|(_, content)| content);
        if let Some(content) = contents.find(|content| matches!(content, TabContent::OnShow)) {
            *content = TabContent::Waiting(Box::new(hidden));
        }
    }
}
