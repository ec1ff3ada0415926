//! Rows of `.` and `O`, as plaintext and Life 1.05 have them.

use crate::format::error::ReadError;
use crate::format::reading::lines::Line;
use crate::format::reading::parsed::Cells;
use crate::life::Point;

pub fn is_alive(character: char) -> bool {
    matches!(character, 'O' | 'o' | '*' | 'X' | 'x' | '@')
}

/// Word processors turn three dots into one character.
pub fn is_dead(character: char) -> bool {
    matches!(character, '.' | '…')
}

/// Whether a line is meant as a row. It may still have a stray character, which is then a fault to report.
pub fn looks_like_row(text: &str) -> bool {
    let mut cells = 0;
    let mut strays = 0;
    for character in text.chars() {
        if is_alive(character) || is_dead(character) {
            cells += 1;
        } else if character != ' ' {
            strays += 1;
        }
    }
    let may_have_strays = || !text.contains(' ') && text.contains(['.', 'O', '*']);
    cells > strays && (strays == 0 || may_have_strays())
}

/// Whether a grid of these two marks is in this format. A gap is written as no text.
pub fn has_marks(marks: &[String; 2]) -> bool {
    let is = |mark: &str, test: fn(char) -> bool| mark.chars().count() == 1 && mark.starts_with(test);
    let is_pair = |mark: &str, other: &str| {
        if other.is_empty() {
            is(mark, is_alive) || is(mark, is_dead)
        } else {
            is(mark, is_alive) && is(other, is_dead)
        }
    };
    is_pair(&marks[0], &marks[1]) || is_pair(&marks[1], &marks[0])
}

/// Paints a row whose first cell is `start`.
pub fn paint_row(
    line: Line<'_>,
    mut start: Point,
    spaces_are_cells: bool,
    cells: &mut Cells,
) -> Result<(), ReadError> {
    let is_spaced_out = !spaces_are_cells && line.text.split(' ').all(|cell| cell.len() <= 1);
    let mut word = 0;
    let mut filled = 0;
    for character in line.text.chars() {
        if is_alive(character) {
            word |= 1 << filled;
            filled += 1;
        } else if is_dead(character) {
            filled += if character == '.' { 1 } else { 3 };
        } else if character == ' ' && spaces_are_cells {
            filled += 1;
        } else if !(character == ' ' && is_spaced_out) {
            return Err(line.fault(format!("unexpected character '{character}' in a row of cells")));
        }
        if filled >= 64 {
            cells.paint_word(start, word, line)?;
            start = start.offset(filled, 0);
            word = 0;
            filled = 0;
        }
    }
    cells.paint_word(start, word, line)
}
