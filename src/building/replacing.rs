//! Replaces the matches of a pattern by another, turned to match.

use rustc_hash::FxHashSet;

use super::cycle::Cycle;
use super::error::BuildError;
use super::matching::{LONGEST_PERIOD, Match, Matcher, plain_at_origin};
use super::pose::grid_of;
use crate::analysis::Cell;
use crate::life::{Grid, Point, Rect, Rule, RunHandle};

const MOST_PLACED_CELLS: usize = 30_000_000;

/// What takes the place of each match. Its middle goes on the pattern's, and it is turned as the match is. If it is an
/// oscillator or a spaceship, it also goes on by as many generations as the match has.
#[derive(Clone, Debug, Default)]
pub struct Replacement {
    /// There are none if the matches are only to be deleted.
    phases: Vec<Vec<Cell>>,
    /// How far a spaceship has moved after all of them.
    moves: Point,
    centre: Point,
    /// How far it is moved from the middle, before it is turned.
    pub shift: Point,
}

impl Replacement {
    /// These cells, for boards of this rule.
    ///
    /// # Errors
    /// If there are none or too many, or `handle` is cancelled.
    pub fn new(cells: &Grid, rule: Rule, handle: &RunHandle) -> Result<Self, BuildError> {
        let cells = plain_at_origin(cells, rule)?;
        let Cycle { velocity, phases } = Cycle::of(&cells, LONGEST_PERIOD, handle)?;
        let moves = velocity.map_or(Point::default(), |velocity| Point::new(velocity.dx, velocity.dy));
        let centre = cells.bounds().map(Rect::centre).unwrap_or_default();
        Ok(Self { phases, moves, centre, shift: Point::default() })
    }

    /// The cells that take the place of one match, before any wrapping.
    pub fn cells_for(&self, matcher: &Matcher, found: Match) -> Vec<(Point, u8)> {
        if self.phases.is_empty() {
            return Vec::new();
        }
        let age = matcher.template(found).phase;
        let periods = (age / self.phases.len()) as i64;
        let dx = matcher.centre.x - self.centre.x + self.shift.x + periods * self.moves.x;
        let dy = matcher.centre.y - self.centre.y + self.shift.y + periods * self.moves.y;
        let pose = matcher.pose(found);
        let phase = self.phases[age % self.phases.len()].iter();
        phase.map(|&(place, state)| (pose.apply(place.offset(dx, dy)), state)).collect()
    }

    /// `board` with these matches replaced, and how many were. One that shares a cell with an earlier one is left out.
    ///
    /// # Errors
    /// If that would place too many cells.
    pub fn applied(
        &self,
        board: &Grid,
        matcher: &Matcher,
        all: &[Match],
    ) -> Result<(Grid, usize), BuildError> {
        let largest = self.phases.iter().map(Vec::len).max().unwrap_or(0);
        if largest.saturating_mul(all.len()) > MOST_PLACED_CELLS {
            return Err(BuildError::TooLargeToReplace);
        }
        let edges = board.edges();
        let mut taken = FxHashSet::default();
        let mut replaced = Vec::new();
        for &found in all {
            let places: Vec<Point> =
                matcher.cells(found).filter_map(|(place, _)| edges.resolve(place)).collect();
            if !places.iter().any(|place| taken.contains(place)) {
                taken.extend(places);
                replaced.push(found);
            }
        }
        let new = grid_of(board, replaced.iter().flat_map(|&found| self.cells_for(matcher, found)));
        Ok((board.without(&matcher.cells_on(board, &replaced)).overlaid(&new), replaced.len()))
    }
}
