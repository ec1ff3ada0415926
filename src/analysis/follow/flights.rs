//! Takes lone spaceships out of a run, and puts them back before anything could reach them.
//!
//! A spaceship's cells are known at every generation, so it costs nothing while it is out, and what is left can repeat.

use crate::analysis::objects::{Catalogue, Cell, Effort, Finder, MovingBox, Object, never_meet};
use crate::life::{Grid, Rect, WatchedRun};

/// Only groups of at most so many cells are looked at.
const MOST_CELLS: u32 = 48;

/// The time that a spaceship spent out of the run.
#[derive(Clone, Debug)]
pub(crate) struct Flight {
    pub ship: Object,
    pub from: u128,
    /// When it was put back.
    pub until: Option<u128>,
}

#[derive(Clone, Default)]
pub(crate) struct Flights(pub Vec<Flight>);

impl Flights {
    /// The spaceships that are out now.
    pub fn ships(&self) -> impl Iterator<Item = &Object> {
        self.0.iter().filter(|flight| flight.until.is_none()).map(|flight| &flight.ship)
    }

    /// The cells that were out after the look at this generation.
    pub fn cells_at(&self, generation: u128) -> impl Iterator<Item = Cell> {
        let was_out =
            move |flight: &&Flight| (flight.from..flight.until.unwrap_or(u128::MAX)).contains(&generation);
        self.0.iter().filter(was_out).flat_map(move |flight| flight.ship.cells_at(generation))
    }

    /// Takes the spaceships that are alone out of the `run`, which is in this `world`. Returns whether there were any.
    pub(super) fn take_out(&mut self, run: &mut WatchedRun, world: &Grid, catalogue: &mut Catalogue) -> bool {
        let now = world.generation();
        let count_before = self.0.len();
        let mut flying: Vec<MovingBox> = self.ships().map(|ship| MovingBox::around(ship, now)).collect();
        for cells in run.small_groups(MOST_CELLS) {
            let survey = Finder::objects_among(cells.clone(), world, Effort::GLANCE, catalogue);
            let are_ships = survey.is_complete() && survey.objects.iter().all(Object::is_spaceship);
            if !are_ships || !never_meet(&survey.objects, now) {
                continue;
            }
            let boxes: Vec<MovingBox> =
                survey.objects.iter().map(|ship| MovingBox::around(ship, now)).collect();
            if boxes.iter().any(|ship| flying.iter().any(|&other| ship.may_meet(other))) {
                continue;
            }
            // The cells are there, so this erases them.
            run.toggle(cells);
            flying.extend(boxes);
            self.0.extend(survey.objects.into_iter().map(|ship| Flight { ship, from: now, until: None }));
        }
        self.0.len() > count_before
    }

    /// Puts back the spaceships that are within `distance` of the run's cells, which lie in `bounds`. Returns whether
    /// there were any.
    pub(super) fn put_back(&mut self, run: &mut WatchedRun, bounds: Option<Rect>, distance: u32) -> bool {
        let Some(bounds) = bounds else { return false };
        let now = run.generation();
        let mut has_put_back = false;
        for flight in self.0.iter_mut().filter(|flight| flight.until.is_none()) {
            let near = flight.ship.envelope_at(now).grown(distance);
            if bounds.intersection(near).is_some_and(|near| !run.is_clear(near)) {
                run.toggle(flight.ship.cells_at(now));
                flight.until = Some(now);
                has_put_back = true;
            }
        }
        has_put_back
    }
}
