//! Rows of two marks: whether they are a grid, and its cells.

use super::cut::Cut;
use crate::format::error::ReadError;
use crate::format::reading::lines::Line;
use crate::format::reading::parsed::{Cells, Parsed, Placement, Stated};
use crate::format::reading::syntax::dots;
use crate::format::reading::syntax::marks::{conventionally_alive, is_empty_mark, is_live_mark, shown};

pub struct TypedGrid {
    pub marks: [String; 2],
    /// For each cell, which mark it has.
    rows: Vec<Vec<u8>>,
    pub(super) line: usize,
    /// What is said of it, each with its line's number, as comments behind `!` or `#`.
    pub(super) comments: Vec<(usize, String)>,
}

/// A grid in some text, or something that is meant as one.
pub struct Found {
    pub grid: Result<TypedGrid, ReadError>,
    pub line: usize,
    /// Whether it has several rows and a conventional pair of marks.
    pub is_plain_to_see: bool,
    /// Whether it is in the plaintext format, whose own reader keeps its blank rows and comments.
    pub is_plaintext: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    /// Whether there is no prose with it.
    pub is_alone: bool,
    pub is_delimited: bool,
    pub alive: Option<&'a str>,
}

/// Decides whether rows of at most two marks are a grid. The less usual the marks, the more regular it must be.
pub(super) fn judge(
    cut: Cut,
    line: usize,
    Surroundings { is_alone, is_delimited, alive }: Surroundings<'_>,
) -> Option<Found> {
    let numbers = cut.by_frequency();
    if numbers.len() > 2 {
        return None;
    }
    let Cut { marks, mut rows } = cut;
    let name = |index: usize| numbers.get(index).map(|&number| marks[usize::from(number)].clone());
    let commoner = name(0)?;
    // A grid of one mark is given the opposite kind as its other.
    let rarer = name(1).unwrap_or_else(|| if is_empty_mark(&commoner) { "#".into() } else { String::new() });
    let marks = [rarer, commoner];
    for mark in rows.iter_mut().flatten() {
        *mark = (*mark == numbers[0]).into();
    }

    let width = rows.iter().map(Vec::len).max()?;
    let height = rows.len();
    let has_two_marks = numbers.len() == 2;
    let has_gaps = has_two_marks && marks.iter().any(String::is_empty);
    let is_regular = rows.iter().all(|row| row.len() == width);
    let is_conventional = conventionally_alive(&marks).is_some();
    let is_named = alive.is_some_and(|alive| marks.iter().any(|mark| mark == alive.trim()));
    let is_plaintext = !is_delimited && dots::has_marks(&marks);
    let is_wordlike = marks.iter().any(|mark| mark.starts_with(char::is_alphanumeric) && !is_live_mark(mark));
    let is_varied = rows.iter().any(|row| *row != rows[0]);
    let is_rectangle = is_regular && height > 1 && width > 1;
    let stands_out_from_prose = is_varied && height > 2 && width > 2;
    let is_grid = if (is_plaintext && !is_named) || (is_named && is_alone) {
        true
    } else if !has_two_marks {
        is_alone && is_conventional && is_rectangle && marks[1] != "#" && marks[1] != "-"
    } else if !is_conventional {
        is_rectangle && !has_gaps && (is_alone || stands_out_from_prose)
    } else if is_alone {
        let is_long_row = width > 2 && (is_delimited || !is_wordlike);
        (is_regular || !is_wordlike) && (height > 1 || is_long_row)
    } else {
        stands_out_from_prose && (is_regular || (has_gaps && is_delimited))
    };
    if !is_grid {
        return None;
    }
    let is_plain_to_see = height > 1 && has_two_marks && (is_conventional || is_named);
    let grid = TypedGrid { marks, rows, line, comments: Vec::new() };
    Some(Found { grid: Ok(grid), line, is_plain_to_see, is_plaintext })
}

impl TypedGrid {
    /// Which of the marks is alive: the `named` one, or else the conventional one.
    pub fn alive(&self, named: Option<&str>) -> Result<usize, ReadError> {
        let found = match named {
            Some(named) => self.marks.iter().position(|mark| mark == named.trim()),
            None => conventionally_alive(&self.marks),
        };
        found.ok_or_else(|| ReadError::WhichMark {
            line: self.line,
            marks: self.marks.clone().map(|mark| shown(&mark).into()),
        })
    }

    pub fn read(&self, alive: usize, mut cells: Cells) -> Result<Parsed, ReadError> {
        let mut stated = Stated::placed(Placement::ByExtent);
        for (number, text) in &self.comments {
            stated.add_note(Line::new(*number, text));
        }
        for (y, row) in (0..).zip(&self.rows) {
            cells.paint_row(y, row, |&mark| usize::from(mark) == alive, Line::new(self.line, ""))?;
        }
        let width = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        stated.read_as(format!(
            "a {width} by {} grid with {} alive",
            self.rows.len(),
            shown(&self.marks[alive])
        ));
        Ok(Parsed { cells, stated })
    }
}
