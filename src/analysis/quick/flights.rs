//! Takes lone spaceships off the tiles, and puts them back before anything could reach them. So no cell changes.

use super::CHECK_EVERY;
use crate::analysis::meeting::{MovingBox, never_meet};
use crate::analysis::{Catalogue, Effort, Finder, Object};
use crate::life::{Grid, Point, Rect, WatchedRun};

/// Only groups of at most so many cells are looked at.
const MOST_CELLS: u32 = 48;
/// In the time between two checks, a spaceship and anything else can close this gap.
const SAFE_DISTANCE: u32 = 2 * CHECK_EVERY as u32 + 2;

/// The time that a spaceship spent off the tiles.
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
    /// The spaceships that are off the tiles now.
    pub fn ships(&self) -> impl Iterator<Item = &Object> {
        self.0.iter().filter(|flight| flight.until.is_none()).map(|flight| &flight.ship)
    }

    /// The cells that were off the tiles when the check at this generation was over.
    pub fn cells_at(&self, generation: u128) -> impl Iterator<Item = Point> {
        let is_off =
            move |flight: &&Flight| (flight.from..flight.until.unwrap_or(u128::MAX)).contains(&generation);
        self.0.iter().filter(is_off).flat_map(move |flight| flight.ship.cells_at(generation))
    }

    /// Takes off the spaceships that are alone. `now` is the world at this generation. Returns whether there were any.
    pub(super) fn lift(&mut self, tiles: &mut WatchedRun, now: &Grid, catalogue: &mut Catalogue) -> bool {
        let (from, before) = (now.generation(), self.0.len());
        let mut flying: Vec<MovingBox> = self.ships().map(|ship| MovingBox::around(ship, from)).collect();
        for cells in tiles.small_groups(MOST_CELLS) {
            let survey = Finder::objects_among(
                cells.iter().map(|&(cell, _)| cell).collect(),
                now,
                Effort::GLANCE,
                catalogue,
            );
            let boxes: Vec<MovingBox> =
                survey.objects.iter().map(|ship| MovingBox::around(ship, from)).collect();
            let are_ships =
                survey.loose.is_empty() && survey.objects.iter().all(|object| object.velocity().is_moving());
            if are_ships
                && never_meet(&survey.objects, from)
                && !boxes.iter().any(|ship| flying.iter().any(|&other| ship.may_meet(other)))
            {
                tiles.toggle(cells);
                flying.extend(boxes);
                self.0.extend(survey.objects.into_iter().map(|ship| Flight { ship, from, until: None }));
            }
        }
        self.0.len() > before
    }

    /// Puts back the spaceships that are near the tiles' cells, which lie in `bounds`. Returns whether there were any.
    pub(super) fn land(&mut self, tiles: &mut WatchedRun, bounds: Option<Rect>) -> bool {
        let (now, mut has_landed) = (tiles.generation(), false);
        for flight in self.0.iter_mut().filter(|flight| flight.until.is_none()) {
            let near = flight.ship.envelope_in(now).grown(SAFE_DISTANCE);
            if bounds.and_then(|bounds| bounds.intersection(near)).is_some_and(|near| !tiles.is_clear(near)) {
                tiles.toggle(flight.ship.cells_at(now).map(|cell| (cell, 1)));
                (flight.until, has_landed) = (Some(now), true);
            }
        }
        has_landed
    }
}
