//! A spaceship's lane, and how two spaceships stand to each other.
//!
//! Both go by a ship's middle: the mean, over one period, of the middle of its box. That moves at a steady speed along a
//! straight line, and is the same however the ship is turned or mirrored.

use std::fmt;

use super::pose::Pose;
use super::ship::Ship;
use crate::library;
use crate::life::{Grid, Lattice, Orientation, Point, Rect, Velocity, gcd};
use crate::number_text;

/// A spaceship is looked for within this many cells of the pointer.
const SEARCH_RADIUS: u32 = 80;
/// One that is this near the rim of that square may be a piece of something larger.
const RIM: u32 = 4;
/// Among more cells than this, none is looked for.
const MOST_CELLS: u128 = 4000;
/// In choosing a spaceship, a cell to the side of its lane counts as this many along it.
const SIDEWAYS_WEIGHT: f64 = 12.0;

/// A glider's colour. In the phase `bo$2bo$3o`, turned but not mirrored, it is black if x + y is even at its leading cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Colour {
    Black,
    White,
}

/// The line along which a spaceship flies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane {
    /// The line's y if it is level, its x if it is upright, and x - y or x + y on a diagonal, rounded down.
    pub number: i128,
    /// Only a glider has one.
    pub colour: Option<Colour>,
}

/// How a second spaceship stands to a first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    /// They fly the same way at the same speed.
    Alongside {
        /// The second's lane less the first's.
        lanes: i128,
        /// The generations by which the second is behind.
        behind: f64,
    },
    /// Their lanes are parallel, but their speeds differ or they fly opposite ways.
    Passing {
        /// The second's lane less the first's.
        lanes: i128,
        /// The generations until they are level.
        level_in: f64,
    },
    /// Their lanes cross.
    Crossing {
        /// The generations until the first is at the crossing.
        first_in: f64,
        /// Those by which the second is there later.
        behind: f64,
    },
}

impl Ship {
    /// The spaceship on `grid` that is at `place`, or whose lane passes within `reach` cells of it.
    pub fn pointed_at(grid: &Grid, place: Point, reach: f64) -> Option<Self> {
        let point = Rect::spanning(place, place);
        let nearby = grid.cropped(point.grown(SEARCH_RADIUS));
        if nearby.population() > MOST_CELLS {
            return None;
        }
        let is_candidate = |ship: &Self| {
            let is_at_it = ship.bounds().contains(place) || ship.distance_to_lane(place) <= reach;
            is_at_it && point.grown(SEARCH_RADIUS - RIM).covers(ship.bounds())
        };
        let distance = |ship: &Self| {
            let [x, y] = ship.middle_from(place);
            x.hypot(y) + SIDEWAYS_WEIGHT * ship.distance_to_lane(place)
        };
        let ships = Self::all_on(&nearby).into_iter().filter(is_candidate);
        ships.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The line along which it flies.
    pub fn lane(&self) -> Lane {
        let ([x, y], denominator) = self.exact_middle();
        let [right, down] = self.direction();
        let across = x * down - y * right;
        // Lanes have the same numbers for both of the ways along them.
        let is_reversed = down < 0 || down == 0 && right > 0;
        let number = if is_reversed { -across } else { across }.div_euclid(denominator);
        // The leading cell is half a lane to one side of the middle.
        let is_even = (across.div_euclid(denominator) + 1) % 2 == 0;
        let colour = if is_even { Colour::Black } else { Colour::White };
        Lane { number, colour: self.is_glider().then_some(colour) }
    }

    /// For a glider, the generations since it last looked like `bo$2bo$3o`, turned but not mirrored.
    pub fn phase(&self) -> Option<i64> {
        let first = Self::alone_on(&library::entry("Glider")?.grid).filter(|_| self.is_glider())?;
        let turns = Orientation::all(Lattice::Square).into_iter().filter(|way| !way.is_mirrored());
        turns
            .filter_map(|way| first.posed(Pose::turned(way)).alignment_with(self))
            .map(|(steps, _)| steps)
            .next()
    }

    /// How many cells to the right of `place` and below it its middle is.
    pub fn middle_from(&self, place: Point) -> [f64; 2] {
        let ([x, y], denominator) = self.exact_middle();
        let from = |at: i128, place: i64| (at - i128::from(place) * denominator) as f64 / denominator as f64;
        [from(x, place.x), from(y, place.y)]
    }

    /// How many cells `place` is from its lane.
    pub fn distance_to_lane(&self, place: Point) -> f64 {
        let speed = self.speed();
        cross(self.middle_from(place), speed).abs() / dot(speed, speed).sqrt()
    }

    /// The generations until it is level with `place`.
    pub fn time_to_pass(&self, place: Point) -> f64 {
        let speed = self.speed();
        -dot(self.middle_from(place), speed) / dot(speed, speed)
    }

    /// How `second` stands to it.
    pub fn relation_to(&self, second: &Self) -> Relation {
        let origin = self.bounds().min();
        let apart = difference(second.middle_from(origin), self.middle_from(origin));
        let (ours, theirs) = (self.speed(), second.speed());
        let [right, down] = self.direction();
        let [their_right, their_down] = second.direction();
        if right * their_down != down * their_right {
            let turn = cross(ours, theirs);
            let first_in = cross(apart, theirs) / turn;
            return Relation::Crossing { first_in, behind: cross(apart, ours) / turn - first_in };
        }
        let lanes = second.lane().number - self.lane().number;
        if self.velocity().reduced() == second.velocity().reduced() {
            return Relation::Alongside { lanes, behind: -dot(apart, ours) / dot(ours, ours) };
        }
        let closing = difference(ours, theirs);
        Relation::Passing { lanes, level_in: dot(apart, closing) / dot(closing, closing) }
    }

    /// Cells right and down in a generation.
    pub fn speed(&self) -> [f64; 2] {
        let Velocity { dx, dy, period } = self.velocity();
        [dx as f64 / period as f64, dy as f64 / period as f64]
    }

    /// The shortest whole step that goes its way.
    fn direction(&self) -> [i128; 2] {
        let Velocity { dx, dy, .. } = self.velocity();
        let common = gcd(dx.unsigned_abs(), dy.unsigned_abs()) as i64;
        [dx / common, dy / common].map(i128::from)
    }

    /// Its middle, as two numerators and their denominator.
    fn exact_middle(&self) -> ([i128; 2], i128) {
        let Velocity { dx, dy, period } = self.velocity();
        // The later phases have flown on, which is taken off.
        let mut sum = [dx, dy].map(|cells| -i128::from(cells) * (i128::from(period) - 1));
        for bounds in (0..period as i64).map(|steps| self.after(steps).bounds()) {
            sum[0] += i128::from(bounds.min().x) + i128::from(bounds.max().x);
            sum[1] += i128::from(bounds.min().y) + i128::from(bounds.max().y);
        }
        (sum, 2 * i128::from(period))
    }
}

pub(super) fn dot(a: [f64; 2], b: [f64; 2]) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

pub(super) fn cross(a: [f64; 2], b: [f64; 2]) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}

fn difference(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    [a[0] - b[0], a[1] - b[1]]
}

impl fmt::Display for Lane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colour = match self.colour {
            Some(Colour::Black) => ", black",
            Some(Colour::White) => ", white",
            None => "",
        };
        write!(f, "lane {}{colour}", self.number)
    }
}

/// It calls the first spaceship A and the second B.
impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let apart = |lanes: i128| match lanes {
            0 => "On the same lane".into(),
            _ => format!("{} apart", number_text::counted(lanes.unsigned_abs(), "lane")),
        };
        let when = |time: f64| if time < 0.0 { span(time) + " ago" } else { format!("in {}", span(time)) };
        let lag = |time: f64, later: &str, earlier: &str| {
            format!("{} {}", span(time), if time > 0.0 { later } else { earlier })
        };
        let is_nil = |time: f64| time.abs() < 0.005;
        match *self {
            Self::Alongside { lanes, behind } if is_nil(behind) => write!(f, "{}, and level.", apart(lanes)),
            Self::Alongside { lanes, behind } => {
                write!(f, "{}. B is {} A.", apart(lanes), lag(behind, "behind", "ahead of"))
            }
            Self::Passing { lanes, level_in } => write!(f, "{}, and level {}.", apart(lanes), when(level_in)),
            Self::Crossing { first_in, behind } if is_nil(behind) => {
                write!(f, "Both at the crossing {}.", when(first_in))
            }
            Self::Crossing { first_in, behind } => {
                write!(f, "A at the crossing {}, and B {}.", when(first_in), lag(behind, "later", "earlier"))
            }
        }
    }
}

/// A length of time, to two decimal places at most.
fn span(generations: f64) -> String {
    let number = ((generations.abs() * 100.0).round() / 100.0).to_string();
    format!("{number} generation{}", if number == "1" { "" } else { "s" })
}
