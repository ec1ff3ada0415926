//! What differs between the callers of the one loop: which generations are looked at, and how hard.

use super::rise::Rise;
use crate::analysis::analyst::Analyst;
use crate::analysis::error::Outcome;
use crate::analysis::objects::{Catalogue, Effort, Object, Survey};
use crate::life::Grid;

/// A pattern on its way through the generations. A pace only gives clues, so it can make an ending be noticed late,
/// and never wrongly.
pub(crate) trait Pace {
    fn generation(&self) -> u128;

    /// An empty grid with its rule, edges and generation.
    fn world(&self) -> Grid;

    /// The work so far, if this pace counts it. A unit is about a microsecond.
    fn work(&self) -> u64;

    /// Looks at this generation, and returns its population. It may take spaceships out of its run or put them back,
    /// which changes no answer. The methods below are called only after this one.
    fn take_stock(&mut self, catalogue: &mut Catalogue) -> u128;

    /// All its cells.
    fn grid(&mut self) -> Outcome<Grid>;

    /// The objects among all its cells.
    fn survey(&mut self, effort: Effort, catalogue: &mut Catalogue) -> Survey;

    /// What is worth trying now.
    fn clues(&mut self, generations_left: u128, analyst: &mut Analyst) -> Outcome<Clues>;

    /// The cells that are as they were at an earlier look, if there are any.
    fn cycle_seen(&mut self, analyst: &mut Analyst) -> Outcome<Option<Recurring>>;

    /// The rise of the population, if it is time to look for one and it is the same in each period.
    fn steady_rise(&mut self, generations_left: u128, analyst: &mut Analyst) -> Outcome<Option<Rise>>;

    /// Goes on to the next generation to look at. It may stop short once there are more than `most_cells`.
    fn advance(&mut self, generations_left: u128, most_cells: u128, analyst: &mut Analyst) -> Outcome<()>;
}

/// What is worth trying at one generation.
#[derive(Clone, Copy)]
pub(crate) struct Clues {
    /// Look for separate objects, this hard.
    pub survey: Option<Effort>,
    /// Run a copy ahead to see whether it comes back, for at most so many generations.
    pub longest_cycle: Option<u128>,
    /// Whether a copy may be run ahead until objects whose paths come close have passed each other.
    pub may_run_ahead: bool,
    /// How hard to look for the objects of a board with edges that comes back.
    pub naming: Option<Effort>,
}

/// Cells that come back, and the spaceships that were taken out from among them.
pub(crate) struct Recurring {
    pub cells: Grid,
    /// Their least period.
    pub period: u64,
    pub ships: Vec<Object>,
}
