//! How a spaceship moves.

use std::fmt;

use super::lattice::Lattice;

/// A displacement in a number of generations. It is shown as Life players write it: `c/4 diagonal`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Velocity {
    /// Cells to the right in one period.
    pub dx: i64,
    /// Cells down in one period.
    pub dy: i64,
    /// The number of generations that it takes.
    pub period: u64,
}

impl Velocity {
    pub(crate) const fn is_moving(self) -> bool {
        self.dx != 0 || self.dy != 0
    }

    /// The same speed and direction over the fewest generations.
    pub(crate) fn reduced(self) -> Self {
        let common = gcd(gcd(self.dx.unsigned_abs(), self.dy.unsigned_abs()), self.period).max(1);
        Self { dx: self.dx / common as i64, dy: self.dy / common as i64, period: self.period / common }
    }

    /// The speed as it is told on this lattice, where a way towards a neighbour is orthogonal.
    pub(crate) fn speed_on(self, lattice: Lattice) -> String {
        if lattice == Lattice::Square || self.dx.signum() != self.dy.signum() {
            return self.to_string();
        }
        // The hexagon down and right is a neighbour. The way is so many steps to that one, and the rest along an axis.
        let Self { dx, dy, period } = self;
        Self { dx: dx.abs().min(dy.abs()), dy: dx - dy, period }.to_string()
    }
}

pub(crate) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The least common multiple, unless it is too large.
pub(crate) fn lcm(a: u64, b: u64) -> Option<u64> {
    (a / gcd(a, b)).checked_mul(b)
}

impl fmt::Display for Velocity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { dx, dy, period } = self.reduced();
        let far = dx.abs().max(dy.abs());
        let near = dx.abs().min(dy.abs());
        let cells = if far == 1 { String::new() } else { far.to_string() };
        let generations = if period == 1 { String::new() } else { format!("/{period}") };
        if far == 0 {
            f.write_str("stationary")
        } else if near == 0 {
            write!(f, "{cells}c{generations} orthogonal")
        } else if near == far {
            write!(f, "{cells}c{generations} diagonal")
        } else {
            write!(f, "({far},{near})c{generations} oblique")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::geometry::Point;
    use crate::life::hex_turn::HexTurn;

    #[test]
    fn a_speed_on_hexagons_is_the_same_in_all_twelve_orientations() {
        for (dx, dy, speed) in [(2, 0, "c/2 orthogonal"), (1, -1, "c/4 diagonal"), (3, 1, "(2,1)c/4 oblique")]
        {
            for Point { x, y } in HexTurn::all().map(|turn| turn.apply(Point::new(dx, dy))) {
                assert_eq!(
                    Velocity { dx: x, dy: y, period: 4 }.speed_on(Lattice::Hexagonal),
                    speed,
                    "{x},{y}"
                );
            }
        }
    }
}
