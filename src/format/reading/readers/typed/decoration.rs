//! Makes grids plain: takes off a frame or a table's numbers, and spells out rows that are all gaps.

use std::borrow::Cow;

use super::rows::could_be_row;
use crate::format::reading::lines::Line;
use crate::format::reading::syntax::delimited::DELIMITERS;
use crate::format::reading::syntax::marks::is_live_mark;

const BARS: [char; 4] = ['|', '│', '┃', '║'];
/// Rows are filled out to at most so many times their length in all.
const MOST_PADDING: usize = 8;

/// A line's number and text.
type Row<'a> = (usize, Cow<'a, str>);

/// The plain rows that stand for some decorated lines.
struct Undecorated<'a> {
    rows: Vec<Row<'a>>,
    /// How many lines they replace.
    length: usize,
}

/// The lines without any decoration.
pub(super) fn removed<'a>(lines: &[Line<'a>]) -> Vec<Row<'a>> {
    let mut plain = Vec::new();
    let mut rest = lines;
    while let Some((first, others)) = rest.split_first() {
        let found = in_frame(rest).or_else(|| under_numbers(rest)).or_else(|| of_one_mark(rest));
        if let Some(Undecorated { rows, length }) = found {
            plain.extend(rows);
            rest = &rest[length..];
        } else {
            plain.push((first.number, first.whole.into()));
            rest = others;
        }
    }
    plain
}

/// Whether a line is the top or bottom of a frame, or a rule across it.
fn is_border(text: &str) -> bool {
    let is_drawn = |c: char| "+-=_|".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    let is_dead_row = text.starts_with(BARS) && text.ends_with(BARS);
    text.chars().nth(2).is_some() && text.chars().all(is_drawn) && !is_dead_row
}

fn between_bars(text: &str) -> Option<&str> {
    text.strip_prefix(BARS)?.strip_suffix(BARS)
}

/// The rows of the frame that these lines start with.
fn in_frame<'a>(lines: &[Line<'a>]) -> Option<Undecorated<'a>> {
    if !is_border(lines[0].text) || between_bars(lines.get(1)?.text).is_none() {
        return None;
    }
    let is_part = |line: &&Line<'_>| is_border(line.text) || between_bars(line.text).is_some();
    let length = lines.iter().take_while(is_part).count();
    let rows = lines[..length].iter().filter_map(|line| Some((line.number, between_bars(line.text)?)));
    let mut marks = rows.clone().flat_map(|(_, row)| row.chars()).filter(|&c| c != ' ');
    let has_gaps = marks.next().is_some_and(|first| first != '.' && marks.all(|mark| mark == first));
    // A row of gaps would pass for the blank line that ends a grid.
    let tidy = |row: &str| if has_gaps { row.replace(' ', ".") } else { row.replace(BARS, "|") };
    Some(Undecorated { rows: rows.map(|(number, row)| (number, tidy(row).into())).collect(), length })
}

/// The rows under a line such as `,0,1,2`, without their own numbers.
fn under_numbers<'a>(lines: &[Line<'a>]) -> Option<Undecorated<'a>> {
    let is_separator = |c: char| DELIMITERS.contains(&c) || c == ' ';
    let fields = |text: &'a str| text.split(is_separator).filter(|field| !field.is_empty());
    let number = |field: &str| field.trim_matches('"').parse::<usize>().ok();
    let names = fields(lines[0].text).filter(|name| *name != "\"\"");
    let start = number(names.clone().next()?).filter(|&start| start <= 1)?;
    let counts_up = names.clone().zip(start..).all(|(name, expected)| number(name) == Some(expected));
    if !counts_up {
        return None;
    }
    let width = names.count();
    // `0,1` could as well be a row of cells.
    if start + width <= 2 {
        return None;
    }
    let without_index = |(line, expected): (&Line<'a>, usize)| {
        let (index, cells) = line.text.split_once(is_separator)?;
        let is_numbered = number(index) == Some(expected) && fields(cells).count() == width;
        is_numbered.then(|| (line.number, Cow::Borrowed(cells.trim_start())))
    };
    let first_index = number(fields(lines.get(1)?.text).next()?).filter(|&index| index <= 1).unwrap_or(0);
    let rows: Vec<Row> = lines[1..].iter().zip(first_index..).map_while(without_index).collect();
    let has_no_index = fields(lines[1].text).count() == width && start == 0;
    if rows.is_empty() && !has_no_index {
        return None;
    }
    Some(Undecorated { length: rows.len() + 1, rows })
}

/// The rows that these lines start with, if they have only a live mark and spaces.
/// Where spaces are dead cells, a blank line is a row of them, and does not end the grid.
fn of_one_mark<'a>(lines: &[Line<'a>]) -> Option<Undecorated<'a>> {
    let first = lines[0].text;
    // Spaces between digits separate them.
    let mark = first.chars().next().filter(|&c| c != '1' && is_live_mark(&first[..c.len_utf8()]))?;
    let run = lines.iter().take_while(|line| line.whole.chars().all(|c| c == mark || c == ' ')).count();
    let last = lines[..run].iter().rposition(|line| !line.text.is_empty())?;
    let rows = &lines[..=last];
    let has_blank_row = rows.iter().any(|row| row.text.is_empty());
    let has_gaps = rows.iter().any(|row| row.text.contains(' ') || (!row.text.is_empty() && row.indent > 0));
    let goes_on = lines.get(rows.len()).is_some_and(|next| could_be_row(next.text));
    let width = rows.iter().map(|row| row.whole.chars().count()).max()?;
    let length: usize = rows.iter().map(|row| row.whole.len() + 1).sum();
    let spelt_out = |row: &Line<'a>| {
        // Filling out many short rows to one long one would take memory out of all proportion.
        let width = if width.saturating_mul(rows.len()) <= MOST_PADDING * length { width } else { 1 };
        let cells = row.whole.chars().map(|c| if c == mark { c } else { '.' });
        let padding = std::iter::repeat_n('.', width.saturating_sub(row.whole.chars().count()));
        cells.chain(padding).collect()
    };
    let text = |row: &Line<'a>| {
        if has_blank_row && has_gaps && !goes_on { spelt_out(row) } else { row.whole.into() }
    };
    Some(Undecorated { rows: rows.iter().map(|row| (row.number, text(row))).collect(), length: rows.len() })
}
