//! Reads the patterns in the player's folder.

use std::fs;
use std::path::{Path, PathBuf};

use crate::format::{self, Format, Pattern, ReadError, ReadOptions};
use crate::library::plain;

/// One kept pattern.
#[derive(Clone, Debug, PartialEq)]
pub struct Kept {
    /// What the player called it.
    pub name: String,
    /// Where it is.
    pub file: PathBuf,
    /// Its cells.
    pub pattern: Pattern,
}

/// Reads every pattern in the folder, in the order of their files' names.
pub fn read_all(folder: &Path) -> impl Iterator<Item = Result<Kept, (PathBuf, ReadError)>> {
    let entries = fs::read_dir(folder).into_iter().flatten().filter_map(Result::ok);
    let mut files: Vec<_> =
        entries.map(|entry| entry.path()).filter(|file| Format::of_path(file).is_some()).collect();
    files.sort();
    let options = ReadOptions::default();
    files.into_iter().map(move |file| match format::load(&file, &options) {
        Ok(pattern) => {
            let stem = || file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            Ok(Kept { name: pattern.info.name.clone().unwrap_or_else(stem), file, pattern })
        }
        Err(error) => Err((file, error)),
    })
}

pub fn find(folder: &Path, name: &str) -> Option<Pattern> {
    read_all(folder).flatten().find(|kept| plain(&kept.name) == plain(name)).map(|kept| kept.pattern)
}
