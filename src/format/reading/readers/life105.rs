//! Life 1.05 (blocks of `.` and `*`) and Life 1.06 (one cell a line), as LifeWiki describes them.
//! They share their `#` lines, and files often mix them up, so one reader takes both, and Xlife's lists too.

use crate::format::error::ReadError;
use crate::format::reading::lines::{Line, Lines};
use crate::format::reading::parsed::{Cells, Parsed, Stated};
use crate::format::reading::syntax::pairs::{self, point};
use crate::format::reading::syntax::{dots, rule_line};
use crate::life::Point;

pub fn starts_block(text: &str) -> bool {
    text.strip_prefix("#P").is_some_and(|rest| rest.is_empty() || pairs::split(rest).is_some())
}

/// Whether a line starts one of Xlife's lists, whose cells count from a given cell or from the origin.
pub fn moves_cells(text: &str) -> bool {
    let position = text.strip_prefix("#R").or(text.strip_prefix("#A"));
    position.is_some_and(|rest| rest.is_empty() || (pairs::split(rest).is_some() && !rest.contains(',')))
}

/// The first line that uses Xlife's named blocks or includes.
fn xlife_part<'a>(lines: &Lines<'a>) -> Option<Line<'a>> {
    let has_block_end = lines.clone().any(|line| line.text == "#E");
    let is_include = |rest: &str| {
        let mut words = rest.split_whitespace();
        let is_file = words.next().is_some_and(|name| name.trim_end_matches('.').contains([':', '.', '/']));
        (is_file || words.clone().next().is_some()) && words.all(|word| word.parse::<i64>().is_ok())
    };
    lines.clone().find(|line| {
        let is_block = has_block_end && line.text.starts_with("#B ");
        is_block || line.text.strip_prefix("#I ").is_some_and(is_include)
    })
}

pub fn has_xlife_parts(lines: &Lines<'_>) -> bool {
    xlife_part(lines).is_some()
}

pub fn read(lines: Lines<'_>, mut cells: Cells) -> Result<Parsed, ReadError> {
    if let Some(line) = xlife_part(&lines) {
        return Err(line.fault("Petri does not read Xlife's blocks (#B) and includes (#I)"));
    }
    let mut stated = Stated::default();
    let mut offset = Point::default();
    let mut row = Point::default();
    let mut has_cells = false;
    let mut prose_after_cells = None::<Line>;
    for line in lines.filter(|line| !line.text.is_empty()) {
        let (tag, rest) = line.text.split_at(line.text.find([' ', '-', '+']).unwrap_or(line.text.len()));
        let position = || if rest.is_empty() { Ok(Point::default()) } else { point(rest, line) };
        match tag.strip_prefix('#') {
            Some("P" | "p") => row = position()?,
            Some("R" | "A") if moves_cells(line.text) => offset = position()?,
            Some("R" | "r") => stated.add_rule(rest, line),
            Some("N" | "n") if rest.is_empty() => {}
            Some(_) if line.after("#Life").is_some() => {}
            Some(_) => {
                if !stated.add_unspaced_rule(line) {
                    stated.add_tagged(&line.text[1..]);
                }
            }
            None if !has_cells && rule_line::is_note(line) => stated.add_note(line),
            None => {
                let has_numbers =
                    line.text.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit());
                if !has_numbers && !dots::looks_like_row(line.text) {
                    if has_cells {
                        prose_after_cells.get_or_insert(line);
                    }
                    stated.add_note(line);
                    continue;
                }
                if let Some(prose) = prose_after_cells {
                    return Err(prose.fault("expected cells, or a line that starts with #"));
                }
                has_cells = true;
                if has_numbers {
                    cells.paint_word(point(line.text, line)?.offset(offset.x, offset.y), 1, line)?;
                } else {
                    dots::paint_row(line, row, false, &mut cells)?;
                    row = row.offset(0, 1);
                }
            }
        }
    }
    Ok(Parsed { cells, stated })
}
