//! The board: the grid on show, where it came from, and the way back.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::Resource;

use super::history::{Arrival, Gesture, Sample, Timeline, Trace, UndoStack, unique_id};
use crate::format::{Info, Pattern};
use crate::life::{Grid, Point, Rect};
use crate::picture::TRAIL_LENGTH;

/// The grid that the player sees. Only commands and the simulation change it.
#[derive(Resource)]
pub struct Board {
    now: Document,
    steps: UndoStack<Document>,
    past: Vec<Grid>,
    revision: u64,
}

/// Everything that Undo brings back.
#[derive(Clone)]
struct Document {
    /// The same from one opening or clearing to the next.
    id: u64,
    grid: Grid,
    timeline: Timeline,
    trace: Trace,
    selection: Option<Rect>,
    info: Arc<Info>,
    origin: Origin,
}

/// Where else a board's cells are to be found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    /// The file that was opened or last saved.
    pub file: Option<PathBuf>,
    /// Whether the board holds work that no file or library has.
    pub is_unsaved: bool,
}

impl Origin {
    pub(super) const NOWHERE: Self = Self { file: None, is_unsaved: true };
}

impl Document {
    /// The `seed` is the last edit. The pattern follows from an earlier one, and leads up to a later one.
    fn new(
        pattern: Pattern,
        seed: Option<Grid>,
        origin: Origin,
        begin: impl FnOnce(Grid) -> Timeline,
    ) -> Self {
        let (Pattern { grid, info, .. }, mut trace) = (pattern, Trace::default());
        seed.iter().chain([&grid]).for_each(|grid| trace.add(Sample::of(grid)));
        let is_earlier = |seed: &&Grid| seed.generation() < grid.generation();
        let mut timeline = begin(seed.as_ref().filter(is_earlier).unwrap_or(&grid).clone());
        if grid.generation() > timeline.start() {
            timeline.extend_to(grid.generation());
            // How long it took is not known, so it is held to be dear.
            timeline.record(&grid, Duration::from_secs(1));
        } else if let Some(later) = seed {
            timeline.edit(later, None);
        }
        Self { id: unique_id(), grid, timeline, trace, selection: None, info: Arc::new(info), origin }
    }
}

impl Default for Board {
    fn default() -> Self {
        Self::new(crate::library::demo(), None, Origin::default())
    }
}

impl Board {
    /// A board with nothing to undo.
    pub(super) fn new(pattern: Pattern, seed: Option<Grid>, origin: Origin) -> Self {
        let now = Document::new(pattern, seed, origin, Timeline::new);
        Self { now, steps: UndoStack::default(), past: Vec::new(), revision: unique_id() }
    }

    /// The generation on show.
    pub fn grid(&self) -> &Grid {
        &self.now.grid
    }

    /// The name, author and comments of what was opened.
    pub fn info(&self) -> &Info {
        &self.now.info
    }

    /// The file that was opened or last saved.
    pub fn file(&self) -> Option<&Path> {
        self.now.origin.file.as_deref()
    }

    /// The generations that can be gone back to.
    pub fn timeline(&self) -> &Timeline {
        &self.now.timeline
    }

    /// The figures of the generations that were seen.
    pub fn trace(&self) -> &Trace {
        &self.now.trace
    }

    /// The selected cells.
    pub fn selection(&self) -> Option<Rect> {
        self.now.selection
    }

    /// Whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        self.steps.can_undo()
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        self.steps.can_redo()
    }

    /// The memory that the timeline and the undo steps take.
    pub fn history_bytes(&self) -> usize {
        self.timeline().bytes() + self.steps.bytes()
    }

    pub(super) fn origin(&self) -> &Origin {
        &self.now.origin
    }

    /// Whether anything would be lost with this board.
    pub(super) fn has_unsaved_work(&self) -> bool {
        self.origin().is_unsaved && (self.grid().population() > 0 || self.timeline().seed().population() > 0)
    }

    /// The board as it would be saved.
    pub(super) fn pattern(&self) -> Pattern {
        Pattern::new(self.grid().clone(), self.info().clone())
    }

    /// The few generations just before this one, latest first, as far as they were seen.
    pub(super) fn past(&self) -> &[Grid] {
        &self.past
    }

    /// Changes whenever the grid does for any reason but the passing of time. Work that began under another
    /// revision is out of date.
    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    /// Names the edits that led to the grid on show. With the generation, it tells the grid from every other.
    pub(super) fn chapter(&self) -> u64 {
        self.timeline().chapter_at(self.grid().generation())
    }

    pub(super) fn select(&mut self, area: Option<Rect>) {
        // Copying and turning bring a corner to the origin, and all the rest must still be within the limit.
        let is_manageable = |area: &Rect| area.width().max(area.height()) <= 1 << 61;
        let on_board = area.and_then(|area| area.intersection(self.grid().edges().area()));
        let just_the_cells = || on_board?.intersection(self.grid().bounds()?).filter(is_manageable);
        self.now.selection = on_board.filter(is_manageable).or_else(just_the_cells);
    }

    /// Notes that the board as it was in `chapter` is now in this file, whole or as far as its format allows.
    pub(super) fn mark_saved(&mut self, file: &Path, chapter: u64, is_whole: bool) {
        let holds_it =
            |document: &Document| document.timeline.chapter_at(document.grid.generation()) == chapter;
        let saved = self.steps.values_mut().chain([&mut self.now]).find(|document| holds_it(document));
        let Some(id) = saved.map(|document| document.id) else { return };
        for document in self.steps.values_mut().chain([&mut self.now]).filter(|document| document.id == id) {
            let is_seed = document.grid.generation() == document.timeline.seed().generation();
            document.origin =
                Origin { file: Some(file.into()), is_unsaved: !(is_whole && is_seed && holds_it(document)) };
        }
    }

    /// Shows another generation of the same timeline.
    pub(super) fn arrive(&mut self, Arrival { grid, samples }: Arrival) {
        self.before_change(Gesture::Time);
        self.now.timeline.extend_to(grid.generation());
        samples.into_iter().for_each(|sample| self.now.trace.add(sample));
        let earlier = std::mem::replace(&mut self.now.grid, grid);
        if self.grid().generation().checked_sub(earlier.generation()) == Some(1) {
            self.past.insert(0, earlier);
            self.past.truncate(TRAIL_LENGTH);
        } else {
            self.past.clear();
        }
    }

    /// Changes the grid at this generation, and forgets the later ones. A stroke gives the cells that it set.
    pub(super) fn edit(&mut self, edited: Grid, stroke: Option<Vec<(Point, u8)>>) {
        self.before_change(if stroke.is_some() { Gesture::Stroke } else { Gesture::Single });
        self.now.trace.rewrite_from(&edited);
        self.now.timeline.edit(edited.clone(), stroke);
        (self.now.grid, self.now.origin.is_unsaved) = (edited, true);
        self.select(self.selection());
        self.revise();
    }

    /// Starts afresh.
    pub(super) fn replace(&mut self, pattern: Pattern, seed: Option<Grid>, origin: Origin) {
        self.before_change(Gesture::Single);
        self.now = Document::new(pattern, seed, origin, |first| self.timeline().restarted(first));
        self.revise();
    }

    pub(super) fn end_timeline_at(&mut self, generation: u128) {
        self.now.timeline.end_at(generation);
    }

    pub(super) fn reset(&mut self) {
        if self.grid().generation() != self.timeline().seed().generation() {
            self.before_change(Gesture::Single);
            self.now.grid = self.timeline().seed().clone();
            self.revise();
        }
    }

    pub(super) fn undo(&mut self) {
        self.steps.undo(&mut self.now);
        self.revise();
    }

    pub(super) fn redo(&mut self) {
        self.steps.redo(&mut self.now);
        self.revise();
    }

    pub(super) fn end_gesture(&mut self, gesture: Gesture) {
        self.steps.end(gesture);
    }

    fn before_change(&mut self, gesture: Gesture) {
        self.steps.before_change(gesture, &self.now, |earlier, later| {
            earlier.grid.bytes_beyond(&later.grid) + earlier.trace.bytes()
        });
    }

    fn revise(&mut self) {
        self.past.clear();
        self.revision = unique_id();
    }
}
