//! Plaintext (`.cells`), as LifeWiki describes it: `!` comments, then rows of `.` and `O`.

use crate::format::error::ReadError;
use crate::format::reading::lines::{Line, Lines};
use crate::format::reading::parsed::{Cells, Parsed, Placement, Stated};
use crate::format::reading::syntax::dots::{is_alive, is_dead, looks_like_row, paint_row};
use crate::format::reading::syntax::rule_line::is_note;
use crate::life::Point;

/// Tells the rows of a picture from the lines around it.
struct Rows {
    /// The live marks of the rows that have dots.
    marks: Vec<char>,
    has_dots: bool,
}

impl Rows {
    fn of(lines: &Lines<'_>) -> Self {
        let rows =
            lines.clone().filter(|line| !line.text.starts_with(['!', '#']) && looks_like_row(line.text));
        let dotted = rows.clone().filter(|row| row.text.contains(is_dead));
        let has_dots = dotted.clone().next().is_some();
        let mut marks = Vec::new();
        for mark in dotted.flat_map(|row| row.text.chars()).filter(|&c| is_alive(c)) {
            if !marks.contains(&mark) {
                marks.push(mark);
            }
        }
        Self { marks, has_dots }
    }

    /// A line such as `***` or `xoxo` is no row if it has other marks than the picture, unless it `is_beside_a_row`.
    fn has(&self, line: Line<'_>, is_beside_a_row: bool) -> bool {
        let is_foreign =
            || !self.marks.is_empty() && line.text.contains(|c| is_alive(c) && !self.marks.contains(&c));
        !line.text.starts_with(['!', '#']) && looks_like_row(line.text) && (is_beside_a_row || !is_foreign())
    }

    /// Each line, and whether it is a row.
    fn among<'a>(&self, lines: Lines<'a>) -> impl Iterator<Item = (Line<'a>, bool)> + Clone {
        let mut ahead = lines.clone().skip(1);
        lines.scan(false, move |was_row, line| {
            let is_before_row = ahead.next().is_some_and(|next| self.has(next, false));
            *was_row = self.has(line, *was_row || is_before_row);
            Some((line, *was_row))
        })
    }
}

/// The lines of one picture.
pub struct TextPicture<'a> {
    pub lines: Lines<'a>,
    pub has_several_rows: bool,
}

/// The pictures in some text. Prose separates two pictures only if each has several rows.
pub fn pictures(lines: Lines<'_>) -> Vec<TextPicture<'_>> {
    let kinds = Rows::of(&lines);
    let mut content = kinds.among(lines.clone()).filter(|(line, _)| !is_note(*line));
    let mut rows = content.clone().filter(|&(_, is_row)| is_row).map(|(line, _)| line);
    let has_several_rows = rows.clone().nth(1).is_some();
    // Without dots, two marks leave it in doubt which is alive.
    let mut marks = rows.clone().flat_map(|row| row.text.chars()).filter(|&c| is_alive(c));
    let is_clear =
        marks.next().is_some_and(|first| !kinds.marks.is_empty() || marks.all(|mark| mark == first));
    // Among prose, a line of stars or dots is not enough, unless it is indented.
    let is_set_off =
        is_clear && ((kinds.has_dots && has_several_rows) || rows.clone().all(|row| row.indent > 0));
    if !is_set_off {
        let has_prose = content.any(|(_, is_row)| !is_row);
        if has_prose || (!is_clear && rows.any(|row| row.text.contains(is_alive))) {
            return Vec::new();
        }
    }
    match split_at_prose(&kinds, &lines) {
        Some(parts) => parts.into_iter().map(|lines| TextPicture { lines, has_several_rows: true }).collect(),
        None => vec![TextPicture { lines, has_several_rows }],
    }
}

/// Cuts the lines wherever prose comes between rows. `None` if that would leave a part with fewer than two rows.
fn split_at_prose<'a>(kinds: &Rows, lines: &Lines<'a>) -> Option<Vec<Lines<'a>>> {
    let mut parts = Vec::new();
    let mut start = lines.clone();
    let mut row_count = 0;
    let mut prose = None;
    let mut ahead = lines.clone();
    for (line, is_row) in kinds.among(lines.clone()) {
        if is_row {
            if let Some(next_start) = prose.take() {
                if row_count < 2 {
                    return None;
                }
                parts.push(start.up_to(&next_start));
                start = next_start;
                row_count = 0;
            }
            row_count += 1;
        } else if row_count > 0 && prose.is_none() && !is_note(line) {
            prose = Some(ahead.clone());
        }
        ahead.next();
    }
    if row_count < 2 {
        return None;
    }
    parts.push(start.up_to(&ahead));
    Some(parts)
}

pub fn read(lines: Lines<'_>, mut cells: Cells) -> Result<Parsed, ReadError> {
    let mut stated = Stated::placed(Placement::ByExtent);
    let rows = Rows::of(&lines);
    let mut y = 0;
    let mut prose_after_rows = None::<Line>;
    for (line, is_row) in rows.among(lines) {
        if line.text.starts_with(['!', '#']) {
            stated.add_note(line);
        } else if line.text.is_empty() {
            // Blank lines above the first row are no rows.
            if y > 0 {
                y += 1;
            }
        } else if !is_row {
            if y > 0 {
                prose_after_rows.get_or_insert(line);
            }
            stated.add_note(line);
        } else if let Some(prose) = prose_after_rows {
            return Err(prose.fault("expected a row of . and O, or a comment that starts with !"));
        } else {
            // Without dots, spaces are the dead cells, even before the first live one.
            let spaces_are_cells = !rows.has_dots;
            let x = if spaces_are_cells { line.indent as i64 } else { 0 };
            paint_row(line, Point::new(x, y), spaces_are_cells, &mut cells)?;
            y += 1;
        }
    }
    Ok(Parsed { cells, stated })
}
