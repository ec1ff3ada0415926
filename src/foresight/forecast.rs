//! One board's future.

use std::fmt;

use crate::analysis::{Analyst, Ending, Flights, Object};
use crate::life::{Grid, Point, Rect, RunHandle, Velocity};

/// The way of a spaceship that flies off on its own.
#[derive(Clone, Debug)]
pub struct ShipPath {
    pub(super) ship: Object,
    /// From this generation on, the trail need not have its cells.
    pub from: u128,
}

impl ShipPath {
    /// Its cells at a generation, with their states.
    pub fn cells_at(&self, generation: u128) -> impl Iterator<Item = (Point, u8)> {
        self.ship.cells_at(generation)
    }

    /// Its middle at a generation.
    pub fn centre_at(&self, generation: u128) -> Point {
        Rect::around(self.ship.places_at(generation)).map_or(Point::default(), Rect::centre)
    }

    /// How it moves.
    pub fn velocity(&self) -> Velocity {
        self.ship.velocity()
    }
}

/// What a board will do. Its `Display` is one sentence.
pub struct Forecast {
    /// How it ends. Growth is not looked for, so a gun is still changing.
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
    pub(super) snapshots: Snapshots,
}

/// Enough of a run to give any of its generations.
pub(super) struct Snapshots {
    /// Some generations in order, and at least one. They lack the spaceships that were taken out.
    pub grids: Vec<Grid>,
    pub flights: Flights,
}

impl Snapshots {
    /// One of them, with its spaceships.
    pub fn whole(&self, index: usize) -> Grid {
        let mut grid = self.grids[index].clone();
        grid.set_cells(self.flights.cells_at(grid.generation()));
        grid
    }
}

impl fmt::Display for Forecast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.ending.sentence(self.end.generation()))
    }
}

impl Forecast {
    /// The grid that it starts from, without any History or Super marks but walls.
    pub fn start(&self) -> Grid {
        self.snapshots.whole(0)
    }

    /// The grid at a generation. `None` if that is beyond what could be followed, or the work is cancelled.
    pub fn at(&self, generation: u128, handle: &RunHandle) -> Option<Grid> {
        if generation == self.end.generation() {
            return Some(self.end.clone());
        }
        if generation > self.end.generation() {
            match &self.ending {
                Ending::TooLarge => return None,
                Ending::Dies => return Some(self.end.with_generation(generation)),
                Ending::Settles(survey) => {
                    return Some(survey.predicted(&self.end.with_generation(generation)));
                }
                _ => {}
            }
        }
        let index =
            self.snapshots.grids.partition_point(|grid| grid.generation() <= generation).checked_sub(1)?;
        let earlier = self.snapshots.whole(index);
        Analyst::until_cancelled(handle).advance(&earlier, generation - earlier.generation()).ok()
    }
}
