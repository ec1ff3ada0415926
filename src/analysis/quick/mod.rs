//! The fast way to settle a small pattern and name what it leaves, for work that tries thousands.
//!
//! The pattern runs on tiles, and every 24 generations its population and a hash are taken. Objects are looked for
//! only when those repeat, and are then nearly all found in a [`Catalogue`]. Spaceships that are alone leave the tiles.

mod flights;
mod record;

pub(crate) use self::flights::Flights;
use self::record::Record;
use super::meeting::{MovingBox, never_meet};
use super::{Catalogue, Effort, Finder, Survey};
use crate::life::{Edges, Grid, Point, Summary, WatchedRun};

/// A multiple of the tiles' step, and of the commonest periods.
pub(crate) const CHECK_EVERY: u128 = 24;
const CHECKS_BETWEEN_LIFTS: usize = 4;
/// A survey of this many cells costs about as much as computing a tile, and surveys take at most half the time.
const CELLS_FOR_A_VISIT: u64 = 8;
/// A survey of so few cells is always affordable.
const FEW_CELLS: u64 = 100;
const MOST_SURVEYED_CELLS: u64 = 300_000;

/// Why a quick run stopped.
pub(crate) enum End {
    /// On the plane, it is only these objects, which never meet. Under any rule, none means that it has died.
    Objects(Survey),
    /// What is on the tiles comes back after this many generations, and no spaceship that is off them returns.
    Cycle(u128),
    /// It reached the last generation.
    StillChanging,
    /// The watcher said so.
    Interrupted,
}

#[derive(Clone)]
pub(crate) struct QuickRun {
    pub tiles: WatchedRun,
    pub flights: Flights,
    /// The cells at the last check, with the spaceships that are off the tiles.
    pub population: u64,
    /// The rule and the edges.
    world: Grid,
}

impl QuickRun {
    pub fn new(grid: &Grid, keeps_trail: bool) -> Self {
        Self {
            tiles: WatchedRun::new(grid, keeps_trail),
            flights: Flights::default(),
            population: 0,
            world: grid.emptied(),
        }
    }

    /// An empty run for many small soups.
    pub fn for_soups(world: &Grid) -> Self {
        Self { tiles: WatchedRun::for_soups(world), ..Self::new(world, false) }
    }

    /// Starts a run that began empty again, with these cells. They are given 16 of a row at a time, from the lowest bit.
    pub fn restart(&mut self, rows: &[(Point, u16)]) {
        self.flights.0.clear();
        self.tiles.restart(rows);
    }

    /// Runs until it has settled, or to generation `last`. `watch` is called at each check, and says whether to go on.
    pub fn settle(
        &mut self,
        last: u128,
        catalogue: &mut Catalogue,
        mut watch: impl FnMut(&mut Self) -> bool,
    ) -> End {
        let (mut record, mut surveyed_at) = (Record::default(), 0);
        loop {
            let (now, summary) = (self.tiles.generation(), self.lift_and_land(&mut record, catalogue));
            self.population =
                summary.population + self.flights.ships().map(|ship| ship.population_at(now)).sum::<u64>();
            if !watch(self) {
                return End::Interrupted;
            }
            if summary.population == 0 {
                return End::Objects(Survey {
                    objects: self.flights.ships().cloned().collect(),
                    loose: Vec::new(),
                });
            }
            let cycle = record.add(now, self.population, summary.hash).filter(|period| {
                (period % 2 == 0 || !self.world.rule().alternates()) && self.stays_alone(summary)
            });
            let affordable = FEW_CELLS + CELLS_FOR_A_VISIT * (self.tiles.work() - surveyed_at);
            let effort = match cycle {
                _ if !self.has_objects() || summary.population > MOST_SURVEYED_CELLS => None,
                Some(_) => Some(Effort::LOW),
                None if now == last => Some(record.last_effort()),
                None => record
                    .worthwhile_effort(|| self.may_be_calm())
                    .filter(|_| summary.population <= affordable),
            };
            if let Some(effort) = effort {
                let mut survey = self.survey(effort, catalogue);
                survey.objects.extend(self.flights.ships().cloned());
                if survey.loose.is_empty() && never_meet(&survey.objects, now) {
                    return End::Objects(survey);
                }
                surveyed_at = self.tiles.work();
            }
            match cycle {
                Some(period) => return End::Cycle(period),
                None if now == last => return End::StillChanging,
                None => self.tiles.advance(CHECK_EVERY.min(last - now)),
            }
        }
    }

    fn may_be_calm(&self) -> bool {
        self.tiles.may_be_calm()
    }

    fn has_objects(&self) -> bool {
        self.world.edges() == Edges::PLANE && self.world.rule().is_basic()
    }

    /// Takes spaceships off the tiles and puts others back, and returns the summary of what is then on them.
    fn lift_and_land(&mut self, record: &mut Record, catalogue: &mut Catalogue) -> Summary {
        let (mut summary, checks) = (self.tiles.summary(), record.checks());
        let is_due =
            checks.is_multiple_of(CHECKS_BETWEEN_LIFTS) && (checks > 0 || summary.population > FEW_CELLS);
        let world =
            (is_due && self.has_objects()).then(|| self.world.with_generation(self.tiles.generation()));
        let tiles = &mut self.tiles;
        let mut has_lifted = world.is_some_and(|world| self.flights.lift(tiles, &world, catalogue));
        while std::mem::take(&mut has_lifted) || self.flights.land(tiles, summary.bounds) {
            summary = tiles.summary();
            record.forget_hashes();
        }
        summary
    }

    /// What is on the tiles, under a rule with two states.
    pub fn survey(&self, effort: Effort, catalogue: &mut Catalogue) -> Survey {
        Finder::objects_among(
            self.tiles.cells().into_iter().map(|(cell, _)| cell).collect(),
            &self.world.with_generation(self.tiles.generation()),
            effort,
            catalogue,
        )
    }

    /// Adds cells where there are none.
    pub fn add(&mut self, cells: impl IntoIterator<Item = (Point, u8)>) {
        self.tiles.toggle(cells);
    }

    /// Whether no spaceship is heading for the cells on the tiles.
    fn stays_alone(&self, summary: Summary) -> bool {
        let Some(area) = summary.bounds.map(|bounds| MovingBox::fixed(bounds.grown(CHECK_EVERY as u32)))
        else {
            return true;
        };
        !self.flights.ships().any(|ship| MovingBox::around(ship, self.tiles.generation()).may_meet(area))
    }
}
