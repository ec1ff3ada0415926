//! Lists the patterns and the rule files in a folder, and in all the folders within it.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::format::TABLE_ENDINGS;
use crate::library::plain;
use crate::life::RunHandle;

/// A listing ends after so many files and folders of any kind.
pub(super) const MOST_ENTRIES: usize = 200_000;
const PATTERN_ENDINGS: [&str; 9] = ["rle", "mc", "cells", "lif", "life", "mcl", "l", "gz", "zip"];

pub(super) struct ListedFile {
    pub path: PathBuf,
    pub name: String,
    /// The folders between the browsed one and the file.
    pub folders: String,
    /// Those and the name, as they are searched.
    pub plain: String,
}

#[derive(Default)]
pub(super) struct Listing {
    /// In the order of their paths.
    pub files: Vec<ListedFile>,
    /// The folders that have rule files.
    pub rule_folders: BTreeSet<PathBuf>,
    /// Whether the folder has more than was listed.
    pub is_cut_short: bool,
}

/// Hidden files, links to folders, and folders that cannot be read are passed over.
pub(super) fn list(folder: &Path, handle: &RunHandle) -> io::Result<Listing> {
    folder.read_dir()?;
    let mut listing = Listing::default();
    // Golly keeps its Rules beside its Patterns.
    listing
        .rule_folders
        .extend(folder.parent().map(|parent| parent.join("Rules")).filter(|rules| rules.is_dir()));
    let walk = WalkDir::new(folder).min_depth(1).sort_by_key(|entry| entry.file_name().to_ascii_lowercase());
    let mut entries = walk
        .into_iter()
        .filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
        .flatten();
    for entry in entries.by_ref().take(MOST_ENTRIES).take_while(|_| !handle.is_cancelled()) {
        let path = entry.into_path();
        let has_ending = |endings: &[&str]| {
            path.extension().is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
                && path.is_file()
        };
        if has_ending(&TABLE_ENDINGS) {
            listing.rule_folders.extend(path.parent().map(Path::to_owned));
        } else if has_ending(&PATTERN_ENDINGS) {
            let within = path.parent().and_then(|parent| parent.strip_prefix(folder).ok());
            let folders = within.unwrap_or(Path::new("")).display().to_string();
            let name = path.file_name().unwrap_or_default().display().to_string();
            listing.files.push(ListedFile {
                plain: plain(&format!("{folders} {name}")),
                path,
                name,
                folders,
            });
        }
    }
    listing.is_cut_short = entries.next().is_some();
    Ok(listing)
}
