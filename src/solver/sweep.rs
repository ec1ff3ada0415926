//! The order in which cells are tried, and the conditions that leave out answers which differ only in place or phase.

use super::problem::Problem;
use super::question::Goal;
use super::symmetry::Turn;
use crate::life::{Point, Rect, Rule};

/// Goes over an area line by line. A spaceship is begun at its front, where a wrong cell shows soonest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sweep {
    area: Rect,
    is_by_columns: bool,
    /// The move in one period.
    shift: Point,
}

/// Cells of which one is alive at one of the first few generations.
pub(super) struct Touch {
    pub cells: Vec<Point>,
    pub generations: u64,
}

impl Sweep {
    pub fn over(area: Rect, problem: &Problem) -> Self {
        let shift = match problem.question.goal {
            Goal::Parent { .. } => Point::default(),
            Goal::Repeat { velocity, .. } => Point::new(velocity.dx, velocity.dy),
        };
        // The shorter a line is, the fewer ways there are to fill it.
        let is_by_columns = (area.width(), shift.x.abs()) > (area.height(), shift.y.abs());
        Self { area, is_by_columns, shift }
    }

    /// The line that a cell is in and its place along that, counted from the corner where the sweep begins.
    pub fn key(self, cell: Point) -> (i64, i64) {
        let x = if self.shift.x > 0 { self.area.max().x - cell.x } else { cell.x - self.area.min().x };
        let y = if self.shift.y > 0 { self.area.max().y - cell.y } else { cell.y - self.area.min().y };
        if self.is_by_columns { (x, y) } else { (y, x) }
    }

    /// Likewise at a generation of the period. The lines go along with a spaceship.
    pub fn key_at(self, cell: Point, generation: u64, period: u64) -> (i64, i64) {
        let (line, place) = self.key(cell);
        (line + self.moves().0 * generation as i64 / period as i64, place)
    }

    /// How many lines and places the move is long.
    const fn moves(self) -> (i64, i64) {
        let Point { x, y } = self.shift;
        if self.is_by_columns { (x.abs(), y.abs()) } else { (y.abs(), x.abs()) }
    }

    /// The mirror that keeps each line, if it keeps the move too.
    pub fn mirror(self) -> Option<Turn> {
        let mirror = if self.is_by_columns { Turn::TOP_BOTTOM } else { Turn::LEFT_RIGHT };
        (self.moves().1 == 0).then_some(mirror)
    }

    fn touch(self, generations: u64, is_wanted: impl Fn(i64, i64) -> bool) -> Touch {
        let is_wanted = |&cell: &Point| {
            let (line, place) = self.key(cell);
            is_wanted(line, place)
        };
        Touch { cells: self.area.points().filter(is_wanted).collect(), generations }
    }

    /// An answer that can be moved is pushed against the first line, and unless it is mirrored, against the first place.
    pub fn sides(self, generations: u64) -> Vec<Touch> {
        let mut sides = vec![self.touch(generations, |line, _| line == 0)];
        if self.mirror().is_none() {
            sides.push(self.touch(generations, |_, place| place == 0));
        }
        sides
    }

    /// Where a spaceship has a cell in its first generation, if any phase may be its first.
    ///
    /// Push it against the sides that it flies towards, and take the first phase that is nearer to one than the move
    /// is long. The phases before that still fit the box when they come again, one move later.
    pub fn front(self, rule: &Rule) -> Touch {
        let (lines, places) = self.moves();
        let diagonal = if self.shift.x == self.shift.y { Turn::DIAGONAL } else { Turn::OTHER_DIAGONAL };
        // The mirror image of a diagonal spaceship has its front on the other side.
        let is_one_side_enough = lines == places && diagonal.fits(self.area) && diagonal.suits(rule);
        self.touch(1, |line, place| line == lines - 1 || place == places - 1 && !is_one_side_enough)
    }

    /// Where an oscillator has a cell in its first generation, if any phase may be its first.
    pub fn first_line(self) -> Touch {
        self.touch(1, |line, _| line == 0)
    }
}
