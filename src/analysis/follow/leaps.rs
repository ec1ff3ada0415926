//! The pace for one pattern of any size: each leap doubles its age, and each look is thorough.

use super::pace::{Clues, Pace, Recurring};
use super::rise::{Rise, watch_for_rise};
use crate::analysis::analyst::{Analyst, MOST_CELLS};
use crate::analysis::error::Outcome;
use crate::analysis::objects::{Catalogue, Effort, Finder, Survey};
use crate::life::{Grid, Rect};

const SHORTEST_LEAP: u128 = 16;
/// A multiple of nearly every period that arises by chance.
const COMMON_PERIOD: u128 = 120;
/// A board with edges is always tested for a cycle of up to this period.
const SHORTEST_SEARCH_ON_A_BOARD: u128 = 30;
/// Beyond this many cells, objects are looked for only if the population looks periodic.
const MOST_CELLS_TO_ALWAYS_SURVEY: u128 = 20_000;
/// No growth is looked for in the first so many generations, unless there are no more.
const EARLIEST_GROWTH: u128 = 128;

pub(in crate::analysis) struct Leaps {
    first_generation: u128,
    grid: Grid,
    last_seen: Grid,
    /// How hard it looks at the last generation, and names what a board with edges holds.
    pub last_effort: Effort,
    /// The longest period that it looks for at the last generation. Unless this is set, it is the pattern's age.
    pub longest_last_cycle: Option<u128>,
    /// A board with edges is not told apart into objects if it has more cells than this.
    pub most_named_cells: u128,
}

impl Leaps {
    pub fn new(grid: &Grid) -> Self {
        Self {
            first_generation: grid.generation(),
            grid: grid.clone(),
            last_seen: grid.clone(),
            last_effort: Effort::HIGH,
            longest_last_cycle: None,
            most_named_cells: u128::MAX,
        }
    }

    /// The last generation that was looked at and was not too large to analyse.
    pub fn last_seen(&self) -> &Grid {
        &self.last_seen
    }

    fn age(&self) -> u128 {
        self.grid.generation() - self.first_generation
    }

    fn next_leap(&self, generations_left: u128) -> u128 {
        self.age().max(SHORTEST_LEAP).min(generations_left)
    }
}

impl Pace for Leaps {
    fn generation(&self) -> u128 {
        self.grid.generation()
    }

    fn world(&self) -> Grid {
        self.grid.emptied()
    }

    fn work(&self) -> u64 {
        0
    }

    fn take_stock(&mut self, _: &mut Catalogue) -> u128 {
        if self.grid.population() <= MOST_CELLS {
            self.last_seen = self.grid.clone();
        }
        self.grid.population()
    }

    fn grid(&mut self) -> Outcome<Grid> {
        Ok(self.grid.clone())
    }

    fn survey(&mut self, effort: Effort, catalogue: &mut Catalogue) -> Survey {
        Finder::objects_among(self.grid.cells_in(Rect::EVERYTHING).collect(), &self.grid, effort, catalogue)
    }

    fn clues(&mut self, generations_left: u128, analyst: &mut Analyst) -> Outcome<Clues> {
        let population = self.grid.population();
        let naming = (population <= self.most_named_cells).then_some(self.last_effort);
        let mut clues = Clues { survey: None, longest_cycle: None, may_run_ahead: true, naming };
        let is_last = generations_left == 0;
        if !is_last && population > MOST_CELLS_TO_ALWAYS_SURVEY && !may_have_settled(&self.grid, analyst)? {
            return Ok(clues);
        }
        let longest = if is_last { self.longest_last_cycle.unwrap_or(self.age()) } else { self.age() / 4 };
        if self.grid.edges().board().is_some() {
            clues.longest_cycle = Some(longest.max(SHORTEST_SEARCH_ON_A_BOARD));
        } else {
            clues.longest_cycle = Some(longest);
            clues.survey = Some(if is_last { self.last_effort } else { Effort::LOW });
        }
        Ok(clues)
    }

    fn cycle_seen(&mut self, _: &mut Analyst) -> Outcome<Option<Recurring>> {
        Ok(None)
    }

    fn steady_rise(&mut self, generations_left: u128, analyst: &mut Analyst) -> Outcome<Option<Rise>> {
        let leap = self.next_leap(generations_left);
        if leap == 0 || self.age() < EARLIEST_GROWTH && leap < generations_left {
            return Ok(None);
        }
        watch_for_rise(&self.grid, leap, analyst)
    }

    fn advance(&mut self, generations_left: u128, analyst: &mut Analyst) -> Outcome<()> {
        self.grid = analyst.advance(&self.grid, self.next_leap(generations_left))?;
        Ok(())
    }
}

/// A quick test of a grid that is too large to survey often. One that fails it has hardly settled.
pub(in crate::analysis) fn may_have_settled(grid: &Grid, analyst: &mut Analyst) -> Outcome<bool> {
    Ok(analyst.advance(grid, COMMON_PERIOD)?.population() == grid.population())
}
