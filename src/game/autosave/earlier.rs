//! The unsaved boards that are in no tab. Each has a folder that is named after its edits, so it is kept once.
//!
//! A grid file that no record names is a stray. It waits beside those folders until it is read and given one.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::claim::time_of_change;
use super::grid_file::{self, Fault, GridName};
use super::stored_board::{ReadLog, StoredBoard, Unwritten};
use crate::game::document::{Board, Contents, Document, DocumentRef, Playback, SnapshotCache, View};
use crate::game::shortening::short_name;
use crate::game::storage::{access, record};
use crate::game::theme::thumbnail::Thumbnail;
use crate::life::Lattice;

const RECORD_FILE: &str = "board.json";
const THUMBNAIL_DOTS: f32 = 44.0;

/// An unsaved board that was closed or cleared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EarlierBoard {
    board: StoredBoard,
    pub(super) population: u128,
    pub(super) closed: SystemTime,
    /// A row of text for each row of dots, with a hexadecimal digit for each dot.
    picture: Vec<String>,
    #[serde(default)]
    is_hexagonal: bool,
}

impl EarlierBoard {
    pub(super) fn title(&self) -> String {
        short_name(&self.board.details.title)
    }

    pub(super) fn thumbnail(&self) -> Thumbnail {
        let shade = |digit: char| digit.to_digit(16).unwrap_or(0) as u8 * 17;
        let shades = self.picture.iter().flat_map(|row| row.chars().map(shade)).collect();
        let lattice = if self.is_hexagonal { Lattice::Hexagonal } else { Lattice::Square };
        Thumbnail { columns: self.picture.first().map_or(0, String::len), shades, lattice }
    }
}

fn picture_of(Thumbnail { columns, shades, .. }: Thumbnail) -> Vec<String> {
    let digit = |shade: &u8| char::from_digit(shade.div_ceil(17).into(), 16);
    shades.chunks(columns.max(1)).map(|row| row.iter().filter_map(digit).collect()).collect()
}

/// The folder that holds all the earlier boards.
pub struct EarlierFolder {
    path: PathBuf,
    waiting: Mutex<Vec<Unwritten>>,
    /// Held while writing. It is a lock of its own, so that a frame can add to `waiting` meanwhile.
    writing: Mutex<()>,
}

impl EarlierFolder {
    pub fn new(path: PathBuf) -> Self {
        Self { path, waiting: Mutex::default(), writing: Mutex::default() }
    }

    /// Queues a board for the next [`Self::write_waiting`] that succeeds.
    pub fn add(&self, board: Unwritten) {
        self.waiting().push(board);
    }

    /// The boards that are not written yet.
    pub fn waiting(&self) -> MutexGuard<'_, Vec<Unwritten>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn write_waiting(&self) -> io::Result<()> {
        let _writing = self.writing.lock();
        loop {
            let Some(board) = self.waiting().first().cloned() else { return Ok(()) };
            self.write(&board, SystemTime::now())?;
            self.waiting().remove(0);
        }
    }

    fn write(&self, unwritten: &Unwritten, closed: SystemTime) -> io::Result<()> {
        let Unwritten { seed, shown, .. } = unwritten;
        // The folder is named after the files, so they cannot be written until all are known.
        let mut files = Vec::new();
        let mut board = unwritten.record(|_, grid| {
            let file = unwritten.file_of(grid)?;
            let name = file.name.clone();
            files.push(file);
            Ok(name)
        })?;
        let folder = self.folder_of(&board);
        for file in files {
            file.write_in(&folder)?;
        }
        if shown.version != seed.version {
            board.checkpoint = Some(unwritten.file_of(&shown.grid)?.write_in(&folder)?);
        }
        // A board that has died out is pictured by its seed.
        let pictured = if shown.grid.population() > 0 { &shown.grid } else { &seed.grid };
        let picture = picture_of(Thumbnail::of(pictured, THUMBNAIL_DOTS));
        let is_hexagonal = Lattice::of(pictured.rule()) == Lattice::Hexagonal;
        let earlier =
            EarlierBoard { board, population: pictured.population(), closed, picture, is_hexagonal };
        let mut outdated = None;
        record::update(&folder.join(RECORD_FILE), |before: Option<EarlierBoard>| {
            outdated = before.and_then(|before| before.board.checkpoint);
            earlier.clone()
        })?;
        if let Some(name) = outdated
            && !earlier.board.grids().any(|used| *used == name)
        {
            // If this fails, the file only wastes space.
            let _ = access::remove_file(&name.path_in(&folder));
        }
        Ok(())
    }

    /// Moves the strays in a folder here, and returns how many there were. A file that `is_known` is no stray.
    pub fn take_strays(&self, folder: &Path, is_known: impl Fn(&GridName) -> bool) -> io::Result<usize> {
        let mut strays = grid_file::names_in(folder)?;
        strays.retain(|name| !is_known(name));
        for name in &strays {
            access::rename(&name.path_in(folder), &name.path_in(&self.path))?;
        }
        Ok(strays.len())
    }

    /// The boards, the latest first. No cells are read but those of strays.
    pub fn list(&self, problems: &mut Vec<String>) -> Vec<EarlierBoard> {
        let _writing = self.writing.lock();
        let mut boards = self.records(problems);
        let strays = grid_file::names_in(&self.path).unwrap_or_default();
        for stray in &strays {
            if let Err(problem) = self.give_a_record(stray) {
                problems.push(problem);
            }
        }
        if !strays.is_empty() {
            boards = self.records(problems);
        }
        boards.sort_by_key(|board| std::cmp::Reverse(board.closed));
        boards
    }

    /// Reads the record in each folder. The grid files of a folder that has lost its record become strays.
    fn records(&self, problems: &mut Vec<String>) -> Vec<EarlierBoard> {
        let paths = access::paths_in(&self.path).unwrap_or_else(|error| {
            problems.push(format!("Cannot read {}: {error}.", self.path.display()));
            Vec::new()
        });
        let mut boards = Vec::new();
        for folder in paths.iter().filter(|path| path.is_dir()) {
            let has_lost_its_record = match record::read(&folder.join(RECORD_FILE), Ok) {
                Ok(Some(board)) => {
                    boards.push(board);
                    false
                }
                Ok(None) => true,
                Err(problem) => {
                    problems.push(problem.message);
                    problem.is_set_aside
                }
            };
            if has_lost_its_record {
                // Files that cannot be moved are tried again next time.
                let _ = self.take_strays(folder, |_| false);
                access::remove_if_empty(folder);
            }
        }
        boards
    }

    fn give_a_record(&self, stray: &GridName) -> Result<(), String> {
        let pattern = grid_file::read(&self.path, stray).map_err(Fault::into_message)?;
        let board = Board::new(Contents::unsaved(pattern), &SnapshotCache::default());
        let document = DocumentRef { board: &board, view: &View::default(), playback: &Playback::default() };
        self.take_from_file(document, &stray.path_in(&self.path))
    }

    /// Keeps a document if it has unsaved work, and only then deletes the file that it was read from.
    pub fn take_from_file(&self, document: DocumentRef, path: &Path) -> Result<(), String> {
        let failed = |error| format!("Cannot move {} to the earlier boards: {error}.", path.display());
        if document.board.has_unsaved_work() {
            self.write(&Unwritten::of(document), time_of_change(path)).map_err(failed)?;
        }
        access::remove_file(path).map_err(failed)
    }

    pub fn read(
        &self,
        earlier: &EarlierBoard,
        cache: &SnapshotCache,
        problems: &mut Vec<String>,
    ) -> Option<Document> {
        let mut log = ReadLog::default();
        let outcome = earlier.board.read(&self.folder_of(&earlier.board), cache, &mut log);
        problems.extend(log.problems);
        match outcome {
            Ok(document) => Some(document),
            Err(failure) => {
                problems.push(failure.message);
                None
            }
        }
    }

    pub fn discard(&self, earlier: &EarlierBoard) -> io::Result<()> {
        let _writing = self.writing.lock();
        access::remove_folder(&self.folder_of(&earlier.board))
    }

    fn folder_of(&self, board: &StoredBoard) -> PathBuf {
        if board.edits.is_empty() {
            return self.path.join(board.seed.as_str());
        }
        let all_edits = serde_json::to_vec(&(&board.edits, &board.seed)).unwrap_or_default();
        self.path.join(GridName::of(&all_edits).as_str())
    }
}
