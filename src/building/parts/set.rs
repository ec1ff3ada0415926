//! The parts that are known, and where they are on a board.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use super::part::Part;
use super::route::Route;
use crate::analysis::Cell;
use crate::building::matching::{Matcher, plain_at_origin};
use crate::building::pose::Pose;
use crate::library::{self, Category};
use crate::life::{Grid, Rule, RunHandle};

static SHELF: OnceLock<Vec<Arc<Part>>> = OnceLock::new();

/// The library's parts. The first call measures them, which is too slow for a frame.
pub fn shelf() -> &'static [Arc<Part>] {
    SHELF.get_or_init(|| {
        let entries = library::entries().iter().filter(|entry| entry.category == Category::Part);
        entries.filter_map(Part::of_entry).map(Arc::new).collect()
    })
}

/// The same, if they have been measured.
pub fn shelf_if_measured() -> Option<&'static [Arc<Part>]> {
    SHELF.get().map(Vec::as_slice)
}

/// A part on a board.
#[derive(Clone)]
pub(in crate::building) struct Station {
    pub part: Arc<Part>,
    pub pose: Pose,
    /// Its phase now.
    pub phase: usize,
}

impl Station {
    /// Its cells after so many generations, if nothing disturbs it.
    pub fn cells_after(&self, generations: u64) -> Vec<Cell> {
        self.pose.cells(self.part.cells_after(self.phase, generations))
    }

    /// Whether after so many generations it is in the phase in which it takes the signal of this route.
    pub fn is_ready_after(&self, generations: u64, route: &Route) -> bool {
        (self.phase + generations as usize) % self.part.period() == route.phase
    }
}

/// Parts of one rule, ready to be recognised.
pub struct PartSet {
    parts: Vec<Arc<Part>>,
    matcher: Matcher,
    rule: Rule,
}

impl PartSet {
    /// Those of these parts that are for this rule, as far as there is room for them.
    pub fn new(rule: Rule, parts: impl IntoIterator<Item = Arc<Part>>) -> Self {
        let rule = rule.without_marks();
        let parts: Vec<Arc<Part>> = parts.into_iter().filter(|part| *part.world.rule() == rule).collect();
        let mut matcher = Matcher::empty(&rule);
        for (index, part) in parts.iter().enumerate() {
            if matcher.add(index, &part.phases, true).is_err() {
                break;
            }
        }
        Self { parts, matcher, rule }
    }

    /// The part that these cells are, in any phase and orientation.
    pub fn recognise(&self, cells: &Grid) -> Option<Arc<Part>> {
        let cells = plain_at_origin(cells, self.rule).ok()?;
        let largest = self.stations_on(&cells).into_iter().next()?;
        (largest.cells_after(0).len() as u128 == cells.population()).then_some(largest.part)
    }

    /// The parts that are at rest on a small grid, the largest first. An eater within a larger part is not one.
    pub(in crate::building) fn stations_on(&self, grid: &Grid) -> Vec<Station> {
        let mut matches = self.matcher.find(grid, None, &RunHandle::default()).unwrap_or_default();
        matches.sort_by_cached_key(|&found| Reverse(self.matcher.cells(found).count()));
        let mut taken = FxHashSet::default();
        matches.retain(|&found| {
            let before = taken.len();
            taken.extend(self.matcher.cells(found));
            taken.len() > before
        });
        let station = |found| {
            let template = self.matcher.template(found);
            let part = Arc::clone(&self.parts[template.pattern]);
            Station { part, pose: self.matcher.pose(found), phase: template.phase }
        };
        matches.into_iter().map(station).collect()
    }
}
