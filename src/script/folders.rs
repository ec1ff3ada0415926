//! The folders that scripts use, and where the user's Golly is.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::user_folders::UserFolders;

/// Where package managers put Golly's files.
const INSTALLED: [&str; 4] = [
    "/usr/share/golly",
    "/usr/local/share/golly",
    "/opt/homebrew/share/golly",
    "/var/lib/flatpak/app/net.sourceforge.golly/current/active/files/share/golly",
];
/// Where people unpack Golly's download, beside their home folder.
const PLACES_FOR_PROGRAMS: [&str; 3] = ["/Applications", "/opt", r"C:\Program Files"];

/// What `getdir` answers with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Folders {
    /// The Golly that the user pointed to.
    pub golly: Option<PathBuf>,
    /// For what scripts keep from one run to the next.
    pub data: PathBuf,
    /// For files that are removed when Petri ends.
    pub temp: PathBuf,
    /// The user's own `.rule` files.
    pub rules: PathBuf,
    /// The user's own patterns.
    pub files: PathBuf,
}

impl Folders {
    /// Without a `user`, everything goes into `temp`.
    pub(crate) fn new(user: Option<&UserFolders>, temp: &Path, golly: Option<PathBuf>) -> Self {
        let of_user = |folder: fn(&UserFolders) -> PathBuf| user.map_or_else(|| temp.into(), folder);
        Self {
            golly,
            data: of_user(UserFolders::script_data),
            temp: temp.into(),
            rules: of_user(UserFolders::rules),
            files: of_user(UserFolders::patterns),
        }
    }

    /// The folder of the Golly that `folder` is, or is a part of.
    pub fn golly_around(folder: &Path) -> Option<PathBuf> {
        let is_golly = |folder: &&Path| {
            folder.join("Scripts/Lua/gplus").is_dir() || folder.join("Scripts/Python/glife").is_dir()
        };
        folder.ancestors().find(is_golly).map(Path::to_owned)
    }

    /// Each Golly that a script in this folder may use, the likeliest to suit it first.
    pub(super) fn gollies(&self, script_folder: &Path) -> Vec<PathBuf> {
        let mut usual: Vec<PathBuf> = INSTALLED.map(PathBuf::from).into();
        for place in etcetera::home_dir().into_iter().chain(PLACES_FOR_PROGRAMS.map(PathBuf::from)) {
            usual.extend(named_golly_in(&place));
        }
        let candidates = self.golly.iter().map(PathBuf::as_path).chain([script_folder]);
        candidates.chain(usual.iter().map(PathBuf::as_path)).filter_map(Self::golly_around).collect()
    }
}

/// The latest version comes first.
fn named_golly_in(place: &Path) -> Vec<PathBuf> {
    let entries = place.read_dir().into_iter().flatten().flatten();
    let mut found: Vec<PathBuf> = entries
        .filter(|entry| entry.file_name().to_string_lossy().to_lowercase().starts_with("golly"))
        .map(|entry| entry.path())
        .collect();
    found.sort_by(|first, second| second.cmp(first));
    found
}
