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
            marks.extend(Some(mark).filter(|mark| !marks.contains(mark)));
        }
        Self { marks, has_dots }
    }

    /// A line such as `***` or `xoxo` is no row if it has other marks than the picture, unless it `follows_a_row`.
    fn has(&self, line: Line<'_>, follows_a_row: bool) -> bool {
        let is_foreign =
            || !self.marks.is_empty() && line.text.contains(|c| is_alive(c) && !self.marks.contains(&c));
        !line.text.starts_with(['!', '#']) && looks_like_row(line.text) && (follows_a_row || !is_foreign())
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

/// The lines of each picture, and whether it has several rows. Prose separates two pictures only if both have.
pub fn pictures(lines: Lines<'_>) -> Vec<(Lines<'_>, bool)> {
    let kinds = Rows::of(&lines);
    let mut content = kinds.among(lines.clone()).filter(|(line, _)| !is_note(*line));
    let mut rows = content.clone().filter(|line| line.1).map(|line| line.0);
    let has_several = rows.clone().nth(1).is_some();
    // Without dots, two marks leave it in doubt which is alive.
    let mut marks = rows.clone().flat_map(|row| row.text.chars()).filter(|&c| is_alive(c));
    let is_clear =
        marks.next().is_some_and(|first| !kinds.marks.is_empty() || marks.all(|mark| mark == first));
    // Among prose, a line of stars or dots is not enough, unless it is indented.
    let is_set_off = is_clear && (kinds.has_dots && has_several || rows.clone().all(|row| row.indent > 0));
    if !(is_set_off
        || content.all(|line| line.1) && (is_clear || rows.all(|row| !row.text.contains(is_alive))))
    {
        return Vec::new();
    }
    let (mut starts, mut ahead, mut counts, mut prose) = (vec![lines.clone()], lines.clone(), vec![0], None);
    for (line, is_row) in kinds.among(lines.clone()) {
        let here = ahead.clone();
        ahead.next();
        if is_row && let Some(start) = prose.take() {
            starts.push(start);
            counts.push(0);
        }
        let count = counts.last_mut().expect("there is always a count");
        *count += usize::from(is_row);
        prose = prose.or((!is_row && !is_note(line) && *count > 0).then_some(here));
    }
    if counts.iter().any(|&count| count < 2) {
        return vec![(lines, has_several)];
    }
    starts
        .iter()
        .zip(starts.iter().skip(1).chain([&ahead]))
        .map(|(start, end)| (start.up_to(end), true))
        .collect()
}

pub fn read(lines: Lines<'_>, mut cells: Cells) -> Result<Parsed, ReadError> {
    let mut stated = Stated::placed(Placement::ByExtent);
    let rows = Rows::of(&lines);
    let (mut y, mut prose_after_rows, has_dots) = (0, None, rows.has_dots);
    for (line, is_row) in rows.among(lines) {
        if line.text.starts_with(['!', '#']) {
            stated.add_note(line);
        } else if line.text.is_empty() {
            y += i64::from(y > 0);
        } else if !is_row {
            prose_after_rows = prose_after_rows.or((y > 0).then_some(line));
            stated.add_note(line);
        } else if let Some(prose) = prose_after_rows {
            return Err(prose.fault("expected a row of . and O, or a comment that starts with !"));
        } else {
            paint_row(
                line,
                Point::new(if has_dots { 0 } else { line.indent as i64 }, y),
                !has_dots,
                &mut cells,
            )?;
            y += 1;
        }
    }
    Ok(Parsed { cells, stated })
}
