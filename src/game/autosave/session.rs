//! Brings the tabs back at launch, and hands every change of them to the writer.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::command::EarlierBoards;
use super::earlier::EarlierFolder;
use super::session_writer::{KnownFiles, OwnFolder, SessionWriter, TABS, TabToStore, TabsToStore};
use super::stored_board::{ReadLog, StoredBoard, Unwritten};
use super::{left_tabs, version_1};
use crate::game::document::{
    Board, DocumentRef, Documents, Playback, SnapshotCache, TabContent, TabId, Tabs, Unread, View,
};
use crate::game::notices::Notices;
use crate::game::storage::{Folders, Saver};

/// The records that the tabs were restored from, which are stored again as they are until a tab is read.
#[derive(Resource)]
pub(super) struct Restored(HashMap<TabId, StoredBoard>);

/// Opens the tabs of the last launch, reading only the one in front, and keeps them stored from now on.
pub fn restore(
    folders: Res<Folders>,
    cache: Res<SnapshotCache>,
    mut documents: Documents,
    mut earlier_boards: ResMut<EarlierBoards>,
    mut commands: Commands,
) {
    let parent = folders.data.join("tabs");
    let earlier = Arc::new(EarlierFolder::new(folders.data.join("earlier")));
    let known = KnownFiles::default();
    let mut all_left = left_tabs::find(&parent, &earlier, &mut documents.shown.notices).into_iter();
    let mut own_folder = OwnFolder::None;
    let mut superseded = Vec::new();
    let mut restored = HashMap::new();
    if let Some(mut left) = all_left.next() {
        superseded.extend(all_left.filter_map(|other| left.take_over(other, &mut documents.shown.notices)));
        let unread =
            left.stored.tabs.iter().map(|board| unread(board, &left.folder, &cache, &known)).collect();
        let ids = documents.restore(unread, left.stored.current);
        restored.extend(ids.into_iter().zip(left.stored.tabs));
        own_folder = left.claim.map_or(OwnFolder::Unclaimed(left.folder), OwnFolder::Claimed);
    } else {
        superseded.extend(version_1::resume_latest(&folders.boards(), &mut documents, &cache));
    }
    let in_tabs = superseded.iter().map(|superseded| superseded.claim.path.clone()).collect();
    earlier_boards.start(Arc::clone(&earlier), folders.boards(), in_tabs);
    let writer = Mutex::new(SessionWriter::new(parent, own_folder, superseded, earlier, known));
    commands.insert_resource(Restored(restored));
    commands.insert_resource(Saver::new(TABS, move |tabs: &TabsToStore, occasion| {
        writer.lock().unwrap_or_else(PoisonError::into_inner).write(tabs, occasion)
    }));
}

fn unread(stored: &StoredBoard, folder: &Path, cache: &SnapshotCache, known: &KnownFiles) -> Unread {
    let board = stored.clone();
    let folder = folder.to_owned();
    let cache = cache.clone();
    let known = known.clone();
    Unread::new(&stored.details.title, stored.details.is_saved, move |notices: &mut Notices| {
        let mut log = ReadLog::default();
        let document = board.read(&folder, &cache, &mut log)?;
        known.add(log.read);
        for problem in log.problems {
            notices.warn(problem);
        }
        Ok(document)
    })
}

/// The open documents, as they are stored.
#[derive(SystemParam)]
pub(super) struct OpenTabs<'w> {
    tabs: Res<'w, Tabs>,
    board: Res<'w, Board>,
    view: Res<'w, View>,
    playback: Res<'w, Playback>,
}

impl OpenTabs<'_> {
    /// The document of each tab, unless it is still on disk.
    pub fn in_memory(&self) -> impl Iterator<Item = (TabId, Option<Unwritten>)> {
        let shown = DocumentRef { board: &self.board, view: &self.view, playback: &self.playback };
        self.tabs.contents().map(move |(id, content)| match content {
            TabContent::OnShow => (id, Some(Unwritten::of(shown))),
            TabContent::Waiting(document) => (id, Some(Unwritten::of(document.borrowed()))),
            TabContent::Unread(_) => (id, None),
        })
    }
}

pub(super) fn save_tabs(
    open: OpenTabs,
    earlier: Res<EarlierBoards>,
    If(restored): If<Res<Restored>>,
    mut saver: If<ResMut<Saver<TabsToStore>>>,
) {
    let to_store = |(id, board): (TabId, Option<Unwritten>)| match board {
        Some(board) => Some(TabToStore::InMemory(Box::new(board))),
        None => restored.0.get(&id).map(|board| TabToStore::Stored(Box::new(board.clone()))),
    };
    let now = TabsToStore {
        tabs: open.in_memory().filter_map(to_store).collect(),
        current: open.tabs.current_place(),
        earlier_boards: earlier.added,
    };
    if saver.offered() != Some(&now) {
        saver.save(now);
    }
}
