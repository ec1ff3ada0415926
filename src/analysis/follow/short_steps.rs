//! The pace for small patterns that are tried by the thousand: it looks every 24 generations, and each look is cheap.
//!
//! A look takes only the population and a hash. Objects are looked for when those repeat, and are then nearly all found
//! in the [`Catalogue`]. Spaceships that are alone are taken out of the run, as [`Flights`].

use super::flights::Flights;
use super::look_log::LookLog;
use super::pace::{Clues, Pace, Recurring};
use super::rise::{MOST_GROWING_CELLS, Rise};
use crate::analysis::analyst::Analyst;
use crate::analysis::error::Outcome;
use crate::analysis::objects::{Catalogue, Effort, Finder, MovingBox, Survey};
use crate::analysis::recurrence::least_period;
use crate::life::{Edges, Grid, Point, Summary, WatchedRun};

/// The generations between two looks: a multiple of the commonest periods, and of every engine's own step.
pub(crate) const STEP: u128 = 24;
/// Lone spaceships are searched for at every so many looks.
const LOOKS_BETWEEN_SHIP_SEARCHES: usize = 4;
/// A survey of this many cells costs about one unit of work, and surveys take at most half the time.
const SURVEYED_CELLS_FOR_WORK: u64 = 8;
/// A survey of so few cells is always affordable.
const FEW_CELLS: u64 = 100;
const MOST_SURVEYED_CELLS: u64 = 300_000;
/// No growth is looked for before so many looks.
const EARLIEST_GROWTH: usize = 32;

#[derive(Clone)]
pub(crate) struct ShortSteps {
    /// All the cells but those of the spaceships that are out.
    pub run: WatchedRun,
    pub flights: Flights,
    /// The rule and the edges.
    empty: Grid,
    log: LookLog,
    /// Of the running cells, at the last look.
    summary: Summary,
    /// How many generations before that look they were the same, if they were.
    same_ago: Option<u128>,
    work_at_last_survey: u64,
}

impl ShortSteps {
    /// If it `keeps_trail`, its run notes every cell that is ever alive.
    pub fn new(grid: &Grid, keeps_trail: bool) -> Self {
        Self::of_run(WatchedRun::new(grid, keeps_trail), grid)
    }

    /// An empty one, for [`Self::restart`].
    pub fn for_soups(world: &Grid) -> Self {
        Self::of_run(WatchedRun::for_soups(world), world)
    }

    fn of_run(run: WatchedRun, world: &Grid) -> Self {
        Self {
            run,
            flights: Flights::default(),
            empty: world.emptied(),
            log: LookLog::default(),
            summary: Summary::default(),
            same_ago: None,
            work_at_last_survey: 0,
        }
    }

    /// Starts again with these live cells. They are given 16 of a row at a time, from the lowest bit.
    pub fn restart(&mut self, rows: &[(Point, u16)]) {
        self.run.restart(rows);
        self.flights.0.clear();
        self.log.clear();
        self.work_at_last_survey = 0;
    }

    fn is_on_the_plane(&self) -> bool {
        self.empty.edges() == Edges::PLANE
    }

    /// Takes spaceships out and puts others back, and brings the summary up to date.
    fn update_flights(&mut self, catalogue: &mut Catalogue) {
        self.summary = self.run.summary();
        let looks = self.log.looks();
        let is_due = looks.is_multiple_of(LOOKS_BETWEEN_SHIP_SEARCHES)
            && (looks > 0 || self.summary.population > FEW_CELLS);
        if is_due && self.is_on_the_plane() {
            let world = self.world();
            if self.flights.take_out(&mut self.run, &world, catalogue) {
                self.note_change();
            }
        }
        // In one step, a spaceship and anything else can close this gap.
        let distance = 2 * (STEP as u32 + 1) * self.empty.rule().reach();
        while self.flights.put_back(&mut self.run, self.summary.bounds, distance) {
            self.note_change();
        }
    }

    fn note_change(&mut self) {
        self.summary = self.run.summary();
        self.log.forget_hashes();
    }

    /// Whether a spaceship that is out is heading for the running cells.
    fn is_approached(&self) -> bool {
        let Some(bounds) = self.summary.bounds else { return false };
        let reach = self.empty.rule().reach();
        let running = MovingBox::fixed(bounds.grown(STEP as u32 * reach), reach);
        self.flights.ships().any(|ship| MovingBox::around(ship, self.generation()).may_meet(running))
    }

    fn survey_effort(&self, is_last: bool) -> Option<Effort> {
        let population = self.summary.population;
        if !self.is_on_the_plane() || population > MOST_SURVEYED_CELLS {
            return None;
        }
        if self.same_ago.is_some() || population == 0 {
            return Some(Effort::LOW);
        }
        if is_last {
            return Some(self.log.last_effort());
        }
        let affordable = FEW_CELLS + SURVEYED_CELLS_FOR_WORK * (self.work() - self.work_at_last_survey);
        if population > affordable {
            return None;
        }
        self.log.worthwhile_effort(|| self.run.may_be_calm())
    }
}

impl Pace for ShortSteps {
    fn generation(&self) -> u128 {
        self.run.generation()
    }

    fn world(&self) -> Grid {
        self.empty.with_generation(self.generation())
    }

    fn work(&self) -> u64 {
        self.run.work()
    }

    fn take_stock(&mut self, catalogue: &mut Catalogue) -> u128 {
        self.update_flights(catalogue);
        let now = self.generation();
        let taken_out: u64 = self.flights.ships().map(|ship| ship.population_at(now)).sum();
        let population = self.summary.population + taken_out;
        let same_ago = self.log.add(now, population, self.summary.hash);
        let is_in_step =
            |generations: &u128| generations.is_multiple_of(2) || !self.empty.rule().alternates();
        self.same_ago = same_ago.filter(|ago| is_in_step(ago) && !self.is_approached());
        population.into()
    }

    fn grid(&mut self) -> Outcome<Grid> {
        let mut grid = self.run.grid()?;
        grid.set_cells(self.flights.ships().flat_map(|ship| ship.cells_at(self.run.generation())));
        Ok(grid)
    }

    fn survey(&mut self, effort: Effort, catalogue: &mut Catalogue) -> Survey {
        self.work_at_last_survey = self.work();
        let mut survey = Finder::objects_among(self.run.cells(), &self.world(), effort, catalogue);
        survey.objects.extend(self.flights.ships().cloned());
        survey
    }

    fn clues(&mut self, generations_left: u128, _: &mut Analyst) -> Outcome<Clues> {
        let is_last = generations_left == 0;
        // On a tube nothing else notices a pattern that moves as a whole.
        let is_on_a_tube = !self.is_on_the_plane() && self.empty.edges().board().is_none();
        let may_be_a_ship = is_last && is_on_a_tube && self.summary.population <= 10 * FEW_CELLS;
        Ok(Clues {
            survey: self.survey_effort(is_last),
            longest_cycle: may_be_a_ship.then_some(2 * STEP),
            may_run_ahead: false,
            naming: (self.summary.population <= MOST_SURVEYED_CELLS).then_some(Effort::MEDIUM),
        })
    }

    fn cycle_seen(&mut self, analyst: &mut Analyst) -> Outcome<Option<Recurring>> {
        let Some(multiple) = self.same_ago else { return Ok(None) };
        // If the proof fails, it is not tried again before the cells have gone round once more.
        self.log.forget_hashes();
        let cells = self.run.grid()?;
        let Some(period) = least_period(&cells, multiple as u64, analyst)? else { return Ok(None) };
        Ok(Some(Recurring { cells, period, ships: self.flights.ships().cloned().collect() }))
    }

    fn steady_rise(&mut self, generations_left: u128, _: &mut Analyst) -> Outcome<Option<Rise>> {
        // A proof that fails is slow, so it is tried only when the looks are a power of two, or three times one.
        let looks = self.log.looks();
        let odd_factor = looks >> looks.trailing_zeros();
        let is_round = looks >= EARLIEST_GROWTH && odd_factor <= 3;
        if !(is_round || generations_left == 0) || !self.is_on_the_plane() {
            return Ok(None);
        }
        let Some(lag) = self.log.lag_of_rise() else { return Ok(None) };
        let grid = self.grid()?;
        Ok((grid.population() <= MOST_GROWING_CELLS)
            .then_some(Rise { grid, period: lag as u64 * STEP as u64 }))
    }

    fn advance(&mut self, generations_left: u128, _: u128, _: &mut Analyst) -> Outcome<()> {
        self.run.advance(STEP.min(generations_left));
        Ok(())
    }
}
