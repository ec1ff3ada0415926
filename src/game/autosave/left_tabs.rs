//! Finds the tabs that earlier games have left.

use std::io;
use std::path::{Path, PathBuf};

use super::claim::{Claim, time_of_change};
use super::earlier::EarlierFolder;
use super::grid_file::GridName;
use super::session_writer::{StoredTabs, Superseded, TABS_FILE};
use super::stored_board::StoredBoard;
use crate::game::notices::Notices;
use crate::game::storage::{access, record};

/// The tabs of one game.
pub struct LeftTabs {
    pub folder: PathBuf,
    /// There is none where no lock can be made, as on a read-only disk.
    pub claim: Option<Claim>,
    pub stored: StoredTabs,
}

/// The tabs of each game that is no longer running, the latest first. The cells in a folder that has lost its
/// record go to the earlier boards.
pub fn find(parent: &Path, earlier: &EarlierFolder, notices: &mut Notices) -> Vec<LeftTabs> {
    let mut folders = access::paths_in(parent).unwrap_or_else(|error| {
        notices.warn(format!("Cannot read {}: {error}.", parent.display()));
        Vec::new()
    });
    folders.retain(|folder| folder.is_dir());
    folders.sort_by_cached_key(|folder| {
        std::cmp::Reverse((time_of_change(&folder.join(TABS_FILE)), folder.clone()))
    });
    folders.into_iter().filter_map(|folder| read(folder, earlier, notices)).collect()
}

fn read(folder: PathBuf, earlier: &EarlierFolder, notices: &mut Notices) -> Option<LeftTabs> {
    let claim = match Claim::on(&folder) {
        Ok(None) => return None,
        claim => claim.ok().flatten(),
    };
    let has_lost_its_record = match record::read(&folder.join(TABS_FILE), Ok) {
        Ok(Some(stored)) => return Some(LeftTabs { folder, claim, stored }),
        Ok(None) => true,
        Err(problem) => {
            notices.warn(problem.message);
            problem.is_set_aside
        }
    };
    if has_lost_its_record && claim.is_some() {
        match earlier.take_strays(&folder, |_| false) {
            Ok(0) => {}
            Ok(_) => {
                notices.warn("Some tabs could not be restored. Their cells are under File > Earlier boards.");
            }
            Err(error) => notices.warn(format!("Cannot move the cells in {}: {error}.", folder.display())),
        }
        access::remove_if_empty(&folder);
    }
    None
}

impl LeftTabs {
    /// Adds the tabs of a game that ran at the same time, except untouched ones. If that fails they stay where they
    /// are, for the next launch.
    pub fn take_over(&mut self, other: Self, notices: &mut Notices) -> Option<Superseded> {
        // Both folders change, so both must be claimed.
        self.claim.as_ref()?;
        let claim = other.claim?;
        let is_wanted = |board: &&StoredBoard| {
            (board.details.has_unsaved_work || board.details.origin.file.is_some())
                && !self.stored.tabs.contains(board)
        };
        let wanted: Vec<StoredBoard> = other.stored.tabs.iter().filter(is_wanted).cloned().collect();
        let bring = |name: &GridName| copy(&name.path_in(&other.folder), &name.path_in(&self.folder));
        if let Err(error) = wanted.iter().flat_map(StoredBoard::grids).try_for_each(bring) {
            notices.warn(format!("Cannot bring back the tabs in {}: {error}.", other.folder.display()));
            return None;
        }
        self.stored.tabs.extend(wanted);
        let mut files = vec![other.folder.join(TABS_FILE)];
        let grids = other.stored.tabs.iter().flat_map(StoredBoard::grids);
        files.extend(grids.map(|name| name.path_in(&other.folder)));
        Some(Superseded { claim, files })
    }
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if to.exists() {
        return Ok(());
    }
    let bytes = access::read(from)?;
    access::write(to, |file| file.write_all(&bytes))
}
