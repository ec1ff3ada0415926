//! Every read and write of a record or a grid file goes through here, so that a test can make each fail in turn.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use crate::disk::{folder_of, write_atomically};

type Check = dyn Fn(&Path) -> io::Result<()> + Send + Sync;

static WATCHES: Mutex<Vec<Weak<Check>>> = Mutex::new(Vec::new());

/// While this lives, a function is asked before each access under a folder. An error from it fails that access.
#[doc(hidden)]
pub struct StoreWatch {
    _check: Arc<Check>,
}

impl StoreWatch {
    pub fn new(folder: &Path, check: impl Fn(&Path) -> io::Result<()> + Send + Sync + 'static) -> Self {
        let folder = folder.to_owned();
        let check: Arc<Check> =
            Arc::new(move |path| if path.starts_with(&folder) { check(path) } else { Ok(()) });
        let mut watches = WATCHES.lock().unwrap_or_else(PoisonError::into_inner);
        watches.retain(|watch| watch.strong_count() > 0);
        watches.push(Arc::downgrade(&check));
        Self { _check: check }
    }
}

/// Gives the path back, unless a [`StoreWatch`] fails this access.
fn watched(path: &Path) -> io::Result<&Path> {
    let watches = WATCHES.lock().unwrap_or_else(PoisonError::into_inner).clone();
    watches.iter().filter_map(Weak::upgrade).try_for_each(|check| check(path))?;
    Ok(path)
}

/// Whether an error says only that there is no such file.
pub fn is_absence(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    fs::read(watched(path)?)
}

fn make_folder_for(path: &Path) -> io::Result<()> {
    let folder = folder_of(watched(path)?);
    let named = |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", folder.display()));
    fs::create_dir_all(folder).map_err(named)
}

/// Writes a whole file or none, and makes its folder if need be.
pub fn write(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    make_folder_for(path)?;
    write_atomically(path, content)
}

/// Moves a file, and makes its new folder if need be.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    make_folder_for(to)?;
    fs::rename(from, to)
}

pub fn remove_file(path: &Path) -> io::Result<()> {
    fs::remove_file(watched(path)?).or_else(unless_absent)
}

/// Removes a folder with all that is in it.
pub fn remove_folder(path: &Path) -> io::Result<()> {
    fs::remove_dir_all(watched(path)?).or_else(unless_absent)
}

/// Removes a folder, unless something is in it.
pub fn remove_if_empty(folder: &Path) {
    // An empty folder that cannot be removed does no harm.
    let _ = watched(folder).and_then(fs::remove_dir);
}

/// A missing file is no error, since another copy of the game may have removed it.
fn unless_absent(error: io::Error) -> io::Result<()> {
    if is_absence(&error) { Ok(()) } else { Err(error) }
}

pub fn open_to_lock(path: &Path) -> io::Result<File> {
    make_folder_for(path)?;
    // Windows cannot lock a file that is open only for appending.
    File::options().write(true).create(true).truncate(false).open(path)
}

/// Whatever is in a folder. One that is not there has nothing.
pub fn paths_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    match watched(folder).and_then(fs::read_dir) {
        Ok(entries) => entries.map(|entry| Ok(entry?.path())).collect(),
        Err(error) => unless_absent(error).map(|()| Vec::new()),
    }
}
