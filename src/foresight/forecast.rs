//! One board's future.

use std::fmt;
use std::time::Duration;

use super::ending::Ending;
use crate::analysis::{
    Analyst, CHECK_EVERY, Catalogue, Effort, End, Flights, Object, QuickRun, Settled, Survey,
};
use crate::life::{Edges, Grid, Point, Rect, RunHandle, Velocity, tick};

/// A grid is kept at every so many checks, from which any other generation is computed again.
const CHECKS_BETWEEN_SNAPSHOTS: u64 = 4;
/// The most tiles that are computed for one forecast, which takes a few seconds.
const MOST_VISITS: u64 = 1_000_000;
/// A grid heavier than this is not even loaded.
pub(super) const HEAVIEST: u64 = 50_000;
/// A board with more cells than this is not told apart into objects.
const MOST_NAMED_CELLS: u128 = 300_000;

/// The way of a spaceship that flies off on its own.
#[derive(Clone, Debug)]
pub struct ShipPath {
    ship: Object,
    /// From this generation on, the trail need not have its cells.
    pub from: u128,
}

impl ShipPath {
    /// Its cells at a generation.
    pub fn cells_at(&self, generation: u128) -> impl Iterator<Item = Point> {
        self.ship.cells_at(generation)
    }

    /// Its middle at a generation.
    pub fn centre_at(&self, generation: u128) -> Point {
        Rect::around(self.cells_at(generation)).map_or(Point::default(), Rect::centre)
    }

    /// How it moves.
    pub fn velocity(&self) -> Velocity {
        self.ship.velocity()
    }
}

/// What a board will do. It is shown as one sentence.
pub struct Forecast {
    /// How it ends.
    pub ending: Ending,
    /// The first generation of that ending, or the last that was looked at.
    pub end: Grid,
    /// With the ships' paths, every cell that is alive at some generation up to `trail_until`.
    pub trail: Grid,
    /// It is no earlier than the end.
    pub trail_until: u128,
    /// The spaceships that leave.
    pub ships: Vec<ShipPath>,
    /// The trail all the way to the horizon, if that was asked for.
    pub(super) whole_trail: Option<Grid>,
    course: Course,
}

/// Enough of a run to give any of its generations.
struct Course {
    /// Never empty. They lack the spaceships that were off the tiles.
    snapshots: Vec<Grid>,
    flights: Flights,
    /// The objects from the end on, if it settles into some.
    objects: Option<Survey>,
}

impl Course {
    fn whole(&self, index: usize) -> Grid {
        let mut grid = self.snapshots[index].clone();
        grid.make_alive(self.flights.cells_at(grid.generation()));
        grid
    }
}

impl fmt::Display for Forecast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.ending.sentence(self.end.generation()))
    }
}

impl Forecast {
    /// The grid that it starts from.
    pub fn start(&self) -> Grid {
        self.course.whole(0)
    }

    /// The grid at a generation. `None` if that is beyond what could be followed, or the work is cancelled.
    pub fn at(&self, generation: u128, handle: &RunHandle) -> Option<Grid> {
        let Course { snapshots, objects, .. } = &self.course;
        match objects {
            _ if generation == self.end.generation() => Some(self.end.clone()),
            _ if generation > self.end.generation() && self.ending == Ending::TooLarge => None,
            Some(objects) if generation > self.end.generation() => {
                Some(objects.predicted(&self.end.with_generation(generation)))
            }
            _ => {
                let index =
                    snapshots.partition_point(|grid| grid.generation() <= generation).checked_sub(1)?;
                let mut analyst = Analyst::within(Duration::MAX, handle.clone());
                analyst.advance(&self.course.whole(index), generation - snapshots[index].generation()).ok()
            }
        }
    }
}

/// Makes forecasts. Keep one for a series of them, since it learns the objects.
#[derive(Default)]
pub struct Forecaster {
    pub(super) catalogue: Catalogue,
}

impl Forecaster {
    /// Follows `grid` for at most `horizon` generations. `None` if the work is cancelled.
    pub fn forecast(&mut self, grid: &Grid, horizon: u128, handle: &RunHandle) -> Option<Forecast> {
        self.follow(grid, horizon, handle).map(|(forecast, _)| forecast)
    }

    /// Likewise, for a board that changes to it are to be compared with.
    pub fn baseline(&mut self, grid: &Grid, horizon: u128, handle: &RunHandle) -> Option<Forecast> {
        let (mut forecast, run) = self.follow(grid, horizon, handle)?;
        let (Some(mut run), last) = (run, grid.generation().saturating_add(horizon)) else {
            return Some(forecast);
        };
        while run.tiles.generation() < last
            && run.tiles.work() < MOST_VISITS
            && forecast.course.objects.is_some()
        {
            run.tiles.advance(CHECK_EVERY.min(last - run.tiles.generation()));
            (!handle.is_cancelled()).then_some(())?;
        }
        forecast.whole_trail = Some(run.tiles.trail().overlaid(&forecast.trail));
        Some(forecast)
    }

    fn follow(
        &mut self,
        grid: &Grid,
        horizon: u128,
        handle: &RunHandle,
    ) -> Option<(Forecast, Option<QuickRun>)> {
        // Marks that change nothing would leave a trail that never settles.
        let grid = &grid.without_annotations().unwrap_or_else(|| grid.clone());
        let is_cramped =
            |bounds: Rect| !Rect::spanning((-1 << 61, -1 << 61), (1 << 61, 1 << 61)).covers(bounds);
        if grid.weight() > HEAVIEST || grid.bounds().is_some_and(is_cramped) {
            let course = Course { snapshots: vec![grid.clone()], flights: Flights::default(), objects: None };
            let (end, trail, trail_until) = (grid.clone(), grid.clone(), grid.generation());
            let ending = Ending::TooLarge;
            return Some((
                Forecast { ending, end, trail, trail_until, ships: Vec::new(), whole_trail: None, course },
                None,
            ));
        }
        let (last, mut run) = (grid.generation().saturating_add(horizon), QuickRun::new(grid, true));
        let (mut snapshots, mut checks) = (Vec::new(), 0_u64);
        let end = run.settle(last, &mut self.catalogue, |run| {
            if checks.is_multiple_of(CHECKS_BETWEEN_SNAPSHOTS) {
                snapshots.extend(run.tiles.grid());
            }
            checks += 1;
            !handle.is_cancelled() && run.tiles.work() < MOST_VISITS
        });
        (!handle.is_cancelled()).then_some(())?;
        snapshots.pop_if(|grid| grid.generation() == run.tiles.generation());
        snapshots.push(run.tiles.grid().ok()?);
        let mut course = Course { snapshots, flights: run.flights.clone(), objects: None };
        let (ending, end) = self.pin_down(end, &run, &mut course, handle)?;
        if let Some(objects) = &course.objects {
            // One more period puts every phase of the oscillators in the trail.
            let period =
                objects.objects.iter().map(|object| u128::from(object.velocity().period)).max().unwrap_or(0);
            run.tiles.advance(period.min(CHECK_EVERY).next_multiple_of(8).min(last - run.tiles.generation()));
        }
        let (trail, ships) = trail_and_ships(&run, &course, end.generation());
        let trail_until = run.tiles.generation();
        Some((Forecast { ending, end, trail, trail_until, ships, whole_trail: None, course }, Some(run)))
    }

    /// A quick run notices its end some time after the event. This finds the very generation.
    fn pin_down(
        &mut self,
        end: End,
        run: &QuickRun,
        course: &mut Course,
        handle: &RunHandle,
    ) -> Option<(Ending, Grid)> {
        let (mut analyst, count) = (Analyst::within(Duration::MAX, handle.clone()), course.snapshots.len());
        let survey = match end {
            End::StillChanging => {
                let last = course.whole(count - 1);
                // Where objects are not told, nothing has looked for a pattern that moves as a whole.
                let may_fly = !last.rule().is_basic() && last.edges().board().is_none() && last.weight() <= 8;
                let flight =
                    may_fly.then(|| analyst.recurrence(&last, 2 * CHECK_EVERY, None).ok()?).flatten();
                let Some(period) = flight.map(|velocity| velocity.period.into()) else {
                    return Some((Ending::StillChanging, last));
                };
                let first = analyst
                    .first_settled_among(count, |index| course.whole(index), &Settled::Cycle(period))
                    .ok()?;
                return Some((Ending::Repeats(period), first));
            }
            End::Interrupted => return Some((Ending::TooLarge, course.whole(count - 1))),
            End::Objects(survey) => survey,
            End::Cycle(multiple) => {
                let on_tiles = &course.snapshots[count - 1];
                match self.objects_of_cycle(run, on_tiles) {
                    Some(survey) if !survey.objects.iter().any(|object| object.velocity().is_moving()) => {
                        survey
                    }
                    survey => {
                        let period = analyst.least_period(on_tiles, multiple).ok()?;
                        // Before the last spaceship left or came, the tiles' cells alone are not the whole story.
                        let flights = course.flights.0.iter();
                        let since =
                            flights.map(|flight| flight.until.unwrap_or(flight.from)).max().unwrap_or(0);
                        let later = &course.snapshots
                            [course.snapshots.partition_point(|grid| grid.generation() < since)..];
                        let mut first = analyst
                            .first_settled_among(
                                later.len(),
                                |index| later[index].clone(),
                                &Settled::Cycle(period),
                            )
                            .ok()?;
                        first.make_alive(course.flights.cells_at(first.generation()));
                        return Some((
                            survey
                                .map_or(Ending::Repeats(period), |survey| Ending::Settles(survey.tallies())),
                            first,
                        ));
                    }
                }
            }
        };
        let ending = if survey.objects.is_empty() { Ending::Dies } else { Ending::Settles(survey.tallies()) };
        let settled = Settled::Objects(survey);
        let first = analyst.first_settled_among(count, |index| course.whole(index), &settled).ok()?;
        if let Settled::Objects(survey) = settled {
            course.objects = Some(survey);
        }
        Some((ending, first))
    }

    /// The objects of a board with edges that has come back to an earlier state, unless some need an edge.
    pub(super) fn objects_of_cycle(&mut self, run: &QuickRun, grid: &Grid) -> Option<Survey> {
        let can_name =
            grid.edges() != Edges::PLANE && grid.rule().is_basic() && grid.population() <= MOST_NAMED_CELLS;
        let survey = can_name.then(|| run.survey(Effort::MEDIUM, &mut self.catalogue))?;
        (survey.loose.is_empty() && survey.is_all_of(&tick(grid))).then_some(survey)
    }
}

fn trail_and_ships(run: &QuickRun, course: &Course, end: u128) -> (Grid, Vec<ShipPath>) {
    let mut trail = run.tiles.trail().overlaid(&course.snapshots[0].living());
    let mut ships = Vec::new();
    for flight in &course.flights.0 {
        match flight.until {
            Some(until) => trail
                .make_alive((flight.from..=until).flat_map(|generation| flight.ship.cells_at(generation))),
            None if course.objects.is_some() => {}
            None => ships.push(ShipPath { ship: flight.ship.clone(), from: flight.from }),
        }
    }
    let leaving = course
        .objects
        .iter()
        .flat_map(|survey| &survey.objects)
        .filter(|object| object.velocity().is_moving());
    ships.extend(leaving.map(|ship| ShipPath { ship: ship.clone(), from: ship.seen_at().min(end) }));
    (trail, ships)
}
