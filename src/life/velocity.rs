//! How a spaceship moves.

use std::fmt;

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
}

pub(crate) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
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
