//! Finds the first generation from which a grid is only separate periodic objects.

use super::analyst::{MOST_CELLS, Outcome};
use super::growth::Growth;
use super::machines::Cycle;
use super::meeting::{generations_to_pass, never_meet};
use super::objects::Finder;
use super::recurrence::moved;
use super::{AnalysisError, Analyst, Effort, Survey};
use crate::life::{Edges, Grid, Rect, gcd};

/// A multiple of nearly every period that arises by chance.
const COMMON_PERIOD: u128 = 120;
/// Beyond this many cells, objects are looked for only if the population looks periodic.
const MOST_CELLS_TO_ALWAYS_SEARCH: u128 = 20_000;
/// Objects whose paths come close are run for at least so many generations for each cell of the grid's width.
const FEWEST_GENERATIONS_A_CELL: u128 = 128;

/// No growth is looked for in the first so many generations.
const EARLIEST_GROWTH: u128 = 128;
/// A board that is watched as it plays is looked at for cycles of up to this period.
pub(super) const LONGEST_WATCHED_CYCLE: u128 = 2000;

/// How a settled grid goes on for ever.
pub(crate) enum Settled {
    /// As these objects, which never meet.
    Objects(Survey),
    /// By coming back after this many generations.
    Cycle(u128),
}

/// How far a search has got.
pub(super) struct Search {
    /// The first settled generation, or else the last that was looked at.
    pub grid: Grid,
    pub ending: Option<Settled>,
    /// How it grows for ever, if that was looked for and is proved.
    pub growth: Option<Growth>,
}

/// Long enough for a glider to come back to where it was on a torus, with common oscillators in step.
fn glider_return_time(board: Rect) -> u128 {
    let (width, height) = (board.width(), board.height());
    (24 * u128::from(width / gcd(width, height)) * u128::from(height)).min(1 << 21)
}

impl Analyst {
    /// Looks at doubling generations, and once one has settled searches back for the first.
    pub(super) fn settle(&mut self, start: &Grid, generations: u128, seeks_growth: bool) -> Outcome<Search> {
        let mut search = Search { grid: start.clone(), ending: None, growth: None };
        match self.search(start, generations, seeks_growth, &mut search) {
            Ok(()) | Err(AnalysisError::Interrupted) => Ok(search),
            Err(error) => Err(error),
        }
    }

    fn search(
        &mut self,
        start: &Grid,
        generations: u128,
        seeks_growth: bool,
        search: &mut Search,
    ) -> Outcome<()> {
        let (mut grid, mut elapsed) = (start.clone(), 0);
        while grid.population() <= MOST_CELLS {
            let is_last = elapsed == generations;
            let (effort, longest_cycle) =
                if is_last { (Effort::HIGH, generations) } else { (Effort::LOW, elapsed / 4) };
            let is_promising = is_last
                || grid.population() <= MOST_CELLS_TO_ALWAYS_SEARCH
                || self.may_have_settled(&grid)?;
            if is_promising && let Some(ending) = self.ending(&grid, effort, longest_cycle)? {
                (search.grid, search.ending) = (self.first_settled(start, &grid, &ending)?, Some(ending));
                break;
            }
            search.grid = grid.clone();
            if is_last {
                break;
            }
            let stride = elapsed.max(16).min(generations - elapsed);
            if seeks_growth && (elapsed >= EARLIEST_GROWTH || elapsed + stride == generations) {
                search.growth = self.growth(&grid, stride)?;
                if search.growth.is_some() {
                    break;
                }
            }
            (grid, elapsed) = (self.advance(&grid, stride)?, elapsed + stride);
        }
        Ok(())
    }

    /// The generation at which `grid` settled, if it has. `seed` is an earlier generation of it, and `survey`
    /// is what it holds. It gives up when its time is over.
    pub fn settled_at(&mut self, seed: &Grid, grid: &Grid, survey: Option<&Survey>) -> Option<u128> {
        // On a board, cells that are periodic only because of an edge are counted as loose.
        let longest_cycle = match (
            grid.population() == 0 || survey.is_some_and(|survey| survey.loose.is_empty()),
            grid.edges().board(),
        ) {
            (true, Some(board)) => glider_return_time(board),
            (true, None) => LONGEST_WATCHED_CYCLE,
            (false, None) => return None,
            (false, Some(_)) => 0,
        };
        let ending = self.ending(grid, Effort::MEDIUM, longest_cycle).ok()??;
        Some(self.first_settled(seed, grid, &ending).ok()?.generation())
    }

    /// A quick test of a grid that is too large to survey often. One that fails it has hardly settled.
    pub fn may_have_settled(&mut self, grid: &Grid) -> Outcome<bool> {
        Ok(self.advance(grid, COMMON_PERIOD)?.population() == grid.population())
    }

    fn ending(&mut self, grid: &Grid, effort: Effort, longest_cycle: u128) -> Outcome<Option<Settled>> {
        if grid.edges().board().is_some() || grid.population() == 0 {
            let cycle = self.recurrence(grid, longest_cycle.max(30), None)?;
            return Ok(cycle.map(|cycle| Settled::Cycle(cycle.period.into())));
        }
        let survey = Finder::objects(grid, effort);
        if survey.loose.is_empty() && self.never_meet(grid, &survey)? {
            return Ok(Some(Settled::Objects(survey)));
        }
        Ok(match self.cycle(grid, &survey, longest_cycle)? {
            Some(Cycle { survey: Some(survey), .. }) => {
                self.never_meet(grid, &survey)?.then_some(Settled::Objects(survey))
            }
            Some(Cycle { period, has_escaping_ships: false, .. }) => Some(Settled::Cycle(period.into())),
            _ => None,
        })
    }

    /// Runs the grid until every spaceship must have passed everything else, and compares it on the way.
    fn never_meet(&mut self, grid: &Grid, survey: &Survey) -> Outcome<bool> {
        if grid.edges() == Edges::PLANE && never_meet(&survey.objects, grid.generation()) {
            return Ok(true);
        }
        let side = grid.bounds().map_or(0, |bounds| bounds.width().max(bounds.height()));
        let side = u128::from(side) + u128::from(grid.edges().width().or(grid.edges().height()).unwrap_or(0));
        let generations_to_check =
            generations_to_pass(&survey.objects, side).max((side + 16) * FEWEST_GENERATIONS_A_CELL);
        let (mut later, mut stride) = (grid.clone(), 1);
        while later.generation() - grid.generation() <= generations_to_check {
            later = self.advance(&later, stride)?;
            if !survey.is_all_of(&later) {
                return Ok(false);
            }
            stride = stride.saturating_mul(8);
        }
        Ok(true)
    }

    /// The first settled generation, given so many earlier ones in order, of which the last has settled.
    pub fn first_settled_among(
        &mut self,
        count: usize,
        grid: impl Fn(usize) -> Grid,
        ending: &Settled,
    ) -> Outcome<Grid> {
        let (mut before, mut settled) = (0, count - 1);
        while settled - before > 1 {
            let middle = before.midpoint(settled);
            *if self.follows(&grid(middle), ending)? { &mut settled } else { &mut before } = middle;
        }
        self.first_settled(&grid(before), &grid(settled), ending)
    }

    fn first_settled(&mut self, start: &Grid, settled: &Grid, ending: &Settled) -> Outcome<Grid> {
        if self.follows(start, ending)? {
            return Ok(start.clone());
        }
        let (mut before, mut settled, mut stride) = (start.clone(), settled.clone(), 1024_u128);
        while settled.generation() - before.generation() > 1 {
            // `settled` may be far later than the answer, so the search starts from `start`.
            let probe =
                self.advance(&before, stride.min((settled.generation() - before.generation()) / 2))?;
            if self.follows(&probe, ending)? {
                settled = probe;
            } else {
                before = probe;
            }
            stride = stride.saturating_mul(2);
        }
        Ok(settled)
    }

    fn follows(&mut self, grid: &Grid, ending: &Settled) -> Outcome<bool> {
        Ok(match ending {
            Settled::Objects(survey) => survey.is_all_of(grid),
            Settled::Cycle(period) => moved(grid, &self.advance(grid, *period)?).is_some(),
        })
    }
}
