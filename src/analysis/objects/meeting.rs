//! Proves that objects never meet, from the boxes that they keep to.

use super::object::Object;
use crate::life::{Point, Rect, Velocity};

/// Two moving boxes that are further apart than this cannot affect each other.
const SAFE_GAP: f64 = 2.0;
/// The directions in which a line is looked for that parts two groups of boxes.
const DIRECTIONS: [[f64; 2]; 8] =
    [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0], [1.0, 1.0], [-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0]];

/// A box that holds something at one generation, and goes on holding it if it moves at a steady speed.
///
/// Under a rule with a long reach it has a margin, so that [`SAFE_GAP`] holds under every rule.
#[derive(Clone, Copy)]
pub(in crate::analysis) struct MovingBox {
    area: Rect,
    /// Cells right and down in a generation.
    speed: [f64; 2],
}

impl MovingBox {
    /// A box that stays where it is, under a rule of this `reach`.
    pub fn fixed(area: Rect, reach: u32) -> Self {
        Self { area: area.grown(reach.saturating_sub(1)), speed: [0.0; 2] }
    }

    pub fn around(object: &Object, generation: u128) -> Self {
        let envelope = object.envelope_at(generation);
        let Velocity { dx, dy, .. } = object.velocity();
        // An envelope moves a whole period at a time, and this generation may be anywhere in its period.
        let min = envelope.min().offset(-dx.abs(), -dy.abs());
        let max = envelope.max().offset(dx.abs(), dy.abs());
        Self::fixed(Rect::spanning(min, max), object.reach()).carried_at(object.velocity())
    }

    /// The same box, with this velocity added to its own.
    pub fn carried_at(self, Velocity { dx, dy, period }: Velocity) -> Self {
        let speed = [self.speed[0] + dx as f64 / period as f64, self.speed[1] + dy as f64 / period as f64];
        Self { speed, ..self }
    }

    /// The same box, as seen from something that moves at this velocity.
    pub fn seen_from(self, velocity: Velocity) -> Self {
        self.carried_at(Velocity { dx: -velocity.dx, dy: -velocity.dy, ..velocity })
    }

    /// The fixed box that holds this one for so many generations.
    pub fn swept(self, generations: u64) -> Self {
        let [dx, dy] = self.speed.map(|speed| (speed * generations as f64) as i64);
        let later = self.area.translated(dx, dy);
        Self { area: self.area.union(later).grown(1), speed: [0.0; 2] }
    }

    /// Whether the two ever come within reach of each other, from now on.
    pub fn may_meet(self, other: Self) -> bool {
        let axes: [fn(Point) -> i64; 2] = [|place| place.x, |place| place.y];
        // The times between which they overlap along both axes.
        let mut first = 0.0_f64;
        let mut last = f64::INFINITY;
        for (axis, along) in axes.into_iter().enumerate() {
            let near = along(other.area.min()).saturating_sub(along(self.area.max())) as f64 - SAFE_GAP;
            let far = along(other.area.max()).saturating_sub(along(self.area.min())) as f64 + SAFE_GAP;
            let speed = self.speed[axis] - other.speed[axis];
            if speed != 0.0 {
                first = first.max((near / speed).min(far / speed));
                last = last.min((near / speed).max(far / speed));
            } else if near > 0.0 || far < 0.0 {
                return false;
            }
        }
        first <= last
    }

    /// Whether the two ever come within reach of the same place, even at different times.
    pub fn may_cross(self, other: Self) -> bool {
        if self.may_meet(other.stopped()) || other.may_meet(self.stopped()) {
            return true;
        }
        // Neither path passes the other's start, so the paths can only cross as those of their corners do.
        let cross = |[ax, ay]: [f64; 2], [bx, by]: [f64; 2]| ax * by - ay * bx;
        let gap = offset_between(self.area.min(), other.area.min());
        let turn = cross(self.speed, other.speed);
        turn != 0.0 && cross(gap, other.speed) / turn >= 0.0 && cross(gap, self.speed) / turn >= 0.0
    }

    /// Whether a straight line lies between two groups for ever. Then what lies among the boxes of one cannot meet
    /// what lies among those of the other.
    pub fn are_parted(ours: &[Self], theirs: &[Self]) -> bool {
        let Some(origin) = ours.first().map(|first| first.area.min()) else { return true };
        DIRECTIONS.into_iter().any(|[x, y]| {
            let our_front = Front::of(ours, [x, y], origin);
            let their_front = Front::of(theirs, [-x, -y], origin);
            let gap = -their_front.distance - our_front.distance;
            gap > SAFE_GAP * (x.abs() + y.abs()) && our_front.speed + their_front.speed <= 0.0
        })
    }

    fn stopped(self) -> Self {
        Self { speed: [0.0; 2], ..self }
    }

    fn has_same_speed(self, other: Self) -> bool {
        self.speed.map(f64::to_bits) == other.speed.map(f64::to_bits)
    }
}

/// How far a group of boxes reaches in one direction, and the highest speed of any of them that way.
struct Front {
    distance: f64,
    speed: f64,
}

impl Front {
    fn of(boxes: &[MovingBox], [x, y]: [f64; 2], origin: Point) -> Self {
        let mut front = Self { distance: f64::NEG_INFINITY, speed: f64::NEG_INFINITY };
        for MovingBox { area, speed } in boxes {
            let [left, top] = offset_between(origin, area.min());
            let [right, bottom] = offset_between(origin, area.max());
            front.distance = front.distance.max((x * left).max(x * right) + (y * top).max(y * bottom));
            front.speed = front.speed.max(x * speed[0] + y * speed[1]);
        }
        front
    }
}

fn offset_between(from: Point, to: Point) -> [f64; 2] {
    [to.x.saturating_sub(from.x) as f64, to.y.saturating_sub(from.y) as f64]
}

/// Whether no spaceship among `objects` can meet anything of another velocity. Those of one velocity keep their
/// distance, and a survey has tried them together.
pub(in crate::analysis) fn never_meet(objects: &[Object], generation: u128) -> bool {
    !any_meeting(objects, generation, |_, _| true)
}

/// For each object, whether it may meet another.
pub(in crate::analysis) fn on_collision_course(objects: &[Object], generation: u128) -> Vec<bool> {
    let mut may_meet = vec![false; objects.len()];
    any_meeting(objects, generation, |ship, other| {
        may_meet[ship] = true;
        may_meet[other] = true;
        false
    });
    may_meet
}

/// Gives `stops_at` the indices of each two objects that may meet, and returns whether it stopped at any.
fn any_meeting(objects: &[Object], generation: u128, mut stops_at: impl FnMut(usize, usize) -> bool) -> bool {
    if !objects.iter().any(Object::is_spaceship) {
        return false;
    }
    let mut ships = Vec::new();
    let mut still = Vec::new();
    for (index, object) in objects.iter().enumerate() {
        let group = if object.is_spaceship() { &mut ships } else { &mut still };
        group.push((index, MovingBox::around(object, generation)));
    }
    let all_still = still.iter().map(|(_, other)| other.area).reduce(Rect::union);
    for (position, &(index, ship)) in ships.iter().enumerate() {
        let is_near_any = all_still.is_some_and(|area| ship.may_meet(MovingBox { area, speed: [0.0; 2] }));
        let near_still = if is_near_any { &still[..] } else { &[] };
        for &(other_index, other) in ships[..position].iter().chain(near_still) {
            if !ship.has_same_speed(other) && ship.may_meet(other) && stops_at(index, other_index) {
                return true;
            }
        }
    }
    false
}

/// The generations after which objects that began within `side` cells of each other have all passed each other.
pub(in crate::analysis) fn generations_to_pass(objects: &[Object], side: u128) -> u128 {
    let reach = objects.first().map_or(1, Object::reach);
    let mut velocities: Vec<Velocity> = objects.iter().map(Object::velocity).collect();
    velocities.sort_unstable_by_key(|velocity| (velocity.dx, velocity.dy, velocity.period));
    velocities.dedup();
    let pairs = velocities.iter().flat_map(|a| velocities.iter().map(move |b| (*a, *b)));
    pairs.filter_map(|(a, b)| generations_to_part(a, b, side, reach)).max().unwrap_or(0)
}

/// The same for two velocities, unless they are equal.
fn generations_to_part(a: Velocity, b: Velocity, side: u128, reach: u32) -> Option<u128> {
    // In the product of their periods, the one gains so many cells on the other.
    let gain_along = |of_a: i64, of_b: i64| {
        (i128::from(of_a) * i128::from(b.period)).abs_diff(i128::from(of_b) * i128::from(a.period))
    };
    let gain = gain_along(a.dx, b.dx).max(gain_along(a.dy, b.dy));
    if gain == 0 {
        return None;
    }
    let period_a = u128::from(a.period);
    let period_b = u128::from(b.period);
    // Within its period, each may spread by the rule's reach in every generation.
    let distance = side + 2 * u128::from(reach) * (period_a + period_b + 1);
    Some(distance.saturating_mul(period_a * period_b).div_ceil(gain))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn east(dx: i64, period: u64) -> Velocity {
        Velocity { dx, dy: 0, period }
    }

    #[test]
    fn the_closer_two_velocities_are_the_longer_they_take_to_part() {
        assert_eq!(generations_to_part(east(1, 2), east(2, 4), 100, 1), None);
        assert_eq!(generations_to_part(east(2, 4), east(0, 1), 100, 1), Some(224));
        // These differ by c/600.
        assert_eq!(generations_to_part(east(1, 24), east(1, 25), 100, 1), Some(200 * 600));
    }

    #[test]
    fn two_groups_are_parted_only_if_neither_gains_on_the_other() {
        let at = |x, reach| MovingBox::fixed(Rect::at((x, 0), 5, 5), reach);
        let slow = at(20, 1).carried_at(east(1, 4));
        assert!(MovingBox::are_parted(&[at(0, 1)], &[at(10, 1), slow]));
        assert!(!MovingBox::are_parted(&[at(0, 1).carried_at(east(1, 2))], &[slow]));
        assert!(!MovingBox::are_parted(&[at(0, 1), at(40, 1)], &[at(20, 1)]), "it lies between them");
        assert!(!MovingBox::are_parted(&[at(0, 3)], &[at(10, 3)]), "they have a neighbour in common");
    }
}
