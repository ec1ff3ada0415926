//! Rows in brackets: JSON, and arrays as `NumPy` and Python print them.

use serde_json::Value;

use super::cut::Cut;
use super::grid::{Found, Surroundings, judge};
use crate::format::reading::lines::Line;
use crate::format::reading::syntax::json::{Document, text_of};
use crate::format::reading::syntax::marks::{is_mark, plain};

/// `None` if something in the rows is longer than a mark.
fn judged<R, M>(rows: impl Iterator<Item = R>, line: usize, alive: Option<&str>) -> Option<Found>
where
    R: IntoIterator<Item = M>,
    M: AsRef<str>,
{
    let mut cut = Cut::default();
    for (number, row) in rows.enumerate() {
        for mark in row {
            if !is_mark(mark.as_ref()) {
                return None;
            }
            cut.add(number, plain(mark.as_ref().trim()));
        }
    }
    judge(cut, line, Surroundings { is_alone: true, is_delimited: true, alive })
}

/// The grid of JSON whose rows are arrays or strings.
pub fn find_in_json(document: &Document, line: Line<'_>, alive: Option<&str>) -> Option<Found> {
    let marks = |row: &Value| match row {
        Value::Array(cells) => cells.iter().map(text_of).collect::<Vec<_>>(),
        other => text_of(other).chars().map(String::from).collect(),
    };
    let is_row = |row: &Value| row.is_array() || (row.is_string() && document.items.len() > 1);
    if !document.items.iter().all(is_row) {
        return None;
    }
    let mut found = judged(document.items.iter().map(marks), line.number, alive)?;
    if let Ok(grid) = &mut found.grid {
        let stated = document.stated(line);
        let name = stated.info.name.map(|name| format!("!Name: {name}"));
        let rules = stated.rules.iter().map(|rule| format!("!Rule: {}", rule.text));
        grid.comments = name.into_iter().chain(rules).map(|comment| (line.number, comment)).collect();
    }
    Some(found)
}

/// The grid of a text that is all one printed array.
pub(super) fn find_printed(text: &str, line: usize, alive: Option<&str>) -> Option<Found> {
    let inside = text.trim().strip_prefix('[')?.strip_suffix(']')?;
    if !inside.contains('[') {
        return None;
    }
    let marks = |row| {
        let words = str::split(row, [' ', '\n', '\t', ',', '[', '\'']).filter(|word| !word.is_empty());
        words.map(|word| if word.len() == 2 { word.trim_end_matches('.') } else { word })
    };
    let mut found = judged(inside.split(']').map(marks), line, alive)?;
    if inside.matches('[').count() > inside.matches(']').count() {
        let problem = "a bracket is never closed, so the grid seems to be cut short";
        found.grid = Err(Line::new(line, "").fault(problem));
    }
    Some(found)
}
