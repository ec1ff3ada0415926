//! The format of David Bell's dblife: `!` comments, an optional move such as `2k2h@!`, and rows such as `O3.2O`.

use crate::format::error::ReadError;
use crate::format::reading::lines::Lines;
use crate::format::reading::parsed::{Cells, Parsed, Placement, Stated};
use crate::life::{Limit, Point};

fn is_move(text: &str) -> bool {
    text.trim_end_matches('!')
        .strip_suffix('@')
        .is_some_and(|keys| keys.bytes().all(|key| b"0123456789hjkl".contains(&key)))
}

fn is_row(text: &str) -> bool {
    text.bytes().all(|byte| b"0123456789.O".contains(&byte)) && !text.ends_with(char::is_numeric)
}

pub fn is_dblife(lines: &Lines<'_>) -> bool {
    let mut content = lines
        .clone()
        .map(|line| line.text)
        .filter(|text| !text.is_empty() && !text.starts_with('!'))
        .peekable();
    let has_move = content.next_if(|text| is_move(text) && text.len() > 1).is_some();
    // A 0 before a cell is a mark of its own, and no count.
    let has_count =
        |row: &str| row.split(['.', 'O']).any(|count| count.parse::<u64>().is_ok_and(|count| count > 1));
    let has_zero = |row: &str| row.split(['.', 'O']).any(|count| count.starts_with('0'));
    content.clone().all(|row| is_row(row) && !has_zero(row))
        && content.clone().any(|row| row.contains('O'))
        && (has_move || content.any(has_count))
}

pub fn read(lines: Lines<'_>, mut cells: Cells) -> Result<Parsed, ReadError> {
    let mut stated = Stated::placed(Placement::ByExtent);
    let mut y = 0;
    for line in lines.filter(|line| !is_move(line.text)) {
        if line.text.starts_with('!') {
            stated.add_note(line);
            continue;
        }
        let mut x = 0_i64;
        for run in line.text.split_inclusive(['.', 'O']) {
            let (count, cell) = run.split_at(run.len() - 1);
            let length = if count.is_empty() { 1 } else { line.number(count, Limit::Coordinates)? };
            cells.paint_run(Point::new(x, y), length, (cell == "O").into(), line)?;
            x = x.saturating_add_unsigned(length);
        }
        // Blank lines above the first row are no rows.
        if y > 0 || !line.text.is_empty() {
            y += 1;
        }
    }
    Ok(Parsed { cells, stated })
}
