//! Proves that objects never meet, from the boxes that they keep to.

use crate::analysis::Object;
use crate::life::{Rect, Velocity};

/// Cells further apart than this have no neighbour in common.
const REACH: f64 = 2.0;

/// A box that holds something at one generation, and goes on holding it if it moves at a steady speed.
#[derive(Clone, Copy)]
pub(super) struct MovingBox {
    pub area: Rect,
    /// Cells right and down in a generation.
    speed: [f64; 2],
}

impl MovingBox {
    pub fn fixed(area: Rect) -> Self {
        Self { area, speed: [0.0; 2] }
    }

    pub fn around(object: &Object, generation: u128) -> Self {
        let (area, Velocity { dx, dy, period }) = (object.envelope_in(generation), object.velocity());
        // It moves a whole period at a time, and this generation may be anywhere in its period.
        let area =
            Rect::spanning(area.min().offset(-dx.abs(), -dy.abs()), area.max().offset(dx.abs(), dy.abs()));
        Self { area, speed: [dx, dy].map(|cells| cells as f64 / period as f64) }
    }

    /// The same box, as seen from something that moves at this velocity.
    pub fn seen_from(self, Velocity { dx, dy, period }: Velocity) -> Self {
        Self {
            speed: [self.speed[0] - dx as f64 / period as f64, self.speed[1] - dy as f64 / period as f64],
            ..self
        }
    }

    /// The fixed box that holds this one for so many generations.
    pub fn swept(self, generations: u64) -> Self {
        let [dx, dy] = self.speed.map(|speed| (speed * generations as f64) as i64);
        let later = Rect::spanning(self.area.min().offset(dx, dy), self.area.max().offset(dx, dy));
        Self::fixed(self.area.union(later).grown(1))
    }

    /// Whether the two ever come within reach of the same place, even at different times.
    pub fn may_cross(self, other: Self) -> bool {
        if self.may_meet(Self::fixed(other.area)) || other.may_meet(Self::fixed(self.area)) {
            return true;
        }
        // Neither path passes the other's start, so the paths can only cross as those of their corners do.
        let cross = |[ax, ay]: [f64; 2], [bx, by]: [f64; 2]| ax * by - ay * bx;
        let (from, to) = (self.area.min(), other.area.min());
        let (gap, turn) = ([(to.x - from.x) as f64, (to.y - from.y) as f64], cross(self.speed, other.speed));
        turn != 0.0 && cross(gap, other.speed) / turn >= 0.0 && cross(gap, self.speed) / turn >= 0.0
    }

    /// Whether the two ever come within reach of each other, from now on.
    pub fn may_meet(self, other: Self) -> bool {
        let (ours, theirs) = (self.area, other.area);
        let gaps = [
            (theirs.min().x.saturating_sub(ours.max().x), theirs.max().x.saturating_sub(ours.min().x)),
            (theirs.min().y.saturating_sub(ours.max().y), theirs.max().y.saturating_sub(ours.min().y)),
        ];
        let (mut first, mut last) = (0.0_f64, f64::INFINITY);
        for (axis, (near, far)) in gaps.into_iter().enumerate() {
            let (near, far, speed) =
                (near as f64 - REACH, far as f64 + REACH, self.speed[axis] - other.speed[axis]);
            if speed == 0.0 && (near > 0.0 || far < 0.0) {
                return false;
            } else if speed != 0.0 {
                (first, last) =
                    (first.max((near / speed).min(far / speed)), last.min((near / speed).max(far / speed)));
            }
        }
        first <= last
    }
}

/// Whether no spaceship among `objects` can meet anything of another velocity. Those of one velocity keep their
/// distance, and a survey has tried them together.
pub(super) fn never_meet(objects: &[Object], generation: u128) -> bool {
    find_meeting(objects, generation, |_, _| true).is_none()
}

/// The generations after which objects that began within `side` cells of each other have all passed each other.
pub(super) fn generations_to_pass(objects: &[Object], side: u128) -> u128 {
    let mut velocities: Vec<Velocity> = objects.iter().map(Object::velocity).collect();
    velocities.sort_unstable_by_key(|velocity| (velocity.dx, velocity.dy, velocity.period));
    velocities.dedup();
    let pairs = velocities.iter().flat_map(|a| velocities.iter().map(move |b| (*a, *b)));
    pairs.filter_map(|(a, b)| generations_to_part(a, b, side)).max().unwrap_or(0)
}

/// The same for two velocities, unless they are equal.
fn generations_to_part(a: Velocity, b: Velocity, side: u128) -> Option<u128> {
    // In the product of their periods, the one gains so many cells on the other.
    let gain = |of_a: i64, of_b: i64| {
        (i128::from(of_a) * i128::from(b.period)).abs_diff(i128::from(of_b) * i128::from(a.period))
    };
    let gain = Some(gain(a.dx, b.dx).max(gain(a.dy, b.dy))).filter(|&gain| gain > 0)?;
    let [period_a, period_b] = [a.period, b.period].map(u128::from);
    // Within its period, each may reach out by a cell a generation.
    let distance = side + 2 * (period_a + period_b) + REACH as u128;
    Some(distance.saturating_mul(period_a * period_b).div_ceil(gain))
}

/// For each object, whether it may meet another.
pub(super) fn on_collision_course(objects: &[Object], generation: u128) -> Vec<bool> {
    let mut may_meet = vec![false; objects.len()];
    find_meeting(objects, generation, |ship, other| {
        (may_meet[ship], may_meet[other]) = (true, true);
        false
    });
    may_meet
}

/// The first two objects that may meet and are `wanted`, by their indices.
fn find_meeting(
    objects: &[Object],
    generation: u128,
    mut wanted: impl FnMut(usize, usize) -> bool,
) -> Option<[usize; 2]> {
    if !objects.iter().any(|object| object.velocity().is_moving()) {
        return None;
    }
    let boxes = objects.iter().map(|object| MovingBox::around(object, generation)).enumerate();
    let (ships, still): (Vec<_>, Vec<_>) =
        boxes.partition(|&(index, _)| objects[index].velocity().is_moving());
    let all_still = still.iter().map(|(_, object)| object.area).reduce(Rect::union).map(MovingBox::fixed);
    ships.iter().enumerate().find_map(|(place, &(index, ship))| {
        let has_other_speed =
            |other: &&(usize, MovingBox)| other.1.speed.map(f64::to_bits) != ship.speed.map(f64::to_bits);
        let is_near = all_still.is_some_and(|all| ship.may_meet(all));
        let mut others =
            ships[..place].iter().filter(has_other_speed).chain(still.iter().take_while(|_| is_near));
        others.find(|other| ship.may_meet(other.1) && wanted(index, other.0)).map(|other| [index, other.0])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_closer_two_velocities_are_the_longer_they_take_to_part() {
        let east = |dx, period| Velocity { dx, dy: 0, period };
        assert_eq!(generations_to_part(east(1, 2), east(2, 4), 100), None);
        assert_eq!(generations_to_part(east(2, 4), east(0, 1), 100), Some(224));
        // These differ by c/600.
        assert_eq!(generations_to_part(east(1, 24), east(1, 25), 100), Some(200 * 600));
    }
}
