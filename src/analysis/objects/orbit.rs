//! The phases of a periodic object.

use super::shape::{Shape, Stepper, orient};
use crate::format::spell_apgcode;
use crate::life::{Point, Rect, Velocity};

/// No apgcode is worked out for an object with more cells than this in all its phases, or with a longer side.
pub(super) const MOST_CODED_CELLS: usize = 1 << 22;
const LONGEST_CODED_SIDE: u64 = 4096;

/// An object through one period, from a phase whose first cell is at the origin.
#[derive(Debug)]
pub(super) struct Orbit {
    pub phases: Vec<Shape>,
    pub velocity: Velocity,
}

impl Orbit {
    /// Steps `start` until it returns, for at most `longest` generations. Each cell stepped costs one of `budget`.
    /// It gives up on a shape that grows a lot.
    pub fn find(start: &Shape, stepper: &Stepper, longest: usize, budget: &mut usize) -> Option<Self> {
        let height = |shape: &Shape| {
            shape.0.last().zip(shape.0.first()).map_or(0, |(last, first)| (last - first) >> 32)
        };
        let is_hopeless =
            |next: &Shape| next.len() > 5 * start.len() + 50 || height(next) > 2 * height(start) + 40;
        Self::follow(start, stepper, longest, budget, is_hopeless)
    }

    /// Likewise, for a shape that is expected back by then.
    pub fn of_periodic(start: &Shape, stepper: &Stepper, longest: usize, budget: &mut usize) -> Option<Self> {
        Self::follow(start, stepper, longest, budget, |_| false)
    }

    fn follow(
        start: &Shape,
        stepper: &Stepper,
        longest: usize,
        budget: &mut usize,
        is_hopeless: impl Fn(&Shape) -> bool,
    ) -> Option<Self> {
        let (mut phases, mut checkpoint) = (vec![start.clone()], 0);
        loop {
            let (period, last) = (phases.len(), phases.last()?);
            *budget = budget.checked_sub(last.len())?;
            let next = stepper.next(last, period - 1);
            let is_in_step = |earlier: usize| !stepper.alternates || (period - earlier).is_multiple_of(2);
            if let Some(moved) = start.offset_to(&next).filter(|_| is_in_step(0)) {
                return Some(Self {
                    phases,
                    velocity: Velocity { dx: moved.x, dy: moved.y, period: period as u64 },
                });
            }
            let is_in_another_cycle = is_in_step(checkpoint) && phases[checkpoint].offset_to(&next).is_some();
            if period >= longest || next.len() == 0 || is_hopeless(&next) || is_in_another_cycle {
                return None;
            }
            checkpoint = if period.is_power_of_two() { period } else { checkpoint };
            phases.push(next);
        }
    }

    /// The rectangle that holds every phase.
    pub fn envelope_at(&self, origin: Point) -> Rect {
        self.phases
            .iter()
            .map(|phase| phase.bounds_at(origin))
            .fold(Rect::spanning(origin, origin), Rect::union)
    }

    /// The shortest code of any phase in any of these orientations, and of those the first in the alphabet.
    pub fn apgcode(&self, orientations: &[u8], phases: impl Iterator<Item = usize>) -> Option<String> {
        let envelope = self.envelope_at(Point::default());
        if self.phases.iter().map(Shape::len).sum::<usize>() > MOST_CODED_CELLS
            || envelope.width().max(envelope.height()) > LONGEST_CODED_SIDE
        {
            return None;
        }
        let spell = |phase: usize, way| {
            spell_apgcode(
                &self.phases[phase]
                    .cells_at(Point::default())
                    .map(|cell| orient(cell, way))
                    .collect::<Vec<_>>(),
            )
        };
        let codes = phases.flat_map(|phase| orientations.iter().map(move |&way| spell(phase, way)));
        Some(format!("x{}_{}", self.prefix(), codes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))?))
    }

    /// The kind and number with which its apgcode begins, after the `x`.
    pub fn prefix(&self) -> String {
        match self.velocity.period {
            period if self.velocity.is_moving() => format!("q{period}"),
            1 => format!("s{}", self.phases[0].len()),
            period => format!("p{period}"),
        }
    }
}
