//! Finds the stretches of lines in some text that could be grids.

use super::body::{grid_in, sizes};
use super::grid::Found;
use super::rows::{self, could_be_row};
use super::{decoration, nested};
use crate::format::reading::lines::{Line, Lines};
use crate::format::reading::syntax::rule_line::{self, is_note};

/// The grids in a piece of text that keeps its tabs. If it `is_set_off`, there is no prose right around it.
pub fn find(lines: Lines<'_>, is_set_off: bool, alive: Option<&str>) -> Vec<Found> {
    let first = lines.clone().find(|line| !line.text.is_empty()).map_or(1, |line| line.number);
    if let Some(found) = nested::find_printed(lines.text(), first, alive) {
        return vec![found];
    }
    let undecorated = decoration::removed(&lines.collect::<Vec<_>>());
    let all =
        without_stray_blanks(undecorated.iter().map(|(number, text)| Line::new(*number, text)).collect());
    if all.iter().filter(|line| is_code(line)).nth(1).is_some() {
        return Vec::new();
    }
    let has_prose =
        !is_set_off || all.iter().any(|line| !is_note(*line) && !is_row(line) && sizes(line.text).is_none());
    let mut found = Vec::new();
    let mut start = 0;
    for stretch in all.chunk_by(|a, b| is_row(a) == is_row(b)) {
        let range = start..start + stretch.len();
        start = range.end;
        if is_row(&stretch[0]) {
            found.extend(grid_in(&all, range, !has_prose, alive));
        }
    }
    if let Some(Ok(grid)) = found.first_mut().map(|first| &mut first.grid) {
        let before = all.iter().take_while(|line| line.number < grid.line);
        let comments = before.filter(|line| line.text.starts_with(['!', '#']));
        grid.comments = comments.map(|line| (line.number, line.text.into())).collect();
    }
    found
}

/// Whether a line seems to be from a program's source.
fn is_code(line: &Line<'_>) -> bool {
    if line.text.starts_with('!') || rule_line::stated(*line).is_some() {
        return false;
    }
    if could_be_row(line.text) && !line.text.starts_with(['}', ']']) {
        return false;
    }
    let has_keyword =
        ["def ", "import ", "#include", "fn ", "class "].iter().any(|word| line.text.starts_with(word));
    has_keyword || line.text.ends_with([';', '{', '}', '[', ']']) || line.text.contains(" = ")
}

fn is_row(line: &Line<'_>) -> bool {
    could_be_row(line.whole.trim_matches(' ')) && !line.text.starts_with('!') && !is_tag(line.text)
}

/// A blank line separates two grids, unless that would leave a row of one on its own.
fn without_stray_blanks(lines: Vec<Line<'_>>) -> Vec<Line<'_>> {
    let parts: Vec<&[Line]> = lines.chunk_by(|a, b| a.text.is_empty() == b.text.is_empty()).collect();
    let is_stray = |index: usize| {
        let before = parts.get(index.checked_sub(1)?)?;
        let after = parts.get(index + 1)?;
        let above = before.last()?;
        let below = after.first()?;
        let is_alike = || {
            above.text.chars().count() == below.text.chars().count()
                && is_row(above)
                && is_row(below)
                && rows::has_two_kinds(above.text.chars().chain(below.text.chars()))
        };
        // A spreadsheet copies an empty row as tabs.
        let is_empty_row = above.whole.contains('\t') && parts[index].iter().any(is_row);
        Some(!above.text.is_empty() && !is_empty_row && before.len().min(after.len()) == 1 && is_alike())
    };
    (0..parts.len())
        .filter(|&index| is_stray(index) != Some(true))
        .flat_map(|index| parts[index])
        .copied()
        .collect()
}

/// Whether a line is one of those that Life's formats start with, such as `#N` or `#P 0 0`.
fn is_tag(text: &str) -> bool {
    text.strip_prefix('#').is_some_and(|rest| {
        rest.starts_with(['C', 'D', 'N', 'P', 'R', 'c', 'r'])
            && (rest.len() == 1 || rest[1..].starts_with(' '))
            && !rest.contains('#')
    })
}
