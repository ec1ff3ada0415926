//! Tests whether a placement that has been followed to its end has a wanted outcome.

use super::scene::Scene;
use crate::analysis::{Cell, Growth, GrowthSource, Kind, Object, Pace, ShortSteps, Survey};
use crate::life::{Grid, Lattice, Rect, Velocity};

/// An eater may be out of shape while it eats, so it has this many generations in which to be seen whole.
const GENERATIONS_TO_RECOVER: u32 = 32;
/// A placed pattern may change the cells this far around the area that it is placed in, times the rule's reach.
const DISTURBED_MARGIN: u32 = 4;

/// A placement at the generation where its ending was noticed.
pub(super) struct Trial<'a> {
    pub scene: &'a Scene,
    /// What was placed, taken on its own.
    pub placed_survey: Survey,
    pub steps: ShortSteps,
}

impl Trial<'_> {
    /// Whether an object is anything but one of the first, going on as it would have alone.
    pub fn is_new(&self, object: &Object) -> bool {
        !self.originals().any(|original| self.are_the_same(original, object))
    }

    /// `left` is what it has settled into.
    pub fn has_eaten(&mut self, left: &Survey) -> bool {
        let has_a_stream =
            self.machine().is_some() || self.originals().any(|object| object.kind() == Kind::Gun);
        let has_lost_a_ship = left.spaceships().count() < self.original_ships().count();
        // An eater in a stream is one object with its gun, so only there may what stands still look new.
        let is_added = |object: &Object| (object.is_spaceship() || !has_a_stream) && self.is_new(object);
        (has_a_stream || has_lost_a_ship)
            && !left.objects.iter().any(is_added)
            && self.stands_as_it_did(&left.objects, None)
    }

    /// The angle in degrees by which a spaceship is turned. `left` is what it has settled into.
    pub fn turn_of_a_ship(&mut self, left: &Survey) -> Option<u32> {
        let is_lost = |original: &&Object| !left.spaceships().any(|ship| self.are_the_same(original, ship));
        let lost: Vec<&Object> = self.original_ships().filter(is_lost).collect();
        let new: Vec<&Object> = left.objects.iter().filter(|object| self.is_new(object)).collect();
        let angle = self.turn_between(&lost, &new)?;
        self.stands_as_it_did(&left.objects, None).then_some(angle)
    }

    /// The angle in degrees by which a gun's whole stream is turned. The gun is on the board, or is what was `placed`.
    pub fn turn_of_a_stream(&mut self, growth: &Growth, placed: &Grid) -> Option<u32> {
        let [gun] = &growth.sources[..] else { return None };
        let placed_gun = if self.placed_survey.is_complete() { None } else { self.scene.gun_in(placed) };
        let untouched = placed_gun.as_ref().or_else(|| self.scene.gun())?;
        let lost = streams_only_in(untouched, gun);
        let new = streams_only_in(gun, untouched);
        // Each end stands for one spaceship in a period, and the two periods may differ.
        let is_whole =
            lost.len() as u64 * gun.velocity.period == new.len() as u64 * untouched.velocity.period;
        let angle = self.turn_between(lost.get(..1)?, new.get(..1)?)?;
        let is_one_stream = |ends: &[&Object]| ends.iter().all(|end| end.velocity() == ends[0].velocity());
        let is_stray = |ship: &Object| {
            self.is_new(ship) && !gun.ends.iter().any(|end| end.velocity() == ship.velocity())
        };
        let has_strays = growth.debris.iter().any(|object| object.is_spaceship() && is_stray(object));
        if gun.kind() != Kind::Gun || !is_whole || !is_one_stream(&lost) || !is_one_stream(&new) || has_strays
        {
            return None;
        }
        let placed_gun_area = placed_gun.and(self.placed_survey.loose_bounds());
        let all: Vec<Object> = gun.inner.iter().chain(&growth.debris).cloned().collect();
        self.stands_as_it_did(&all, placed_gun_area).then_some(angle)
    }

    /// Whether the board has become something that it would not have alone, and what was placed is whole.
    pub fn has_catalysed(&mut self) -> bool {
        let Some(grid) = self.wait_until_whole(self.placed_survey.objects.clone()) else { return false };
        let Some(alone) = self.scene.alone_at(grid.generation()) else { return false };
        let catalyst = self.placed_survey.predicted(&grid);
        !grid.without(&catalyst).has_same_cells(&alone.without(&catalyst))
    }

    fn originals(&self) -> impl Iterator<Item = &Object> {
        self.scene.survey.objects.iter().chain(&self.placed_survey.objects)
    }

    fn original_ships(&self) -> impl Iterator<Item = &Object> {
        self.originals().filter(|object| object.is_spaceship())
    }

    /// The box around the board's cells that are no known object. They are taken for a gun that the library lacks.
    fn machine(&self) -> Option<Rect> {
        self.scene.survey.loose_bounds()
    }

    fn are_the_same(&self, a: &Object, b: &Object) -> bool {
        let world = self.steps.world();
        let cells = |object: &Object| {
            let mut cells: Vec<Cell> = object.cells_on(&world).collect();
            cells.sort_unstable();
            cells
        };
        a.is_like(b) && cells(a) == cells(b)
    }

    /// The angle from the one spaceship that is `lost` to the one of its kind that is `new`, unless it is 0.
    fn turn_between(&self, lost: &[&Object], new: &[&Object]) -> Option<u32> {
        let lattice = Lattice::of(self.scene.grid.rule());
        let direction = |Velocity { dx, dy, .. }: Velocity| {
            let [x, y] = lattice.displacement([dx as f64, dy as f64]);
            y.atan2(x).to_degrees()
        };
        match (lost, new) {
            ([before], [after]) if before.is_like(after) && before.is_spaceship() => {
                let difference = (direction(after.velocity()) - direction(before.velocity())).abs();
                let angle = difference.min(360.0 - difference).round() as u32;
                (angle > 0).then_some(angle)
            }
            _ => None,
        }
    }

    /// Whether all that stood still is whole, and none of these objects stands anywhere else.
    fn stands_as_it_did(&mut self, objects: &[Object], placed_gun: Option<Rect>) -> bool {
        let board = &self.scene.grid;
        let machines = self.machine().into_iter().chain(placed_gun);
        let standing: Vec<Object> =
            self.originals().filter(|object| !object.is_spaceship()).cloned().collect();
        let homes: Vec<Rect> = standing.iter().map(|object| object.area_on(board)).chain(machines).collect();
        let is_at_home =
            |object: &Object| homes.iter().any(|home| home.intersection(object.area_on(board)).is_some());
        if standing.is_empty() || !objects.iter().all(|object| object.is_spaceship() || is_at_home(object)) {
            return false;
        }
        let Some(grid) = self.wait_until_whole(standing) else { return false };
        self.machine_still_works(&grid)
    }

    /// Runs on until each of these objects has been seen whole, and returns the grid then.
    fn wait_until_whole(&mut self, mut objects: Vec<Object>) -> Option<Grid> {
        for _ in 0..GENERATIONS_TO_RECOVER {
            let grid = self.steps.grid().ok()?;
            objects.retain(|object| !object.is_on(&grid));
            if objects.is_empty() {
                return Some(grid);
            }
            self.steps.run.advance(1);
        }
        None
    }

    /// Whether the board's cells that are no known object are as they would have been anyway, away from the placement.
    fn machine_still_works(&self, grid: &Grid) -> bool {
        let Some(machine) = self.machine() else { return true };
        let disturbed = self.scene.area.grown(DISTURBED_MARGIN * grid.rule().reach());
        let part = |grid: &Grid| grid.cropped(machine).erased(disturbed);
        self.scene.alone_at(grid.generation()).is_some_and(|alone| part(&alone).has_same_cells(&part(grid)))
    }
}

/// The ends of those streams of `gun` that fly where none of the `other`'s does.
fn streams_only_in<'a>(gun: &'a GrowthSource, other: &GrowthSource) -> Vec<&'a Object> {
    gun.ends
        .iter()
        .filter(|end| !other.ends.iter().any(|theirs| theirs.velocity() == end.velocity()))
        .collect()
}
