//! The board: the grid on show, where it came from, and the way back.

mod lending;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::Resource;

use super::history::{
    Arrival, Chapter, Edit, Gesture, Sample, SnapshotCache, Timeline, Trace, UndoStack, Undoable, unique_id,
};
use super::permissions::{Everything, Permissions};
use super::script::{PlacedLabel, Script, placed};
use super::source::{Contents, Origin};
use crate::analysis::is_dead;
use crate::building::Region;
use crate::format::{Info, Label, Pattern};
use crate::game::shortening::short_name;
use crate::life::{Grid, Point, Rect, Rule};
use crate::picture::TRAIL_LENGTH;
use crate::script::StateColour;

/// Ticking leaves a snapshot every so many generations.
const SNAPSHOT_EVERY: u128 = 64;

/// The grid that the player sees. Only commands and the simulation change it.
#[derive(Resource)]
pub struct Board {
    now: State,
    steps: UndoStack<State>,
    past: Vec<Grid>,
    revision: u64,
    permissions: Arc<dyn Permissions>,
    /// While a script has the board.
    loan: Option<Loan>,
}

struct Loan {
    /// The board as the script found it.
    before: State,
    /// Whether Undo has a step that goes back to that.
    has_step: bool,
    /// Whether the drawing that it held has been announced as displaced.
    is_drawing_kept: bool,
    /// The revision that the script left, so that any other change shows.
    revision: u64,
}

/// Tells a grid from every other, in any tab.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version {
    /// The edits that led to it.
    pub chapter: Chapter,
    /// Its generation.
    pub generation: u128,
}

impl Version {
    fn on(timeline: &Timeline, generation: u128) -> Self {
        Self { chapter: timeline.chapter_at(generation), generation }
    }
}

/// Everything that Undo brings back.
#[derive(Clone)]
struct State {
    /// The same from one opening or clearing to the next.
    id: u64,
    grid: Grid,
    timeline: Timeline,
    trace: Trace,
    selection: Option<Region>,
    info: Arc<Info>,
    script: Arc<Script>,
    /// The cell that the labels count from. It stays put while the cells change.
    label_origin: Point,
    origin: Origin,
    /// The grid that is in the file or the library, if any is.
    saved: Option<Version>,
    /// The grid that Random made, if it began as one.
    random_fill: Option<Version>,
    /// A seed that was found by going back, and the generation at which it is what it was found for.
    goal: Option<(Version, u128)>,
    /// The colours that a script gave to the states of this rule. They are not stored.
    colours: Option<(Rule, Vec<StateColour>)>,
}

impl State {
    fn new(contents: Contents, cache: &SnapshotCache) -> Self {
        let Contents { pattern, mut earlier_edits, shown, origin, saved_at, is_random_fill } = contents;
        let Pattern { grid: seed, info, .. } = pattern;
        let grid = shown.unwrap_or_else(|| seed.clone());
        let first_seed = earlier_edits.iter().find_map(Edit::grid).unwrap_or(&seed);
        if grid.generation() < first_seed.generation() {
            earlier_edits.insert(0, Edit::Whole(grid.clone()));
        }
        let mut trace = Trace::default();
        for known in earlier_edits.iter().filter_map(Edit::grid).chain([&seed, &grid]) {
            trace.add(Sample::restored(known));
        }
        let mut timeline = Timeline::new(earlier_edits, seed, cache);
        if grid.generation() > timeline.start() {
            timeline.extend_to(grid.generation());
            // The time that it took to compute is unknown. A long one keeps the snapshot from being dropped.
            timeline.record(&grid, Duration::from_secs(1));
        }
        Self {
            id: unique_id(),
            saved: saved_at.map(|generation| Version::on(&timeline, generation)),
            random_fill: is_random_fill.then(|| Version::on(&timeline, grid.generation())),
            label_origin: timeline.seed().edges().golly_origin(),
            script: Arc::new(Script::of(&info)),
            info: Arc::new(info),
            selection: None,
            goal: None,
            colours: None,
            grid,
            timeline,
            trace,
            origin,
        }
    }

    fn version_at(&self, generation: u128) -> Version {
        Version::on(&self.timeline, generation)
    }

    fn seed_version(&self) -> Version {
        self.version_at(self.timeline.seed().generation())
    }

    fn has_unsaved_work(&self) -> bool {
        let has_several_edits = self.timeline.edits().next().is_some();
        let is_in_the_origin = self.saved == Some(self.seed_version()) && !has_several_edits;
        !is_in_the_origin && (self.timeline.has_cells() || *self.info != Info::default())
    }
}

impl Undoable for State {
    fn bytes_beyond(&self, other: &Self) -> usize {
        self.grid.bytes_beyond(&other.grid) + self.trace.bytes()
    }
}

/// What can be read.
impl Board {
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

    /// The name of its file, or else of its pattern. A long one is shortened.
    pub fn title(&self) -> String {
        let file = self.file().and_then(Path::file_name).map(|name| name.to_string_lossy());
        short_name(file.as_deref().or(self.info().name.as_deref()).unwrap_or("Untitled"))
    }

    /// The generations that can be gone back to.
    pub fn timeline(&self) -> &Timeline {
        &self.now.timeline
    }

    /// The figures of the generations that were seen.
    pub fn trace(&self) -> &Trace {
        &self.now.trace
    }

    /// The smallest rectangle around the selection.
    pub fn selection(&self) -> Option<Rect> {
        self.region().map(Region::bounds)
    }

    /// The selection, which may have any shape.
    pub fn region(&self) -> Option<&Region> {
        self.now.selection.as_ref()
    }

    /// The cells that are in the selection, if there is one.
    pub(in crate::game) fn selected_cells(&self) -> Option<Grid> {
        self.region().map(|region| region.inside(self.grid()))
    }

    /// Whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        self.steps.can_undo()
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        self.steps.can_redo()
    }

    /// The memory that the steps to undo and to redo take.
    pub fn undo_bytes(&self) -> usize {
        self.steps.bytes()
    }

    /// The version of the grid on show.
    pub fn version(&self) -> Version {
        self.now.version_at(self.grid().generation())
    }

    /// Whether this very grid is in the board's file, or in the library.
    pub fn is_saved(&self) -> bool {
        self.now.saved == Some(self.version())
    }

    /// Whether a seed or an edit would be lost with this board. A file holds only one generation.
    pub fn has_unsaved_work(&self) -> bool {
        self.now.has_unsaved_work()
    }

    /// Whether it has run on from the last edit, and nothing is alive.
    pub fn has_died(&self) -> bool {
        self.grid().generation() > self.timeline().seed().generation() && is_dead(self.grid())
    }

    /// If the seed is a parent that was found, the generation at which it has become what it was found for.
    pub fn goal(&self) -> Option<u128> {
        self.now.goal.filter(|(seed, _)| *seed == self.seed_version()).map(|(_, generation)| generation)
    }

    /// Whether it holds a drawing that is in no file.
    pub(in crate::game) fn has_drawing(&self) -> bool {
        self.has_unsaved_work() && self.now.random_fill != Some(self.seed_version())
    }

    /// Whether it has neither a file nor any work of the player's, even among the steps to undo.
    pub(in crate::game) fn is_untouched(&self) -> bool {
        let has_work = self.steps.values().chain([&self.now]).any(State::has_unsaved_work);
        self.file().is_none() && self.loan.is_none() && !has_work
    }

    pub(in crate::game) fn permissions(&self) -> &dyn Permissions {
        &*self.permissions
    }

    /// The permissions, for a job to keep.
    pub(in crate::game) fn shared_permissions(&self) -> Arc<dyn Permissions> {
        Arc::clone(&self.permissions)
    }

    pub(in crate::game) fn seed_version(&self) -> Version {
        self.now.seed_version()
    }

    pub(in crate::game) fn origin(&self) -> &Origin {
        &self.now.origin
    }

    /// The name and comments, in a form that is cheap to keep.
    pub(in crate::game) fn shared_info(&self) -> Arc<Info> {
        Arc::clone(&self.now.info)
    }

    pub(in crate::game) fn labels(&self) -> &[Label] {
        &self.now.script.labels
    }

    /// The labels that are in `region` at this generation.
    pub(in crate::game) fn labels_in(&self, region: &Region) -> impl Iterator<Item = PlacedLabel> {
        placed(self.labels(), self.label_origin(), self.grid().generation())
            .filter(|label| region.contains(label.cell))
    }

    pub(in crate::game) fn script(&self) -> &Script {
        &self.now.script
    }

    /// The cell that the labels in [`Self::info`] count from.
    pub(in crate::game) fn label_origin(&self) -> Point {
        self.now.label_origin
    }

    /// The generation that the origin holds, if it is the one on show or follows from the last edit.
    pub(in crate::game) fn saved_at(&self) -> Option<u128> {
        let is_known =
            |saved: &Version| saved.chapter == self.seed_version().chapter || *saved == self.version();
        self.now.saved.filter(is_known).map(|saved| saved.generation)
    }

    /// The board as it would be saved.
    pub(in crate::game) fn pattern(&self) -> Pattern {
        let info = self.info().counted_from(self.label_origin(), self.grid().edges().golly_origin());
        Pattern::new(self.grid().clone(), info)
    }

    /// The few generations just before this one, latest first, as far as they were seen.
    pub(in crate::game) fn past(&self) -> &[Grid] {
        &self.past
    }

    /// Changes whenever the grid does for any reason but the passing of time.
    pub(in crate::game) fn revision(&self) -> u64 {
        self.revision
    }

    /// Names what was opened or begun, through all its edits and undo steps.
    pub(in crate::game) fn id(&self) -> u64 {
        self.now.id
    }
}

/// What can be changed. Edits go through [`Editor`](super::Editor), which checks and announces them.
impl Board {
    /// A board with nothing to undo.
    pub(in crate::game) fn new(contents: Contents, cache: &SnapshotCache) -> Self {
        Self {
            now: State::new(contents, cache),
            steps: UndoStack::default(),
            past: Vec::new(),
            revision: unique_id(),
            permissions: Arc::new(Everything),
            loan: None,
        }
    }

    /// The board as it is now, with nothing to undo.
    pub(super) fn without_steps(&self) -> Self {
        Self {
            now: self.now.clone(),
            steps: UndoStack::default(),
            past: Vec::new(),
            revision: self.revision,
            permissions: self.shared_permissions(),
            loan: None,
        }
    }

    pub(in crate::game) fn limited_by(self, permissions: Arc<dyn Permissions>) -> Self {
        Self { permissions, ..self }
    }

    pub(in crate::game) fn select(&mut self, area: Option<Rect>) {
        self.select_region(area.map(Region::from));
    }

    pub(in crate::game) fn select_region(&mut self, region: Option<Region>) {
        // Copying and turning bring a corner to the origin, and all the rest must still be within the limit.
        let is_manageable = |region: &Region| region.bounds().longer_side() <= 1 << 61;
        let on_board = region.and_then(|region| region.within(self.grid().edges().area()));
        let just_the_cells = || on_board.as_ref()?.within(self.grid().bounds()?).filter(is_manageable);
        self.now.selection = on_board.clone().filter(is_manageable).or_else(just_the_cells);
    }

    /// Notes that the board of this `id` was written to a file, which holds `version` unless the format lost some.
    pub(in crate::game) fn mark_saved(&mut self, id: u64, origin: &Origin, version: Option<Version>) {
        for state in self.states_mut().filter(|state| state.id == id) {
            state.origin = origin.clone();
            state.saved = version;
        }
    }

    /// Notices if the file has been changed or removed by anything else, another tab included.
    pub(in crate::game) fn check_file(&mut self) {
        // Most steps have the origin of the one before, so the disk is asked only when it differs.
        let mut checked: Option<Origin> = None;
        let mut is_outdated = false;
        for state in self.states_mut().filter(|state| state.saved.is_some()) {
            if checked.as_ref() != Some(&state.origin) {
                checked = Some(state.origin.clone());
                is_outdated = state.origin.is_outdated();
            }
            if is_outdated {
                state.saved = None;
            }
        }
    }

    /// Shows the generation after this one, with any edit that the timeline has there.
    pub(in crate::game) fn show_next(&mut self, next: Grid) {
        let next = self.timeline().with_its_edit(next);
        if next.generation().is_multiple_of(SNAPSHOT_EVERY) {
            // A leaf takes the runner about a tenth of a microsecond a generation.
            self.timeline().record(&next, Duration::from_micros(6 * next.weight() + 10));
        }
        self.arrive(Arrival::after(self.grid(), next));
    }

    /// Shows another generation of the same timeline.
    pub(in crate::game) fn arrive(&mut self, Arrival { grid, samples }: Arrival) {
        self.steps.before_change(Gesture::Time, &self.now);
        self.now.timeline.extend_to(grid.generation());
        for sample in samples {
            self.now.trace.add(sample);
        }
        let earlier = std::mem::replace(&mut self.now.grid, grid);
        if self.grid().generation().checked_sub(earlier.generation()) == Some(1) {
            self.past.insert(0, earlier);
            self.past.truncate(TRAIL_LENGTH);
        } else {
            self.past.clear();
        }
    }

    pub(in crate::game) fn end_timeline_at(&mut self, generation: u128) {
        self.now.timeline.end_at(generation);
    }

    pub(in crate::game) fn end_gesture(&mut self, gesture: Gesture) {
        self.steps.end(gesture);
    }

    /// Changes the grid at this generation, and forgets the later ones. A stroke gives the cells that it set.
    pub(super) fn edit(&mut self, edited: Grid, stroke: Option<Vec<(Point, u8)>>) {
        let gesture = if stroke.is_some() { Gesture::Stroke } else { Gesture::Single };
        self.steps.before_change(gesture, &self.now);
        self.now.trace.rewrite_from(&edited);
        self.now.timeline.edit(edited.clone(), stroke);
        self.now.grid = edited;
        self.select_region(self.region().cloned());
        self.revise();
    }

    /// Changes the name, author and comments. It counts as an edit, since no file holds them yet.
    pub(super) fn describe(&mut self, info: Info) {
        self.edit(self.grid().clone(), None);
        self.set_info(info);
    }

    /// Likewise, as a part of the edit that has just been made.
    pub(super) fn set_info(&mut self, info: Info) {
        self.now.script = Arc::new(Script::of(&info));
        self.now.info = Arc::new(info);
    }

    /// Takes the labels along with an edit that has just moved all the cells.
    pub(in crate::game) fn move_labels(&mut self, dx: i64, dy: i64) {
        self.now.label_origin = self.now.label_origin.offset(dx, dy);
    }

    /// Starts afresh, as a step that can be undone.
    pub(super) fn replace(&mut self, contents: Contents) {
        self.steps.before_change(Gesture::Single, &self.now);
        self.now = State::new(contents, self.timeline().cache());
        self.revise();
    }

    /// Begins a new drawing with these cells. It is one step to undo, with the rest of any stroke.
    pub(super) fn begin_drawing(&mut self, cells: &Grid, is_stroke: bool) {
        let gesture = if is_stroke { Gesture::Stroke } else { Gesture::Single };
        self.steps.before_change(gesture, &self.now);
        let contents = Contents::unsaved(cells.with_generation(0).into());
        self.now =
            State { selection: self.region().cloned(), ..State::new(contents, self.timeline().cache()) };
        self.revise();
    }

    /// Begins the timeline again with a parent of the grid on show. The name, the labels and the file stay.
    pub(super) fn begin_with_parent(&mut self, parent: Grid, generations: u128) {
        self.steps.before_change(Gesture::Single, &self.now);
        let already_back = self.goal().map_or(0, |goal| goal.saturating_sub(self.grid().generation()));
        let goal = parent.generation().saturating_add(generations + already_back);
        self.begin_timeline_with(parent);
        self.now.goal = Some((self.seed_version(), goal));
    }

    fn begin_timeline_with(&mut self, seed: Grid) {
        let State { grid, timeline, trace, .. } =
            State::new(Contents::unsaved(seed.into()), self.timeline().cache());
        self.now = State { grid, timeline, trace, ..self.now.clone() };
        self.revise();
    }

    pub(super) fn reset(&mut self) {
        if self.grid().generation() != self.timeline().seed().generation() {
            self.steps.before_change(Gesture::Single, &self.now);
            self.now.grid = self.timeline().seed().clone();
            self.revise();
        }
    }

    pub(super) fn undo(&mut self) {
        self.steps.undo(&mut self.now);
        self.revise();
    }

    /// Undoes a step that was never meant, so that it cannot be redone.
    pub(super) fn take_back(&mut self) {
        self.undo();
        self.steps.forget_undone();
    }

    pub(super) fn redo(&mut self) {
        self.steps.redo(&mut self.now);
        self.revise();
    }

    /// Forgets one step, and returns the memory that this freed. The last few steps are never forgotten.
    pub(super) fn forget_a_step(&mut self) -> Option<usize> {
        self.steps.forget_one()
    }

    fn states_mut(&mut self) -> impl Iterator<Item = &mut State> {
        self.steps.values_mut().chain([&mut self.now])
    }

    fn revise(&mut self) {
        self.past.clear();
        self.revision = unique_id();
    }
}
