//! Boards in format version 1: `boards/N.json`, each with its cells as RLE or macrocell text.
//!
//! The latest becomes a tab and the others earlier boards. A file is deleted once its board is stored anew.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::claim::{Claim, latest_first};
use super::earlier::EarlierFolder;
use super::old_labels;
use super::session_writer::Superseded;
use crate::format::{self, Pattern};
use crate::game::document::{
    Board, Contents, Document, Documents, Origin, Playback, SnapshotCache, View, Viewpoint,
};
use crate::game::storage::{access, record};

#[derive(Deserialize)]
struct SavedBoard {
    is_unsaved: bool,
    file: Option<PathBuf>,
    view: Viewpoint,
    pattern: String,
    /// The grid as last edited, if that is another generation.
    seed: Option<String>,
}

impl SavedBoard {
    fn into_document(self, cache: &SnapshotCache) -> Result<Document, String> {
        let read = |text: &String| {
            let pattern = format::read_stored(text).map_err(|error| error.to_string())?;
            match pattern.warnings.first() {
                Some(warning) => Err(warning.to_string()),
                None => Ok(pattern),
            }
        };
        let Pattern { grid: shown, info, .. } = old_labels::migrated(read(&self.pattern)?);
        let seed = self.seed.as_ref().map(read).transpose()?.map(|seed| seed.grid);
        let seed =
            seed.filter(|seed| seed.generation() != shown.generation()).unwrap_or_else(|| shown.clone());
        // Version 1 could call a board saved whose file held another generation, so only the library is trusted.
        let is_from_library = !self.is_unsaved && self.file.is_none();
        let contents = Contents {
            shown: Some(shown),
            origin: Origin { file: self.file, stamp: None },
            saved_at: is_from_library.then(|| seed.generation()),
            ..Contents::unsaved(Pattern::new(seed, info))
        };
        Ok(Document {
            board: Board::new(contents, cache),
            view: View::from(self.view),
            playback: Playback::default(),
        })
    }
}

/// A board that no running game has.
struct FreeBoard {
    document: Document,
    /// The claim on its file, where one can be made.
    claim: Option<Claim>,
}

/// The latest first.
fn free_boards<'a>(
    folder: &Path,
    cache: &'a SnapshotCache,
    skipped: &'a [PathBuf],
) -> impl Iterator<Item = Result<FreeBoard, String>> + use<'a> {
    let is_wanted =
        |file: &PathBuf| file.extension().is_some_and(|ending| ending == "json") && !skipped.contains(file);
    let files = access::paths_in(folder).unwrap_or_default().into_iter().filter(is_wanted);
    latest_first(files).into_iter().filter_map(|file| {
        let claim = match Claim::on(&file) {
            Ok(None) => return None,
            claim => claim.ok().flatten(),
        };
        let read = record::read(&file, |saved: SavedBoard| saved.into_document(cache)).transpose()?;
        Some(read.map(|document| FreeBoard { document, claim }).map_err(|problem| problem.message))
    })
}

/// Shows the latest board as the only tab, and returns its file.
pub fn resume_latest(folder: &Path, documents: &mut Documents, cache: &SnapshotCache) -> Option<Superseded> {
    for read in free_boards(folder, cache, &[]) {
        match read {
            Ok(FreeBoard { document, claim }) => {
                let playback = Playback::at(documents.settings.speed.into(), None);
                documents.open_document(Document { playback, ..document });
                return claim.map(|claim| Superseded { files: vec![claim.path.clone()], claim });
            }
            Err(problem) => documents.shown.notices.warn(problem),
        }
    }
    None
}

/// Moves the boards, except those in `skipped`, to the earlier ones. Returns a message for each that fails.
pub fn migrate(
    folder: &Path,
    skipped: &[PathBuf],
    earlier: &EarlierFolder,
    is_cancelled: impl Fn() -> bool,
) -> Vec<String> {
    let move_one = |board: FreeBoard| match &board.claim {
        Some(claim) => earlier.take_from_file(board.document.borrowed(), &claim.path),
        None => Ok(()),
    };
    let cache = SnapshotCache::default();
    free_boards(folder, &cache, skipped)
        .take_while(|_| !is_cancelled())
        .filter_map(|read| read.and_then(move_one).err())
        .collect()
}
