//! CSV and its relatives, under a heading such as `id,x,y`.

use super::rows::{Table, cell_in};
use crate::format::error::ReadError;
use crate::format::reading::lines::{Line, Lines};
use crate::format::reading::parsed::{Cells, Parsed, Stated};
use crate::format::reading::syntax::delimited::{DELIMITERS, records};
use crate::format::reading::syntax::pairs::{Column, has_both_axes};
use crate::format::reading::syntax::rule_line::is_note;

/// The names are on one of the first so many lines that are no comments.
const MOST_LINES_ABOVE: usize = 8;
const LONGEST_HEADING: usize = 1000;

/// The line that names the columns.
struct Heading<'a> {
    line: Line<'a>,
    /// `None` stands for spaces.
    delimiter: Option<char>,
    names: Vec<String>,
    columns: Vec<Column>,
}

fn fields<'a>(
    lines: impl Iterator<Item = &'a str> + 'a,
    delimiter: Option<char>,
) -> Box<dyn Iterator<Item = Vec<String>> + 'a> {
    let tidy = |field: &str| field.trim_matches([' ', '"', '(', ')', '[', ']']).to_owned();
    match delimiter {
        Some(delimiter) => {
            Box::new(records(lines, delimiter).map(move |record| record.iter().map(tidy).collect()))
        }
        None => Box::new(lines.map(move |line| line.split_whitespace().map(tidy).collect())),
    }
}

impl<'a> Heading<'a> {
    fn parse(line: Line<'a>) -> Option<Self> {
        let text = line.whole;
        if text.len() > LONGEST_HEADING {
            return None;
        }
        let delimiter = DELIMITERS.into_iter().find(|&delimiter| text.contains(delimiter));
        let names = fields([text].into_iter(), delimiter).next()?;
        let columns: Vec<Column> = names.iter().map(|name| Column::named(name)).collect();
        has_both_axes(&columns).then_some(Self { line, delimiter, names, columns })
    }

    /// The heading, if a row of cells follows it.
    fn find(lines: &Lines<'a>) -> Option<Self> {
        let content = lines.clone().filter(|&line| !is_note(line));
        let heading = content.clone().take(MOST_LINES_ABOVE).find_map(Self::parse)?;
        let rows = content.filter(|line| line.number > heading.line.number).take(MOST_LINES_ABOVE);
        let is_cell = |row: Vec<String>| cell_in(heading.named(&row), heading.line).is_ok();
        let has_cells = fields(rows.map(|line| line.whole), heading.delimiter).any(is_cell);
        has_cells.then_some(heading)
    }

    /// Each field with its column. Between spaces, a printed table has no name for its index.
    fn named<'b>(&'b self, row: &'b [String]) -> impl Iterator<Item = (Column, &'b str)> + Clone {
        let has_index = self.delimiter.is_none() && row.len() == self.columns.len() + 1;
        self.columns.iter().copied().zip(row.iter().skip(has_index.into()).map(String::as_str))
    }
}

pub fn has_heading(lines: &Lines<'_>) -> bool {
    Heading::find(lines).is_some()
}

/// Reads lines that keep their tabs.
pub fn read(lines: Lines<'_>, cells: Cells) -> Result<Parsed, ReadError> {
    let heading = Heading::find(&lines).ok_or(ReadError::NotAPattern)?;
    let mut table = Table::new(cells, Stated::default());
    let width = heading.columns.len() + usize::from(heading.delimiter.is_none());
    for (line, row) in lines.clone().zip(fields(lines.map(|line| line.whole), heading.delimiter)) {
        // A spreadsheet's error value starts with #, and is no comment.
        let is_comment = is_note(line) && !line.text.contains([',', ';']);
        // Markdown draws a line under the names.
        let is_blank = row.iter().all(|field| field.trim_matches(['-', ':']).is_empty());
        if line.number == heading.line.number || line.text.starts_with("sep=") || is_blank {
            continue;
        }
        if line.number < heading.line.number || is_comment {
            table.parsed.stated.add_note(Line { text: line.text.trim_end_matches(DELIMITERS), ..line });
        } else if row.iter().skip(width).any(|field| !field.is_empty()) {
            return Err(line.fault("this row has more fields than there are names above it"));
        } else {
            table.add(heading.named(&row), line)?;
        }
    }
    let first_axis = heading.columns.iter().find(|column| matches!(column, Column::X | Column::Y));
    let order = if first_axis == Some(&Column::X) { "x before y" } else { "y before x" };
    table.finish(order, &heading.names, heading.line)
}
