//! Every generation since the seed, as the edits that were made on the way.

use std::sync::Arc;
use std::time::Duration;

use super::id::Chapter;
use super::snapshots::SnapshotCache;
use crate::life::{Grid, Point};

/// An edit, and the generations that follow from it until the next.
struct Entry {
    id: Chapter,
    edit: Edit,
}

impl Entry {
    fn new(edit: Edit) -> Arc<Self> {
        Arc::new(Self { id: Chapter::next(), edit })
    }

    fn generation(&self) -> u128 {
        self.edit.generation()
    }
}

/// What the player made of one generation.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Whole(Grid),
    /// Drawing on a running board edits every generation, and whole grids would soon fill the memory.
    Cells {
        generation: u128,
        cells: Vec<(Point, u8)>,
    },
}

impl Edit {
    pub fn generation(&self) -> u128 {
        match self {
            Self::Whole(grid) => grid.generation(),
            Self::Cells { generation, .. } => *generation,
        }
    }

    pub fn grid(&self) -> Option<&Grid> {
        match self {
            Self::Whole(grid) => Some(grid),
            Self::Cells { .. } => None,
        }
    }

    fn has_cells(&self) -> bool {
        match self {
            Self::Whole(grid) => grid.population() > 0,
            Self::Cells { cells, .. } => cells.iter().any(|(_, state)| *state > 0),
        }
    }
}

/// A board's history. Clones are cheap.
#[derive(Clone)]
pub struct Timeline {
    /// Never empty, and the first is a whole grid.
    chapters: Arc<Vec<Arc<Entry>>>,
    /// The grid as the last edit left it.
    seed: Grid,
    end: u128,
    snapshots: SnapshotCache,
}

impl Timeline {
    /// The timeline that led to `seed` by these edits. Any that cannot have been on the way are left out.
    pub(in crate::game) fn new(earlier: Vec<Edit>, seed: Grid, cache: &SnapshotCache) -> Self {
        let mut chapters: Vec<Arc<Entry>> = Vec::new();
        for edit in earlier.into_iter().skip_while(|edit| edit.grid().is_none()) {
            let follows = chapters.last().is_none_or(|last| last.generation() < edit.generation());
            if follows && edit.generation() < seed.generation() {
                chapters.push(Entry::new(edit));
            }
        }
        chapters.push(Entry::new(Edit::Whole(seed.clone())));
        Self { chapters: Arc::new(chapters), end: seed.generation(), seed, snapshots: cache.clone() }
    }

    pub(in crate::game) fn cache(&self) -> &SnapshotCache {
        &self.snapshots
    }

    /// The first generation.
    pub fn start(&self) -> u128 {
        self.chapters[0].generation()
    }

    /// The furthest generation reached since the last edit.
    pub fn end(&self) -> u128 {
        self.end
    }

    /// The memory that the snapshots of all timelines take.
    pub fn bytes(&self) -> usize {
        self.snapshots.lock().bytes()
    }

    /// The grid as the last edit left it.
    pub fn seed(&self) -> &Grid {
        &self.seed
    }

    /// The generations after the first at which edits were made.
    pub(in crate::game) fn edits(&self) -> impl Iterator<Item = u128> {
        self.chapters[1..].iter().map(|chapter| chapter.generation())
    }

    /// The first seed and the edits since, but for the last, which is [`Self::seed`].
    pub(in crate::game) fn earlier_edits(&self) -> impl Iterator<Item = (Chapter, &Edit)> {
        self.chapters[..self.chapters.len() - 1].iter().map(|chapter| (chapter.id, &chapter.edit))
    }

    /// Whether the first seed or any edit has a cell.
    pub(in crate::game) fn has_cells(&self) -> bool {
        self.chapters.iter().any(|chapter| chapter.edit.has_cells())
    }

    pub(in crate::game) fn next_edit_after(&self, generation: u128) -> Option<u128> {
        self.chapters.get(self.index_at(generation) + 1).map(|chapter| chapter.generation())
    }

    /// Equal for two generations only if nothing but time lies between them.
    pub(in crate::game) fn chapter_at(&self, generation: u128) -> Chapter {
        self.chapters[self.index_at(generation)].id
    }

    pub(in crate::game) fn extend_to(&mut self, generation: u128) {
        self.end = self.end.max(generation);
    }

    /// Forgets that the generations after this one were reached. The last edit stays.
    pub(in crate::game) fn end_at(&mut self, generation: u128) {
        self.end = generation.max(self.seed.generation());
    }

    /// Notes an edit, and forgets what came after it. `cells` are all that it changed, if that is known.
    pub(in crate::game) fn edit(&mut self, edited: Grid, cells: Option<Vec<(Point, u8)>>) {
        let generation = edited.generation();
        if self.seed.generation() < generation {
            self.record(&self.seed, Duration::ZERO);
        }
        let mut chapters = self.chapters[..=self.index_at(generation)].to_vec();
        let replaced = chapters.pop_if(|chapter| chapter.generation() == generation);
        let edit = match (replaced.as_ref().map(|chapter| &chapter.edit), cells) {
            (None, Some(cells)) => Edit::Cells { generation, cells },
            (Some(Edit::Cells { cells: earlier, .. }), Some(cells)) => {
                Edit::Cells { generation, cells: [earlier.as_slice(), &cells].concat() }
            }
            _ => Edit::Whole(edited.clone()),
        };
        chapters.push(Entry::new(edit));
        self.chapters = Arc::new(chapters);
        self.seed = edited;
        self.end = generation;
    }

    /// A grid that has just been computed, with any edit that was made at its generation.
    pub(in crate::game) fn with_its_edit(&self, mut grid: Grid) -> Grid {
        let chapter = &self.chapters[self.index_at(grid.generation())];
        if chapter.generation() != grid.generation() {
            return grid;
        }
        match &chapter.edit {
            Edit::Whole(whole) => grid = whole.clone(),
            Edit::Cells { cells, .. } => grid.set_cells(cells.iter().copied()),
        }
        grid
    }

    /// Offers a generation as a snapshot. `effort` is how long it took to compute from the last one.
    pub(in crate::game) fn record(&self, grid: &Grid, effort: Duration) {
        let in_use = |id| self.chapters.binary_search_by_key(&id, |chapter| chapter.id).is_ok();
        self.snapshots.lock().add(self.chapter_at(grid.generation()), grid, effort, in_use);
    }

    /// The best start from which to compute `generation`: `shown`, unless that is past it or a kept one is nearer.
    pub(in crate::game) fn nearest_or(&self, generation: u128, shown: &Grid) -> Grid {
        let kept = self.nearest(generation);
        if (kept.generation()..=generation).contains(&shown.generation()) { shown.clone() } else { kept }
    }

    /// The last generation at hand that is no later than `generation`, or else the first.
    pub(in crate::game) fn nearest(&self, mut generation: u128) -> Grid {
        let snapshots = self.snapshots.lock();
        for chapter in self.chapters[..=self.index_at(generation)].iter().rev() {
            if let Some(grid) = snapshots.nearest(chapter.id, generation) {
                return grid;
            }
            if let Some(grid) = chapter.edit.grid() {
                return grid.clone();
            }
            if chapter.generation() == self.seed.generation() {
                break;
            }
            generation = chapter.generation() - 1;
        }
        self.seed.clone()
    }

    fn index_at(&self, generation: u128) -> usize {
        self.chapters.partition_point(|chapter| chapter.generation() <= generation).saturating_sub(1)
    }
}
