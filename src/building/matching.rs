//! Finds a pattern everywhere on a board.
//!
//! A match has the pattern's cells, and no other cell touches them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cycle::{Cycle, MOST_CELLS_IN_ALL_FORMS};
use super::error::BuildError;
use super::pose::{Pose, cells_of, state_at};
use super::region::Region;
use crate::analysis::{AnalysisError, Cell};
use crate::life::{Edges, Grid, Lattice, Neighbourhood, Orientation, Point, Rect, Rule, RunHandle};

pub(super) const LONGEST_PERIOD: u128 = 1000;
const MOST_SEARCHED_CELLS: u128 = 30_000_000;
const CELLS_BETWEEN_CHECKS: usize = 4096;

/// What else counts as the pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Likeness {
    /// Whether it may be turned or mirrored.
    pub any_orientation: bool,
    /// Whether an oscillator or a spaceship may be in another phase.
    pub any_phase: bool,
}

impl Default for Likeness {
    fn default() -> Self {
        Self { any_orientation: true, any_phase: true }
    }
}

/// A pattern in one phase and orientation.
pub(super) struct Template {
    /// Which of the matcher's patterns it is.
    pub pattern: usize,
    pub phase: usize,
    /// It takes the pattern's first cell in reading order to the origin.
    pose: Pose,
    /// In reading order.
    cells: Vec<Cell>,
    /// The empty cells that touch them.
    rim: Vec<Point>,
}

/// The states of a first cell and of its neighbours that follow in reading order.
type Opening = [u8; 5];

/// One place where a pattern is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Match {
    template: usize,
    first_cell: Point,
}

/// Patterns in all their forms, ready to be looked for.
pub struct Matcher {
    templates: Vec<Template>,
    by_opening: FxHashMap<Opening, Vec<usize>>,
    /// The steps to a cell's neighbours, in reading order.
    neighbours: Vec<(i64, i64)>,
    lattice: Lattice,
    cell_count: usize,
    /// The middle of the first pattern.
    pub(super) centre: Point,
}

impl Matcher {
    /// A matcher for `pattern` on boards of this rule.
    ///
    /// # Errors
    /// If it has no cells or too many, or `handle` is cancelled.
    pub fn new(
        pattern: &Grid,
        rule: Rule,
        likeness: Likeness,
        handle: &RunHandle,
    ) -> Result<Self, BuildError> {
        let pattern = plain_at_origin(pattern, rule)?;
        let phases = if likeness.any_phase {
            Cycle::of(&pattern, LONGEST_PERIOD, handle)?.phases
        } else {
            vec![cells_of(&pattern)]
        };
        let mut matcher = Self::empty(&rule);
        matcher.centre = pattern.bounds().map(Rect::centre).unwrap_or_default();
        matcher.add(0, &phases, likeness.any_orientation)?;
        Ok(matcher)
    }

    pub(super) fn empty(rule: &Rule) -> Self {
        let lattice = Lattice::of(rule);
        let touching =
            if lattice == Lattice::Square { Neighbourhood::Moore } else { Neighbourhood::Hexagonal };
        Self {
            templates: Vec::new(),
            by_opening: FxHashMap::default(),
            neighbours: touching.offsets().collect(),
            lattice,
            cell_count: 0,
            centre: Point::default(),
        }
    }

    /// Adds a pattern. Of its forms that look alike, a turned one is kept before a later phase, and that before a mirrored one.
    pub(super) fn add(
        &mut self,
        pattern: usize,
        phases: &[Vec<Cell>],
        is_turned: bool,
    ) -> Result<(), BuildError> {
        let mut orientations = Orientation::all(self.lattice);
        if !is_turned {
            orientations.truncate(1);
        }
        let mut forms: Vec<(usize, Orientation)> =
            (0..phases.len()).flat_map(|phase| orientations.iter().map(move |&way| (phase, way))).collect();
        forms.sort_by_key(|(_, way)| way.is_mirrored());
        let mut seen = FxHashSet::default();
        for (phase, orientation) in forms {
            let Some(&(first, _)) = Pose::turned(orientation).cells(&phases[phase]).first() else { continue };
            let pose = Pose::turned(orientation).moved(-first.x, -first.y);
            let cells = pose.cells(&phases[phase]);
            if !seen.insert(cells.clone()) {
                continue;
            }
            self.cell_count += cells.len();
            if self.cell_count > MOST_CELLS_IN_ALL_FORMS {
                return Err(BuildError::TooLargeToFind);
            }
            let states: FxHashMap<Point, u8> = cells.iter().copied().collect();
            let around =
                cells.iter().flat_map(|(place, _)| self.neighbours.iter().map(|&(x, y)| place.offset(x, y)));
            let rim: FxHashSet<Point> = around.filter(|place| !states.contains_key(place)).collect();
            let opening = self.opening(Point::default(), |place| states.get(&place).copied().unwrap_or(0));
            self.by_opening.entry(opening).or_default().push(self.templates.len());
            self.templates.push(Template { pattern, phase, pose, cells, rim: rim.into_iter().collect() });
        }
        Ok(())
    }

    /// Every match on `board`, or only those that lie wholly in `region`, in reading order.
    ///
    /// # Errors
    /// If there are too many cells to look at, or `handle` is cancelled.
    pub fn find(
        &self,
        board: &Grid,
        region: Option<&Region>,
        handle: &RunHandle,
    ) -> Result<Vec<Match>, BuildError> {
        let board = board.without_annotations();
        let searched = region.map_or_else(|| board.clone(), |region| region.inside(&board));
        if searched.population() > MOST_SEARCHED_CELLS {
            return Err(BuildError::TooLargeToSearch);
        }
        let earlier_neighbours = &self.neighbours[..self.neighbours.len() / 2];
        let mut matches = Vec::new();
        for (count, (first_cell, _)) in searched.cells_in(Rect::EVERYTHING).enumerate() {
            if count % CELLS_BETWEEN_CHECKS == 0 && handle.is_cancelled() {
                return Err(AnalysisError::Interrupted.into());
            }
            if earlier_neighbours.iter().any(|&(dx, dy)| state_at(&board, first_cell.offset(dx, dy)) != 0) {
                continue;
            }
            let opening = self.opening(first_cell, |place| state_at(&board, place));
            for &template in self.by_opening.get(&opening).into_iter().flatten() {
                let Template { cells, rim, .. } = &self.templates[template];
                let state = |grid, place: Point| state_at(grid, first_cell.offset(place.x, place.y));
                let has_cells = cells.iter().all(|&(place, wanted)| state(&searched, place) == wanted);
                if has_cells && rim.iter().all(|&place| state(&board, place) == 0) {
                    matches.push(Match { template, first_cell });
                }
            }
        }
        Ok(matches)
    }

    fn opening(&self, first_cell: Point, state: impl Fn(Point) -> u8) -> Opening {
        let mut opening = [state(first_cell), 0, 0, 0, 0];
        let later_neighbours = &self.neighbours[self.neighbours.len() / 2..];
        for (slot, &(dx, dy)) in opening[1..].iter_mut().zip(later_neighbours) {
            *slot = state(first_cell.offset(dx, dy));
        }
        opening
    }

    /// The cells of a match and their states, before any wrapping.
    pub fn cells(&self, found: Match) -> impl Iterator<Item = (Point, u8)> {
        let cells = self.templates[found.template].cells.iter();
        cells.map(move |&(place, state)| (found.first_cell.offset(place.x, place.y), state))
    }

    /// The smallest rectangle around them.
    pub fn bounds(&self, found: Match) -> Rect {
        let first = Rect::spanning(found.first_cell, found.first_cell);
        Rect::around(self.cells(found).map(|(place, _)| place)).unwrap_or(first)
    }

    /// The cells of all these matches, in the world of `board`.
    pub fn cells_on(&self, board: &Grid, matches: &[Match]) -> Grid {
        super::pose::grid_of(board, matches.iter().flat_map(|&found| self.cells(found)))
    }

    pub(super) fn template(&self, found: Match) -> &Template {
        &self.templates[found.template]
    }

    /// What takes the pattern's phase to a match.
    pub(super) fn pose(&self, found: Match) -> Pose {
        self.template(found).pose.moved(found.first_cell.x, found.first_cell.y)
    }
}

/// The cells on the plane under this rule, without idle marks, and with their corner at the origin.
pub(super) fn plain_at_origin(pattern: &Grid, rule: Rule) -> Result<Grid, BuildError> {
    let pattern = pattern.with_rule(rule).without_annotations().with_edges(Edges::PLANE);
    let corner = pattern.bounds().ok_or(BuildError::NoCells)?.min();
    if pattern.population() > MOST_CELLS_IN_ALL_FORMS as u128 {
        return Err(BuildError::TooLargeToFind);
    }
    Ok(pattern.translated(-corner.x, -corner.y))
}
