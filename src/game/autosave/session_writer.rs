//! Writes the open tabs: `tabs.json` at every change, and a grid file only for cells that are new.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::claim::Claim;
use super::earlier::EarlierFolder;
use super::grid_file::GridName;
use super::stored_board::{StoredBoard, Unwritten};
use crate::game::document::Version;
use crate::game::storage::{Occasion, access, record};
use crate::life::Grid;

/// What the tabs are called, to complete "Cannot save ...".
pub const TABS: &str = "the board";
pub const TABS_FILE: &str = "tabs.json";
/// A running board with more squares of 64 by 64 cells than this is large.
const HEAVIEST_SMALL_BOARD: u64 = 64;
/// A large board has its cells written only this often. After a crash the later generations are computed again.
const LARGE_CELLS_EVERY: Duration = Duration::from_mins(2);

/// The content of `tabs.json`.
#[derive(Serialize, Deserialize)]
pub struct StoredTabs {
    pub tabs: Vec<StoredBoard>,
    pub current: usize,
}

#[derive(Clone, PartialEq)]
pub enum TabToStore {
    /// It has not been read since the launch, so its files are there already.
    Stored(Box<StoredBoard>),
    InMemory(Box<Unwritten>),
}

#[derive(Clone, PartialEq)]
pub struct TabsToStore {
    pub tabs: Vec<TabToStore>,
    pub current: usize,
    /// How many earlier boards this launch has added. They are written with the tabs.
    pub earlier_boards: u64,
}

/// The grid files that this launch has written or read. No others are ever deleted.
#[derive(Clone, Default)]
pub struct KnownFiles(Arc<Mutex<BTreeSet<GridName>>>);

impl KnownFiles {
    pub fn add(&self, names: impl IntoIterator<Item = GridName>) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).extend(names);
    }

    fn all(&self) -> BTreeSet<GridName> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn forget(&self, name: &GridName) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).remove(name);
    }
}

/// The folder of this game's tabs.
pub enum OwnFolder {
    Claimed(Claim),
    /// The tabs came from here, but no lock could be made, as on a read-only disk.
    Unclaimed(PathBuf),
    /// A new one is taken at the first write.
    None,
}

/// The old files that some tabs were restored from. They are deleted once the tabs are written again.
pub struct Superseded {
    pub claim: Claim,
    /// The record first, and then the files that it names.
    pub files: Vec<PathBuf>,
}

pub struct SessionWriter {
    /// The folder that holds a folder for each running game.
    parent: PathBuf,
    folder: OwnFolder,
    /// Whether the tabs that were never read are still this game's to store.
    has_restored_tabs: bool,
    superseded: Vec<Superseded>,
    earlier: Arc<EarlierFolder>,
    known: KnownFiles,
    written: BTreeMap<Version, GridName>,
    large_cells_due: Instant,
}

impl SessionWriter {
    pub fn new(
        parent: PathBuf,
        folder: OwnFolder,
        superseded: Vec<Superseded>,
        earlier: Arc<EarlierFolder>,
        known: KnownFiles,
    ) -> Self {
        Self {
            parent,
            folder,
            has_restored_tabs: true,
            superseded,
            earlier,
            known,
            written: BTreeMap::new(),
            large_cells_due: Instant::now() + LARGE_CELLS_EVERY,
        }
    }

    pub fn write(&mut self, wanted: &TabsToStore, occasion: Occasion) -> io::Result<()> {
        // If this fails the tabs are still saved, but nothing is tidied away, so a displaced board keeps its files.
        let earlier_written = self.earlier.write_waiting();
        let folder = self.claim_folder()?;
        // Somebody may have deleted files while the game ran.
        self.written.retain(|_, name| name.path_in(&folder).exists());
        let is_due = occasion == Occasion::Quitting || Instant::now() >= self.large_cells_due;
        let mut stored = StoredTabs { tabs: Vec::new(), current: wanted.current };
        for tab in &wanted.tabs {
            match tab {
                TabToStore::Stored(board) if self.has_restored_tabs => {
                    stored.tabs.push(StoredBoard::clone(board));
                }
                TabToStore::Stored(_) => {}
                TabToStore::InMemory(board) => stored.tabs.push(self.write_board(board, &folder, is_due)?),
            }
        }
        record::write(&folder.join(TABS_FILE), &stored)?;
        if is_due {
            self.large_cells_due = Instant::now() + LARGE_CELLS_EVERY;
        }
        earlier_written?;
        self.tidy(&folder, &stored.tabs.iter().flat_map(StoredBoard::grids).collect());
        Ok(())
    }

    fn claim_folder(&mut self) -> io::Result<PathBuf> {
        let free = match &self.folder {
            OwnFolder::Claimed(claim) => return Ok(claim.path.clone()),
            OwnFolder::Unclaimed(folder) => Claim::on(folder)?,
            OwnFolder::None => None,
        };
        // Another game may have taken the folder since the launch, with the tabs in it.
        self.has_restored_tabs = free.is_some();
        let claim = match free {
            Some(claim) => claim,
            None => Claim::on_new_folder(&self.parent)?,
        };
        let path = claim.path.clone();
        self.folder = OwnFolder::Claimed(claim);
        Ok(path)
    }

    /// Clears away what no tab needs. Whatever fails here loses nothing, and is tried again later.
    fn tidy(&mut self, folder: &Path, in_use: &BTreeSet<&GridName>) {
        self.written.retain(|_, name| in_use.contains(name));
        let known = self.known.all();
        let _ = self.earlier.take_strays(folder, |name| in_use.contains(name) || known.contains(name));
        for name in known.iter().filter(|name| !in_use.contains(name)) {
            if access::remove_file(&name.path_in(folder)).is_ok() {
                self.known.forget(name);
            }
        }
        for Superseded { claim, files } in self.superseded.drain(..) {
            let _ = files.iter().try_for_each(|file| access::remove_file(file));
            access::remove_if_empty(&claim.path);
        }
    }

    fn write_board(&mut self, board: &Unwritten, folder: &Path, is_due: bool) -> io::Result<StoredBoard> {
        let seed = board.seed.version;
        let shown = board.shown.version;
        let can_wait = board.is_running && board.shown.grid.weight() > HEAVIEST_SMALL_BOARD && !is_due;
        let checkpoint = if shown == seed {
            None
        } else if can_wait && shown.chapter == seed.chapter {
            let since_the_seed = self.written.range(seed..=shown).filter(|(version, _)| **version != seed);
            since_the_seed.map(|(_, name)| name.clone()).next_back()
        } else {
            Some(self.write_grid(shown, &board.shown.grid, board, folder)?)
        };
        let record = board.record(|version, grid| self.write_grid(version, grid, board, folder))?;
        Ok(StoredBoard { checkpoint, ..record })
    }

    fn write_grid(
        &mut self,
        version: Version,
        grid: &Grid,
        board: &Unwritten,
        folder: &Path,
    ) -> io::Result<GridName> {
        if let Some(name) = self.written.get(&version) {
            return Ok(name.clone());
        }
        let name = board.file_of(grid)?.write_in(folder)?;
        self.known.add([name.clone()]);
        self.written.insert(version, name.clone());
        Ok(name)
    }
}
