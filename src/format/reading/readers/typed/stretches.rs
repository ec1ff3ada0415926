//! Finds the stretches of lines in some text that could be grids.

use super::cut::Cut;
use super::grid::{Found, Surroundings, judge};
use super::rows::{self, Separator, could_be_row};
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
    let is_code = |line: &&Line| {
        let starts =
            ["def ", "import ", "#include", "fn ", "class "].iter().any(|word| line.text.starts_with(word));
        (!could_be_row(line.text) || line.text.starts_with(['}', ']']))
            && (starts || line.text.ends_with([';', '{', '}', '[', ']']) || line.text.contains(" = "))
    };
    if all
        .iter()
        .filter(|line| !line.text.starts_with('!') && rule_line::stated(**line).is_none())
        .filter(is_code)
        .nth(1)
        .is_some()
    {
        return Vec::new();
    }
    let has_prose =
        !is_set_off || all.iter().any(|line| !is_note(*line) && !is_row(line) && sizes(line.text).is_none());
    let (mut found, mut start) = (Vec::new(), 0);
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

fn is_row(line: &Line<'_>) -> bool {
    could_be_row(line.whole.trim_matches(' ')) && !line.text.starts_with('!') && !is_tag(line.text)
}

/// A blank line separates two grids, unless that would leave a row of one on its own.
fn without_stray_blanks(lines: Vec<Line<'_>>) -> Vec<Line<'_>> {
    let parts: Vec<&[Line]> = lines.chunk_by(|a, b| a.text.is_empty() == b.text.is_empty()).collect();
    let is_stray = |index: usize| {
        let (before, after) = (parts.get(index.checked_sub(1)?)?, parts.get(index + 1)?);
        let (above, below) = (before.last()?, after.first()?);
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

/// The numbers of a line such as `4 5` or `20x30`.
fn sizes(text: &str) -> Option<Vec<usize>> {
    let words = text.split([' ', ',', ';', 'x', 'X', '\t']).filter(|word| !word.is_empty()).take(4);
    let is_plain = |word: &&str| word.len() <= 5 && !word.starts_with('0');
    words
        .map(|word| Some(word).filter(is_plain)?.parse().ok())
        .collect::<Option<Vec<_>>>()
        .filter(|sizes| (1..=3).contains(&sizes.len()))
}

/// The grid in a `stretch` of lines that could all be rows.
fn grid_in(
    all: &[Line<'_>],
    mut stretch: std::ops::Range<usize>,
    is_alone: bool,
    alive: Option<&str>,
) -> Option<Found> {
    let separator = Separator::of(all[stretch.clone()].iter().map(|line| line.whole));
    let is_delimited = matches!(separator, Separator::Delimiter(_));
    // The lines just before and after are cut too, to see that the grid does not go on there.
    let near = stretch.start.saturating_sub(1)..all.len().min(stretch.end + 1);
    let inner = all[stretch.clone()].iter().flat_map(|line| line.text.chars()).filter(|c| !c.is_whitespace());
    let has_gaps = inner.clone().all(|c| Some(c) == inner.clone().next());
    let text_of = |line: &Line<'_>| {
        if has_gaps || matches!(separator, Separator::Delimiter('\t')) { line.whole } else { line.text }
            .to_owned()
    };
    let texts: Vec<String> = all[near.clone()].iter().map(text_of).collect();
    let mut cut = Cut::default();
    separator.cut(
        texts[stretch.start - near.start..stretch.end - near.start].iter().map(String::as_str),
        |row, mark| cut.add(row, mark),
    );
    cut.rows.resize_with(stretch.len(), Vec::new);
    cut.trim_gaps();

    let mut first = 0;
    while first < 2
        && first + 1 < cut.rows.len()
        && gives_size(all[stretch.start + first].text, &cut.rows[first..])
    {
        first += 1;
    }
    (stretch.start, cut.rows) = (stretch.start + first, cut.rows.split_off(first));
    let pair: Vec<u8> = cut.by_frequency().into_iter().take(2).collect();
    let is_pure = |row: &Vec<u8>| !row.is_empty() && row.iter().all(|mark| pair.contains(mark));
    let (first, last) = (cut.rows.iter().position(is_pure)?, cut.rows.iter().rposition(is_pure)?);
    let (width, body) = (cut.rows[last].len(), stretch.start + first..stretch.start + last + 1);
    let mut strays: Vec<usize> = (first..last)
        .filter(|&row| !is_pure(&cut.rows[row]))
        .map(|row| stretch.start + row)
        .take(1)
        .collect();
    for beside in
        [body.start.checked_sub(1), Some(body.end)].into_iter().flatten().filter(|index| near.contains(index))
    {
        let (mut all_marks, mut known) = (0, 0);
        separator.cut([texts[beside - near.start].as_str()].into_iter(), |_, mark| {
            all_marks += 1;
            known += usize::from(pair.iter().any(|&known| cut.marks[usize::from(known)] == mark));
        });
        let is_like_a_row = all_marks == width
            && known < width
            && (2 * known >= width || separator != Separator::Nothing && known > 0);
        let is_comment = all[beside].text.starts_with('!')
            || all[beside].text.starts_with('#')
                && !cut.marks.iter().any(|mark| mark == "#")
                && !is_delimited;
        strays.extend(
            (is_like_a_row
                && !is_comment
                && !(beside < body.start
                    && gives_size(all[beside].text, &[&[Vec::new()], &cut.rows[first..=last]].concat())))
            .then_some(beside),
        );
    }
    let neighbours =
        [body.start.checked_sub(1), Some(body.end)].into_iter().flatten().filter_map(|index| all.get(index));
    let is_known = |mark: char| pair.iter().any(|&known| cut.marks[usize::from(known)].starts_with(mark));
    let with_a_note = neighbours.into_iter().find(|line| {
        let cells = line.text.split_once(' ').map_or("", |(cells, _)| cells);
        // Above a grid, `### Title` is a heading.
        let is_heading = line.number < all[body.start].number && cells.chars().all(|mark| mark == '#');
        separator == Separator::Nothing
            && width > 2
            && cells.chars().count() == width
            && cells.chars().all(is_known)
            && !is_heading
    });
    cut.rows.truncate(last + 1);
    cut.rows.drain(..first);
    let is_alone = is_alone
        && all[stretch.clone()].iter().enumerate().all(|(row, line)| {
            (first..=last).contains(&row)
                || line.text.starts_with('#')
                || line.text.trim_matches([',', ';']).is_empty()
        });
    cut.rows.retain(is_pure);
    let mut found = judge(
        cut,
        all[body.start].number,
        Surroundings { is_alone: is_alone || !strays.is_empty(), is_delimited, alive },
    )?;
    if let Some(line) = with_a_note.filter(|_| found.is_plain_to_see) {
        let grid = Err(line.fault("this row has other text after its cells"));
        return Some(Found { grid, is_plaintext: false, ..found });
    } else if let Some(&stray) = strays.iter().min() {
        // With other marks in it, a grid whose pair is in doubt is no grid at all.
        found.grid = Err(all[stray].fault("this row has a third mark, and a grid of cells has only two"));
        return Some(found).filter(|found| found.is_plain_to_see || found.is_plaintext);
    }
    Some(found)
}

/// Whether the first of these rows is really a line that gives the size of the others.
fn gives_size(text: &str, rows: &[Vec<u8>]) -> bool {
    let (height, width) = (rows.len() - 1, rows[rows.len() - 1].len());
    let is_a_side = |size: &usize| *size == width || (height.saturating_sub(1)..=height).contains(size);
    rows[0].len() != width && sizes(text).is_some_and(|sizes| sizes.iter().take(2).all(is_a_side))
}
