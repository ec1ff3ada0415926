//! One spaceship, and where it will be and has been.

use std::sync::Arc;

use super::pose::{Pose, bounds_of, has_all, in_reading_order, offset_between};
use crate::analysis::{Cell, Object, quick_objects};
use crate::life::{Edges, Grid, Point, Rect, Velocity};

const GLIDER_CODE: &str = "xq4_153";

/// A spaceship at one moment. Its cells are on the plane, before any wrapping.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ship {
    /// The cells of one period, each phase in reading order.
    phases: Arc<[Vec<Cell>]>,
    /// The generations from the first of those to now.
    age: i64,
    velocity: Velocity,
    name: &'static str,
}

impl Ship {
    pub(super) fn of(object: &Object, generation: u128) -> Self {
        let velocity = object.velocity();
        let phase = |steps: u64| in_reading_order(object.cells_at(generation.wrapping_add(steps.into())));
        let is_glider = object.apgcode() == Some(GLIDER_CODE);
        let name = if is_glider { "Glider" } else { object.name().unwrap_or("Spaceship") };
        Self { phases: (0..velocity.period).map(phase).collect(), age: 0, velocity, name }
    }

    /// The spaceships of a small grid that have short periods.
    pub fn all_on(grid: &Grid) -> Vec<Self> {
        let objects = quick_objects(grid);
        let ships = objects.iter().filter(|object| object.is_spaceship());
        ships.map(|object| Self::of(object, grid.generation())).collect()
    }

    /// The spaceship that a small grid is, if it is one and nothing else.
    pub fn alone_on(grid: &Grid) -> Option<Self> {
        let [only] = <[Self; 1]>::try_from(Self::all_on(&grid.with_edges(Edges::PLANE))).ok()?;
        (only.cells().len() as u128 == grid.without_annotations().population()).then_some(only)
    }

    /// Its name, or else `Spaceship`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Whether it is Life's glider, under whichever rule.
    pub fn is_glider(&self) -> bool {
        self.name == "Glider"
    }

    /// How it moves.
    pub fn velocity(&self) -> Velocity {
        self.velocity
    }

    /// The same spaceship so many generations later, or earlier if that is negative.
    #[must_use]
    pub fn after(&self, generations: i64) -> Self {
        Self { age: self.age.saturating_add(generations), ..self.clone() }
    }

    /// Its cells and their states, in reading order.
    pub fn cells(&self) -> Vec<(Point, u8)> {
        let Velocity { dx, dy, period } = self.velocity;
        let periods = self.age.div_euclid(period as i64);
        let (dx, dy) = (periods.saturating_mul(dx), periods.saturating_mul(dy));
        let phase = &self.phases[self.age.rem_euclid(period as i64) as usize];
        phase.iter().map(|&(place, state)| (place.offset(dx, dy), state)).collect()
    }

    /// The smallest rectangle around its cells.
    pub fn bounds(&self) -> Rect {
        bounds_of(&self.cells()).unwrap_or(Rect::at((0, 0), 1, 1))
    }

    /// Whether all its cells are on this grid, which may have marks.
    pub fn is_on(&self, grid: &Grid) -> bool {
        if !grid.rule().has_annotations() {
            return has_all(grid, &self.cells());
        }
        let is_alive = |place| grid.rule().is_alive(super::pose::state_at(grid, place));
        self.cells().into_iter().all(|(place, _)| is_alive(place))
    }

    pub(super) fn posed(&self, pose: Pose) -> Self {
        let Velocity { dx, dy, period } = self.velocity;
        let way = pose.orientation.apply(Point::new(dx, dy));
        let phases = (0..period as i64).map(|steps| pose.cells(&self.after(steps).cells())).collect();
        Self { phases, age: 0, velocity: Velocity { dx: way.x, dy: way.y, period }, name: self.name }
    }

    /// The generations, less than a period, until it looks as `other` does now, and how far from `other` it is then.
    pub(super) fn alignment_with(&self, other: &Self) -> Option<(i64, Point)> {
        if self.velocity != other.velocity {
            return None;
        }
        let theirs = other.cells();
        let aligned = |steps| Some((steps, offset_between(&theirs, &self.after(steps).cells())?));
        (0..self.velocity.period as i64).find_map(aligned)
    }

    /// The generations until it is just where `other` is now, if it ever is or was.
    pub fn time_to(&self, other: &Self) -> Option<i64> {
        let (steps, beyond) = self.alignment_with(other)?;
        let Velocity { dx, dy, period } = self.velocity;
        let periods = if dx == 0 { beyond.y / dy } else { beyond.x / dx };
        let is_on_its_way = Point::new(periods.checked_mul(dx)?, periods.checked_mul(dy)?) == beyond;
        let time = steps.checked_sub(periods.checked_mul(period as i64)?)?;
        is_on_its_way.then_some(time)
    }
}
