//! Locks that keep two running copies of the game from writing the same files.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::game::storage::access;

/// A lock on a file or folder. The system releases it when the game ends, even by a crash.
pub struct Claim {
    pub path: PathBuf,
    _lock: File,
}

impl Claim {
    /// `None` if a running game has it.
    pub fn on(path: &Path) -> io::Result<Option<Self>> {
        let lock = access::open_to_lock(&path.with_extension("lock"))?;
        // On a file system that has no locks, saving still matters more.
        let is_taken = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        if is_taken {
            return Ok(None);
        }
        Ok(Some(Self { path: path.into(), _lock: lock }))
    }

    /// Makes a new numbered folder inside `parent`, and claims it.
    pub fn on_new_folder(parent: &Path) -> io::Result<Self> {
        for number in 1..u32::MAX {
            let folder = parent.join(number.to_string());
            if folder.exists() {
                continue;
            }
            // Another game may have made the folder since the first look.
            if let Some(claim) = Self::on(&folder)?
                && !folder.exists()
            {
                fs::create_dir(&folder)?;
                return Ok(claim);
            }
        }
        Err(io::ErrorKind::StorageFull.into())
    }
}

/// These files, the one that was changed last first. Those that do not exist are left out.
pub fn latest_first(files: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut dated: Vec<_> =
        files.filter_map(|file| Some((file.metadata().ok()?.modified().ok(), file))).collect();
    dated.sort_unstable();
    dated.into_iter().rev().map(|(_, file)| file).collect()
}

/// When a file was last changed, or else now.
pub fn time_of_change(file: &Path) -> SystemTime {
    file.metadata().and_then(|about| about.modified()).unwrap_or_else(|_| SystemTime::now())
}
