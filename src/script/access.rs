//! Which files a confined script may touch without asking.

use std::path::{Component, Path, PathBuf};

use super::folders::Folders;
use super::source::Language;

/// The parts of a Golly that any script may read.
const GOLLYS_PARTS: [&str; 4] = ["Scripts", "Patterns", "Rules", "Help"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Read,
    Change,
}

/// Each path is a file, or a folder with all that is in it, and has no links.
pub struct Access {
    /// The script's folder, and the scripts' data and temporary folders.
    own: Vec<PathBuf>,
    /// What may be read, and what the player chose or allowed.
    granted: Vec<(PathBuf, Use)>,
}

impl Access {
    pub fn new(script_folder: &Path, folders: &Folders, gollies: &[PathBuf]) -> Self {
        let mut own = vec![folders.data.as_path(), &folders.temp];
        // A script that lies in the home folder, or above Petri's own files, does not get all of those with it.
        let private = [etcetera::home_dir().ok(), folders.data.parent().map(Path::to_owned)];
        let holds = |folder: &PathBuf| is_within(folder, script_folder);
        if !private.iter().flatten().any(holds) {
            own.push(script_folder);
        }
        let mut access = Self { own: own.into_iter().filter_map(resolved).collect(), granted: Vec::new() };
        for golly in gollies {
            for part in GOLLYS_PARTS {
                access.grant(&golly.join(part), Use::Read);
            }
        }
        access
    }

    pub fn grant(&mut self, path: &Path, purpose: Use) {
        self.granted.extend(resolved(path).map(|path| (path, purpose)));
    }

    pub fn allows(&self, path: &Path, purpose: Use) -> bool {
        let Some(path) = resolved(path) else { return false };
        let covers = |(granted, most): &(PathBuf, Use)| {
            path.starts_with(granted) && (*most == Use::Change || purpose == Use::Read)
        };
        if self.granted.iter().any(covers) {
            return true;
        }
        // A Python script beside it would import this file, and nothing confines that.
        let is_module = Language::of_path(&path) == Some(Language::Python)
            || path
                .extension()
                .is_some_and(|ending| ["pyc", "pyd", "pyw", "so"].iter().any(|it| ending == *it));
        let is_own = self.own.iter().any(|folder| path.starts_with(folder));
        is_own && (purpose == Use::Read || !is_module)
    }
}

fn is_within(path: &Path, folder: &Path) -> bool {
    resolved(path).zip(resolved(folder)).is_none_or(|(path, folder)| path.starts_with(folder))
}

/// Where a full path really leads, even if its last parts do not exist yet. `None` if that cannot be known.
pub fn resolved(path: &Path) -> Option<PathBuf> {
    // The system would read only as far as this.
    if path.as_os_str().as_encoded_bytes().contains(&0) {
        return None;
    }
    let existing = path.ancestors().find(|ancestor| ancestor.symlink_metadata().is_ok())?;
    let rest = path.strip_prefix(existing).ok()?;
    let is_plain = rest.components().all(|part| matches!(part, Component::Normal(_)));
    let mut real = existing.canonicalize().ok().filter(|_| is_plain)?;
    real.extend(rest);
    Some(real)
}
