//! Golly's lists of cells: pairs of x and y, or, if the length is odd, triples with a state and perhaps a last 0.

use super::error::{Called, fail};
use super::value::{Arguments, Value};
use crate::life::{Grid, Limit, Point, Rect};
use crate::number_text::grouped;

/// A list of more cells would take gigabytes in either language.
pub const MOST_CELLS: u128 = 1 << 25;

pub fn check_count(cells: u128) -> Called<()> {
    if cells <= MOST_CELLS {
        return Ok(());
    }
    fail(format!("{} cells are over the limit of {} for a list", grouped(cells), grouped(MOST_CELLS)))
}

/// Likewise for the cells in an area. It is quick for a small grid.
pub fn check_count_in(grid: &Grid, area: Rect) -> Called<()> {
    if grid.population() <= MOST_CELLS { Ok(()) } else { check_count(grid.cropped(area).population()) }
}

/// A list that a script gave.
#[derive(Clone, Copy)]
pub struct GivenCells<'a>(pub &'a [i64]);

impl GivenCells<'_> {
    pub const fn has_states(self) -> bool {
        self.0.len() % 2 == 1
    }

    pub fn cells(self) -> impl Iterator<Item = (Point, i64)> {
        let numbers = if self.has_states() { 3 } else { 2 };
        let cell = |cell: &[i64]| (Point::new(cell[0], cell[1]), cell.get(2).copied().unwrap_or(1));
        self.0.chunks_exact(numbers).map(cell)
    }
}

/// A list that is being made.
pub struct CellList {
    numbers: Vec<i64>,
    has_states: bool,
}

impl CellList {
    pub const fn new(has_states: bool) -> Self {
        Self { numbers: Vec::new(), has_states }
    }

    pub fn push(&mut self, cell: Point, state: i64) {
        self.numbers.extend([cell.x, cell.y]);
        if self.has_states {
            self.numbers.push(state);
        }
    }

    pub fn into_numbers(mut self) -> Vec<i64> {
        if self.has_states && !self.numbers.is_empty() && self.numbers.len().is_multiple_of(2) {
            self.numbers.push(0);
        }
        self.numbers
    }
}

impl From<CellList> for Value {
    fn from(list: CellList) -> Self {
        Self::Integers(list.into_numbers())
    }
}

/// A shift and a matrix, which take each cell to another.
#[derive(Clone, Copy)]
pub struct Mapping {
    to_x: [i64; 3],
    to_y: [i64; 3],
}

impl Mapping {
    /// From the arguments after the first: x0, y0, axx, axy, ayx and ayy.
    pub fn of(arguments: Arguments) -> Called<Self> {
        let number = |index, default| arguments.integer_or(index, default);
        Ok(Self {
            to_x: [number(1, 0)?, number(3, 1)?, number(4, 0)?],
            to_y: [number(2, 0)?, number(5, 0)?, number(6, 1)?],
        })
    }

    #[inline(always)]
    pub fn apply(self, cell: Point) -> Called<Point> {
        let coordinate = |[shift, per_x, per_y]: [i64; 3]| {
            shift.checked_add(cell.x.checked_mul(per_x)?)?.checked_add(cell.y.checked_mul(per_y)?)
        };
        let mapped = coordinate(self.to_x).zip(coordinate(self.to_y)).map(Point::from);
        mapped.filter(|&cell| Rect::EVERYTHING.contains(cell)).ok_or_else(|| Limit::Coordinates.into())
    }
}

/// The cells of a bare RLE, or of rows of `.` and `*`. As in Golly, other characters are passed over.
pub fn parse(text: &str, mapping: Mapping) -> Called<CellList> {
    let is_heading = |line: &str| line.starts_with('#') || line.starts_with('x') && line.contains('=');
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !is_heading(line)).collect();
    if lines.iter().any(|line| line.contains('*')) {
        parse_picture(&lines, mapping)
    } else {
        parse_runs(&lines.concat(), mapping)
    }
}

fn parse_picture(lines: &[&str], mapping: Mapping) -> Called<CellList> {
    let mut list = CellList::new(false);
    let rows = lines.iter().filter(|line| line.contains(['.', '*']));
    for (y, row) in (0..).zip(rows) {
        let marks = row.bytes().filter(|mark| matches!(mark, b'.' | b'*'));
        for (x, _) in (0..).zip(marks).filter(|&(_, mark)| mark == b'*') {
            list.push(mapping.apply(Point::new(x, y))?, 1);
        }
    }
    Ok(list)
}

fn parse_runs(text: &str, mapping: Mapping) -> Called<CellList> {
    let text = text.split('!').next().unwrap_or_default();
    let mut list = CellList::new(text.contains(|letter| matches!(letter, '.' | 'A'..='X')));
    let mut next = Point::default();
    let mut count: i64 = 0;
    // A letter from `p` on adds 24 states for each step to the capital after it.
    let mut page = 0;
    let mut total = 0;
    for letter in text.bytes() {
        let state = match letter {
            b'0'..=b'9' => {
                count = count.saturating_mul(10).saturating_add((letter - b'0').into());
                continue;
            }
            b'p'..=b'y' => {
                page = i64::from(letter - b'o');
                continue;
            }
            b'$' => {
                next = Point::new(0, next.y.saturating_add(std::mem::take(&mut count).max(1)));
                continue;
            }
            b'b' | b'.' => 0,
            b'o' => 1,
            b'A'..=b'X' => 24 * page + i64::from(letter - b'A') + 1,
            _ => continue,
        };
        let length = std::mem::take(&mut count).max(1);
        page = 0;
        if state != 0 {
            total += length as u128;
            check_count(total)?;
            for step in 0..length {
                list.push(mapping.apply(next.offset(step, 0))?, state);
            }
        }
        next = next.offset(length, 0);
    }
    Ok(list)
}
