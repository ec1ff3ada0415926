//! Brings the tabs back at launch, and hands every change of them to the writer.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use bevy::prelude::*;

use super::claim::{Claim, latest_first, paths_in};
use super::command::EarlierBoards;
use super::earlier::EarlierFolder;
use super::session_writer::{SessionWriter, StoredTabs, TABS_FILE, TabToStore, TabsToStore};
use super::stored_board::{StoredBoard, Unwritten};
use super::version_1;
use crate::game::document::{
    Board, DocumentRef, Documents, Playback, SnapshotCache, TabContent, TabId, Tabs, Unread, View,
};
use crate::game::notices::Notices;
use crate::game::storage::{Folders, Saver, record};

/// The records that the tabs were restored from, which stand until a tab is read.
#[derive(Resource)]
pub(super) struct Restored(HashMap<TabId, StoredBoard>);

/// The tabs that an earlier game left.
struct Found {
    folder: PathBuf,
    /// There is none where no lock can be made, as on a read-only disk.
    claim: Option<Claim>,
    stored: StoredTabs,
}

/// Opens the tabs of the last launch, reading only the one in front, and keeps them stored from now on.
pub fn restore(
    (folders, cache): (Res<Folders>, Res<SnapshotCache>),
    mut documents: Documents,
    mut earlier_boards: ResMut<EarlierBoards>,
    mut commands: Commands,
) {
    let (parent, mut superseded) = (folders.data.join("tabs"), Vec::new());
    let mut all_found = find(&parent, &mut documents.shown.notices).into_iter();
    let (mut claim, mut restored) = (None, HashMap::new());
    if let Some(mut found) = all_found.next() {
        superseded.extend(all_found.filter_map(|other| found.take_over(other)));
        let unread = found.stored.tabs.iter().map(|board| unread(board, &found.folder, &cache)).collect();
        restored.extend(documents.restore(unread, found.stored.current).into_iter().zip(found.stored.tabs));
        claim = found.claim;
    } else {
        superseded.extend(version_1::resume_latest(&folders.boards(), &mut documents, &cache));
    }
    let earlier = Arc::new(EarlierFolder::new(folders.data.join("earlier")));
    earlier_boards.start(
        Arc::clone(&earlier),
        folders.boards(),
        superseded.iter().map(|claim| claim.path.clone()).collect(),
    );
    let writer = Mutex::new(SessionWriter::new(parent, claim, superseded, earlier));
    commands.insert_resource(Restored(restored));
    commands.insert_resource(Saver::new("the board", move |tabs: &TabsToStore, occasion| {
        writer.lock().unwrap_or_else(PoisonError::into_inner).write(tabs, occasion)
    }));
}

/// The tabs of each game that is no longer running, the latest first.
fn find(parent: &Path, notices: &mut Notices) -> Vec<Found> {
    let mut found = Vec::new();
    for file in latest_first(paths_in(parent).map(|folder| folder.join(TABS_FILE))) {
        let folder = file.parent().unwrap_or(parent).to_owned();
        let claim = match Claim::on(&folder) {
            Ok(None) => continue,
            claim => claim.ok().flatten(),
        };
        match record::read(&file, Ok) {
            Ok(stored) => found.extend(stored.map(|stored| Found { folder, claim, stored })),
            Err(problem) => notices.warn(problem.message),
        }
    }
    found
}

impl Found {
    /// Adds the tabs of a game that ran at the same time, but for untouched ones. Returns its claim if that worked.
    fn take_over(&mut self, other: Self) -> Option<Claim> {
        let (_, claim) = self.claim.as_ref().zip(other.claim)?;
        let is_wanted = |board: &StoredBoard| {
            (board.details.has_unsaved_work || board.details.origin.file.is_some())
                && !self.stored.tabs.contains(board)
        };
        let wanted: Vec<StoredBoard> = other.stored.tabs.into_iter().filter(is_wanted).collect();
        for name in wanted.iter().flat_map(StoredBoard::grids) {
            let (from, to) = (other.folder.join(name.file()), self.folder.join(name.file()));
            if !to.exists() {
                crate::disk::write_atomically(&to, |file| std::io::copy(&mut fs::File::open(from)?, file))
                    .ok()?;
            }
        }
        self.stored.tabs.extend(wanted);
        Some(claim)
    }
}

fn unread(board: &StoredBoard, folder: &Path, cache: &SnapshotCache) -> Unread {
    let (title, is_saved) = (board.details.title.clone(), board.details.is_saved);
    let (board, folder, cache) = (board.clone(), folder.to_owned(), cache.clone());
    let read = move |notices: &mut Notices| {
        let mut problems = Vec::new();
        let document = board.read(&folder, &cache, &mut problems);
        problems.into_iter().for_each(|problem| notices.warn(problem));
        document
    };
    Unread { title, is_saved, read: Box::new(read) }
}

pub(super) fn save_tabs(
    (tabs, board, view, playback): (Res<Tabs>, Res<Board>, Res<View>, Res<Playback>),
    If(restored): If<Res<Restored>>,
    mut saver: If<ResMut<Saver<TabsToStore>>>,
) {
    let in_memory = |document: DocumentRef| Some(TabToStore::InMemory(Box::new(Unwritten::of(document))));
    let to_store = |(id, content): (TabId, &TabContent)| match content {
        TabContent::OnShow => in_memory(DocumentRef { board: &board, view: &view, playback: &playback }),
        TabContent::Waiting(document) => in_memory(document.borrowed()),
        TabContent::Unread(_) => restored.0.get(&id).map(|board| TabToStore::Stored(Box::new(board.clone()))),
    };
    let now =
        TabsToStore { tabs: tabs.contents().filter_map(to_store).collect(), current: tabs.current_place() };
    if saver.offered() != Some(&now) {
        saver.save(now);
    }
}
