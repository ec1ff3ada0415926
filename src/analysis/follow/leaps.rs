//! The pace for one pattern of any size: each leap doubles its age, and each look is thorough.

use super::pace::{Clues, Pace, Recurring};
use super::rise::{Rise, watch_for_rise};
use crate::analysis::analyst::{Analyst, MOST_CELLS};
use crate::analysis::error::Outcome;
use crate::analysis::objects::{Catalogue, Effort, Finder, Survey};
use crate::life::Grid;

const SHORTEST_LEAP: u128 = 16;
/// Near the limit on cells, a leap is taken in so many parts.
const STRIDES_NEAR_THE_LIMIT: u128 = 8;
/// A multiple of nearly every period that arises by chance.
const COMMON_PERIOD: u128 = 120;
/// A board with edges is always tested for a cycle of up to this period.
const SHORTEST_SEARCH_ON_A_BOARD: u128 = 30;
/// Beyond this many cells, objects are looked for only if the population looks periodic.
const MOST_CELLS_TO_ALWAYS_SURVEY: u128 = 20_000;
/// No growth is looked for in the first so many generations, unless there are no more.
const EARLIEST_GROWTH: u128 = 128;

/// How hard [`Leaps`] look.
#[derive(Clone, Copy)]
pub(crate) struct Thoroughness {
    /// For objects at the last generation, and on a board with edges that comes back.
    pub last_effort: Effort,
    /// The longest period that is looked for. Before the last generation it is at most a quarter of the age.
    pub longest_cycle: u128,
    /// A board with edges is not told apart into objects if it has more cells than this.
    pub most_named_cells: u128,
}

impl Thoroughness {
    /// As hard as it can, for a pattern that is followed for so many generations.
    pub fn full(generations: u128) -> Self {
        Self { last_effort: Effort::HIGH, longest_cycle: generations, most_named_cells: u128::MAX }
    }
}

pub(crate) struct Leaps {
    /// The generation from which the pattern's age is counted.
    first_generation: u128,
    grid: Grid,
    last_seen: Grid,
    thoroughness: Thoroughness,
}

impl Leaps {
    pub fn new(grid: &Grid, thoroughness: Thoroughness) -> Self {
        Self {
            first_generation: grid.generation(),
            grid: grid.clone(),
            last_seen: grid.clone(),
            thoroughness,
        }
    }

    /// Likewise, for a pattern that has been followed since generation 0, so that its first leap is long.
    pub fn taking_over(grid: &Grid, thoroughness: Thoroughness) -> Self {
        Self { first_generation: 0, ..Self::new(grid, thoroughness) }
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
        Finder::objects_in(&self.grid, effort, catalogue)
    }

    fn clues(&mut self, generations_left: u128, analyst: &mut Analyst) -> Outcome<Clues> {
        let population = self.grid.population();
        let Thoroughness { last_effort, longest_cycle, most_named_cells } = self.thoroughness;
        let naming = (population <= most_named_cells).then_some(last_effort);
        let mut clues = Clues { survey: None, longest_cycle: None, may_run_ahead: true, naming };
        let is_last = generations_left == 0;
        if !is_last && population > MOST_CELLS_TO_ALWAYS_SURVEY && !may_have_settled(&self.grid, analyst)? {
            return Ok(clues);
        }
        let longest = if is_last { longest_cycle } else { longest_cycle.min(self.age() / 4) };
        if self.grid.edges().board().is_some() {
            clues.longest_cycle = Some(longest.max(SHORTEST_SEARCH_ON_A_BOARD));
        } else {
            clues.longest_cycle = Some(longest);
            clues.survey = Some(if is_last { last_effort } else { Effort::LOW });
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

    fn advance(&mut self, generations_left: u128, most_cells: u128, analyst: &mut Analyst) -> Outcome<()> {
        let leap = self.next_leap(generations_left);
        let target = self.generation() + leap;
        // An explosion grows fourfold in a leap, and most of the time would go on the part beyond the limit.
        let is_near_the_limit = self.grid.population() > most_cells / 4;
        let stride = if is_near_the_limit { leap.div_ceil(STRIDES_NEAR_THE_LIMIT) } else { leap };
        while self.generation() < target && self.grid.population() <= most_cells {
            self.grid = analyst.advance(&self.grid, stride.min(target - self.generation()))?;
        }
        Ok(())
    }
}

/// A quick test of a grid that is too large to survey often. One that fails it has hardly settled.
pub(in crate::analysis) fn may_have_settled(grid: &Grid, analyst: &mut Analyst) -> Outcome<bool> {
    Ok(analyst.advance(grid, COMMON_PERIOD)?.population() == grid.population())
}
