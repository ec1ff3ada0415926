//! A document as it is stored: a small record, which names the files that hold its cells.

use std::io;
use std::num::NonZeroU128;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::grid_file::{self, Fault, GridFile, GridName};
use super::stored_edit::{StoredEdit, StrokeCells};
use crate::format::{Info, Pattern};
use crate::game::document::{
    Board, Contents, Document, DocumentRef, Edit, Origin, Playback, ReadFailure, SnapshotCache, Speed,
    Timeline, Version, View, Viewpoint,
};
use crate::life::{Grid, Point};

/// All of a document but its cells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Details {
    pub title: String,
    pub is_saved: bool,
    pub has_unsaved_work: bool,
    pub origin: Origin,
    /// The generation that the origin holds.
    saved_at: Option<u128>,
    /// The generation on show.
    pub generation: u128,
    view: Viewpoint,
    speed: Speed,
    fixed_step: Option<NonZeroU128>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredBoard {
    pub details: Details,
    /// The first seed and the edits that followed, except the last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub edits: Vec<StoredEdit>,
    /// The grid as last edited.
    pub seed: GridName,
    /// Another generation: the one on show, or one from which that is quicker to compute than from the seed.
    pub checkpoint: Option<GridName>,
}

#[derive(Clone)]
pub struct VersionedGrid {
    pub version: Version,
    pub grid: Grid,
}

/// A document that is yet to be stored. It is cheap to take and to compare.
#[derive(Clone)]
pub struct Unwritten {
    pub details: Details,
    info: Arc<Info>,
    label_origin: Point,
    timeline: Timeline,
    pub seed: VersionedGrid,
    pub shown: VersionedGrid,
    pub is_running: bool,
}

impl PartialEq for Unwritten {
    fn eq(&self, other: &Self) -> bool {
        self.details == other.details
            && self.seed.version == other.seed.version
            && self.shown.version == other.shown.version
            && self.is_running == other.is_running
    }
}

impl Unwritten {
    pub fn of(DocumentRef { board, view, playback }: DocumentRef) -> Self {
        // JSON cannot hold a path that is not text.
        let is_storable = board.file().is_none_or(|file| file.to_str().is_some());
        let details = Details {
            title: board.title(),
            is_saved: board.is_saved(),
            has_unsaved_work: board.has_unsaved_work(),
            origin: if is_storable { board.origin().clone() } else { Origin::default() },
            saved_at: if is_storable { board.saved_at() } else { None },
            generation: board.grid().generation(),
            view: view.viewpoint(),
            speed: playback.speed(),
            fixed_step: playback.fixed_step(),
        };
        Self {
            details,
            info: board.shared_info(),
            label_origin: board.label_origin(),
            timeline: board.timeline().clone(),
            seed: VersionedGrid { version: board.seed_version(), grid: board.timeline().seed().clone() },
            shown: VersionedGrid { version: board.version(), grid: board.grid().clone() },
            is_running: playback.is_playing(),
        }
    }

    /// One of its grids with the name and comments. The labels are counted from the origin that files use.
    fn pattern_of(&self, grid: &Grid) -> Pattern {
        Pattern::new(grid.clone(), self.info.counted_from(self.label_origin, grid.edges().golly_origin()))
    }

    pub fn file_of(&self, grid: &Grid) -> io::Result<GridFile> {
        GridFile::of(grid, &self.pattern_of(grid).info)
    }

    /// Each seed and edit that the timeline holds as a whole grid, including the last.
    pub fn whole_edits(&self) -> impl Iterator<Item = Pattern> {
        let earlier = self.timeline.earlier_edits().filter_map(|(_, edit)| edit.grid());
        earlier.chain([&self.seed.grid]).map(|grid| self.pattern_of(grid))
    }

    /// Its record, with no checkpoint. `store` gives the name of each grid that the record needs.
    pub fn record(
        &self,
        mut store: impl FnMut(Version, &Grid) -> io::Result<GridName>,
    ) -> io::Result<StoredBoard> {
        let mut edits = Vec::new();
        for (chapter, edit) in self.timeline.earlier_edits() {
            let generation = edit.generation();
            edits.push(match edit {
                Edit::Whole(grid) => StoredEdit::Grid(store(Version { chapter, generation }, grid)?),
                Edit::Cells { cells, .. } => {
                    StoredEdit::Stroke { generation, cells: StrokeCells(cells.clone()) }
                }
            });
        }
        let seed = store(self.seed.version, &self.seed.grid)?;
        Ok(StoredBoard { details: self.details.clone(), edits, seed, checkpoint: None })
    }
}

impl StoredBoard {
    pub fn grids(&self) -> impl Iterator<Item = &GridName> {
        let of_edits = self.edits.iter().filter_map(|edit| match edit {
            StoredEdit::Grid(name) => Some(name),
            StoredEdit::Stroke { .. } => None,
        });
        of_edits.chain([&self.seed]).chain(&self.checkpoint)
    }

    /// Reads the document, leaving out damaged files. It fails if a seed or an edit is only unreadable for now.
    pub fn read(
        &self,
        folder: &Path,
        cache: &SnapshotCache,
        log: &mut ReadLog,
    ) -> Result<Document, ReadFailure> {
        let seed = log.needed(folder, &self.seed)?;
        let mut earlier_edits = Vec::new();
        for edit in &self.edits {
            match edit {
                StoredEdit::Grid(name) => {
                    if let Some(pattern) = log.needed(folder, name)? {
                        earlier_edits.push(Edit::Whole(pattern.grid));
                    }
                }
                StoredEdit::Stroke { generation, cells } => {
                    earlier_edits.push(Edit::Cells { generation: *generation, cells: cells.0.clone() });
                }
            }
        }
        let is_whole = seed.is_some() && earlier_edits.len() == self.edits.len();
        let checkpoint = match &self.checkpoint {
            Some(name) if seed.is_none() => log.needed(folder, name)?,
            Some(name) if is_whole => log.optional(folder, name),
            // If an edit is lost, the timeline may no longer lead to the checkpoint.
            _ => None,
        };
        let shown = checkpoint.as_ref().map(|checkpoint| checkpoint.grid.clone());
        let first_seed = || earlier_edits.iter().find_map(Edit::grid).cloned().map(Pattern::from);
        let Some(pattern) = seed.or(checkpoint).or_else(first_seed) else {
            return Err(ReadFailure { message: log.problems.pop().unwrap_or_default(), may_pass: false });
        };
        let first = earlier_edits.iter().find_map(Edit::grid).unwrap_or(&pattern.grid).generation();
        let is_reached = |generation: &u128| *generation >= first || shown.is_some();
        let saved_at = self.details.saved_at.filter(|generation| is_whole && is_reached(generation));
        let origin = self.details.origin.clone();
        let contents = Contents { earlier_edits, shown, origin, saved_at, ..Contents::unsaved(pattern) };
        let board = Board::new(contents, cache);
        let mut playback = Playback::at(self.details.speed, self.details.fixed_step);
        playback.seek(board.grid().generation(), self.details.generation.max(board.timeline().start()));
        Ok(Document { board, view: View::from(self.details.view), playback })
    }
}

/// What became of the files of a board that is being read.
#[derive(Default)]
pub struct ReadLog {
    /// Those that were read.
    pub read: Vec<GridName>,
    /// A sentence for each that was left out.
    pub problems: Vec<String>,
}

impl ReadLog {
    /// A grid that cannot be computed again. It is `None` if it is damaged.
    fn needed(&mut self, folder: &Path, name: &GridName) -> Result<Option<Pattern>, ReadFailure> {
        match grid_file::read(folder, name) {
            Err(Fault::Unreachable(message)) => Err(ReadFailure { message, may_pass: true }),
            Err(Fault::NoRoom(message)) => Err(ReadFailure { message, may_pass: false }),
            outcome => Ok(self.note(name, outcome)),
        }
    }

    /// A grid that only saves time.
    fn optional(&mut self, folder: &Path, name: &GridName) -> Option<Pattern> {
        self.note(name, grid_file::read(folder, name))
    }

    fn note(&mut self, name: &GridName, outcome: Result<Pattern, Fault>) -> Option<Pattern> {
        match outcome {
            Ok(pattern) => {
                self.read.push(name.clone());
                Some(pattern)
            }
            Err(fault) => {
                self.problems.push(fault.into_message());
                None
            }
        }
    }
}
