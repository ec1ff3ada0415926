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
    let (cells, strays) = text.chars().filter(|&c| c != ' ').fold((0, 0), |(cells, strays), c| {
        if is_alive(c) || is_dead(c) { (cells + 1, strays) } else { (cells, strays + 1) }
    });
    cells > strays && (strays == 0 || !text.contains(' ') && text.contains(['.', 'O', '*']))
}

/// Whether a grid of these two marks is in this format. A gap is written as no text.
pub fn has_marks(marks: &[String; 2]) -> bool {
    let is = |index: usize, test: fn(char) -> bool| {
        marks[index].chars().count() == 1 && marks[index].starts_with(test)
    };
    (0..2).any(|live| {
        is(live, is_alive) && (is(1 - live, is_dead) || marks[1 - live].is_empty())
            || is(live, is_dead) && marks[1 - live].is_empty()
    })
}

/// Paints a row whose first cell is `start`.
pub fn paint_row(
    line: Line<'_>,
    start: Point,
    spaces_are_cells: bool,
    cells: &mut Cells,
) -> Result<(), ReadError> {
    let is_spaced_out = !spaces_are_cells && line.text.split(' ').all(|cell| cell.len() <= 1);
    let (mut start, mut word, mut filled) = (start, 0, 0);
    for character in line.text.chars() {
        match character {
            _ if is_alive(character) => (word, filled) = (word | 1 << filled, filled + 1),
            _ if is_dead(character) => filled += if character == '.' { 1 } else { 3 },
            ' ' if spaces_are_cells => filled += 1,
            ' ' if is_spaced_out => {}
            _ => return Err(line.fault(format!("unexpected character '{character}' in a row of cells"))),
        }
        if filled >= 64 {
            cells.paint_word(start, word, line)?;
            (start, word, filled) = (start.offset(filled, 0), 0, 0);
        }
    }
    cells.paint_word(start, word, line)
}
