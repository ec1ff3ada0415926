//! What a file is wanted for.

use std::path::{Path, PathBuf};

use crate::format::Format;
use crate::game::dialog::Dialog;
use crate::game::document::Board;

/// What a file is wanted for. Each feature that needs one has its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Purpose {
    pub(in crate::game) dialog: Dialog,
    /// A sentence for whoever has to type the path.
    pub(in crate::game) advice: &'static str,
    /// The usual endings, the most usual first. There are none if a folder is wanted.
    pub(in crate::game) endings: &'static [&'static str],
    pub(in crate::game) is_to_write: bool,
}

impl Purpose {
    pub(super) const fn is_for_a_folder(self) -> bool {
        self.endings.is_empty()
    }

    /// Where a dialog should start: beside the board's file, or else in the working folder.
    pub(super) fn suggestion(self, board: &Board) -> PathBuf {
        let folder = board.file().and_then(Path::parent).map_or_else(working_folder, Path::to_owned);
        let stem =
            board.file().and_then(Path::file_prefix).map_or("pattern".into(), |stem| stem.to_string_lossy());
        let needs_macrocell =
            self.endings.contains(&"mc") && Format::best_for(board.grid()) == Format::Macrocell;
        folder.join(format!(
            "{stem}.{}",
            if needs_macrocell { "mc" } else { self.endings.first().unwrap_or(&"") }
        ))
    }

    /// The path with its ending, if only one will do and it is missing.
    pub(super) fn completed(self, path: PathBuf) -> PathBuf {
        let [only] = self.endings else { return path };
        let has_it = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(only));
        if self.is_to_write && !has_it { path.with_added_extension(only) } else { path }
    }
}

/// A desktop starts a program in the root folder or in the program's own, where nobody keeps patterns.
fn working_folder() -> PathBuf {
    let folder = std::env::current_dir().unwrap_or_default();
    let is_own = std::env::current_exe().is_ok_and(|program| program.parent() == Some(&folder));
    match std::env::home_dir() {
        Some(home) if is_own || folder.parent().is_none() => home,
        _ => folder,
    }
}
