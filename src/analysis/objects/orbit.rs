//! The phases of a periodic object.

use super::shape::{Shape, cells_of};
use super::stepper::Stepper;
use crate::life::{Grid, Point, Rect, Velocity};

/// The orbit of a whole grid is worked out only if it has at most this many cells in all its phases.
pub(super) const MOST_CELLS_IN_ALL_PHASES: usize = 1 << 22;

/// An object through one period. All its phases are counted from one origin.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::analysis) struct Orbit {
    pub phases: Vec<Shape>,
    pub velocity: Velocity,
}

impl Orbit {
    /// Steps `start` until it returns, for at most `longest` generations. Each cell stepped costs one of `budget`.
    /// It gives up on a shape that grows a lot.
    pub(super) fn find(start: &Shape, stepper: &Stepper, longest: usize, budget: &mut usize) -> Option<Self> {
        let reach = stepper.rule().reach();
        let most_cells = 5 * start.len() + 50 * reach as usize;
        let greatest_height = 2 * start.height() + 40 * i64::from(reach);
        let has_grown = |next: &Shape| next.len() > most_cells || next.height() > greatest_height;
        Self::step_until_back(start, stepper, longest, budget, has_grown)
    }

    /// Likewise, for a shape that is expected back within `period`.
    pub(super) fn of_periodic(start: &Shape, stepper: &Stepper, period: usize) -> Option<Self> {
        let mut budget = MOST_CELLS_IN_ALL_PHASES;
        Self::step_until_back(start, stepper, period, &mut budget, |_| false)
    }

    /// The orbit of all the cells of a grid together, if on the plane they have this velocity.
    pub fn of_grid(grid: &Grid, velocity: Velocity, stepper: &Stepper) -> Option<Self> {
        let whole = stepper.cluster_of(cells_of(grid))?;
        Self::of_periodic(&whole.shape, stepper, velocity.period as usize)
            .filter(|orbit| orbit.velocity == velocity)
    }

    fn step_until_back(
        start: &Shape,
        stepper: &Stepper,
        longest: usize,
        budget: &mut usize,
        is_hopeless: impl Fn(&Shape) -> bool,
    ) -> Option<Self> {
        let rule = stepper.rule();
        let mut phases = vec![start.clone()];
        // A shape that comes back to this later phase has a cycle of which its start is no part.
        let mut checkpoint = 0;
        loop {
            let period = phases.len();
            let last = phases.last()?;
            *budget = budget.checked_sub(stepper.cost(last))?;
            let next = stepper.next(last, period - 1);
            let moved_since = |earlier: usize| {
                if rule.alternates() && !(period - earlier).is_multiple_of(2) {
                    return None;
                }
                phases[earlier].offset_to(&next).filter(|moved| rule.is_same_after_moving(moved.x, moved.y))
            };
            if let Some(moved) = moved_since(0) {
                let velocity = Velocity { dx: moved.x, dy: moved.y, period: period as u64 };
                return Some(Self { phases, velocity });
            }
            if period >= longest || next.len() == 0 || is_hopeless(&next) || moved_since(checkpoint).is_some()
            {
                return None;
            }
            if period.is_power_of_two() {
                checkpoint = period;
            }
            phases.push(next);
        }
    }

    /// The rectangle that holds every phase, counted from the origin.
    pub(super) fn envelope(&self) -> Rect {
        let origin = Point::default();
        let bounds = self.phases.iter().map(|phase| phase.bounds_at(origin));
        bounds.reduce(Rect::union).unwrap_or(Rect::spanning(origin, origin))
    }

    /// Whether every cell of every phase has state 1.
    pub(super) fn has_only_live_cells(&self) -> bool {
        self.phases.iter().flat_map(Shape::cells).all(|(_, state)| state == 1)
    }
}
