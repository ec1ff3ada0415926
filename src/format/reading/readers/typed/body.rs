//! Finds where a grid's rows begin and end in one stretch of lines, and which lines spoil it.

use std::ops::Range;

use super::cut::Cut;
use super::grid::{Found, Surroundings, judge};
use super::rows::Separator;
use crate::format::reading::lines::Line;

/// The numbers of a line such as `4 5` or `20x30`.
pub(super) fn sizes(text: &str) -> Option<Vec<usize>> {
    let words = text.split([' ', ',', ';', 'x', 'X', '\t']).filter(|word| !word.is_empty()).take(4);
    let mut sizes = Vec::new();
    for word in words {
        if word.len() > 5 || word.starts_with('0') {
            return None;
        }
        sizes.push(word.parse().ok()?);
    }
    (1..=3).contains(&sizes.len()).then_some(sizes)
}

/// The grid in a `range` of lines that could all be rows.
pub(super) fn grid_in(
    all: &[Line<'_>],
    range: Range<usize>,
    is_alone: bool,
    alive: Option<&str>,
) -> Option<Found> {
    let stretch = Stretch::new(all, range)?;
    let stray = stretch.first_stray_row();
    let with_a_note = stretch.row_with_a_note();
    let is_alone = (is_alone && stretch.has_only_its_body()) || stray.is_some();
    let surroundings = Surroundings { is_alone, is_delimited: stretch.is_delimited(), alive };
    let first_line = all[stretch.body.start].number;
    let mut found = judge(stretch.into_pure_rows(), first_line, surroundings)?;
    if found.is_plain_to_see
        && let Some(line) = with_a_note
    {
        let grid = Err(line.fault("this row has other text after its cells"));
        return Some(Found { grid, is_plaintext: false, ..found });
    }
    if let Some(line) = stray {
        // With other marks in it, a grid whose pair is in doubt is no grid at all.
        if !found.is_plain_to_see && !found.is_plaintext {
            return None;
        }
        found.grid = Err(line.fault("this row has a third mark, and a grid of cells has only two"));
    }
    Some(found)
}

/// Lines that could all be rows, cut into marks. A row is pure if it has only the two commonest marks.
struct Stretch<'a> {
    /// Every line of the text. The ranges are indices into it.
    all: &'a [Line<'a>],
    /// The stretch, without any lines at its top that give the grid's size.
    range: Range<usize>,
    /// From its first pure row to its last.
    body: Range<usize>,
    separator: Separator,
    /// Whether the white space around a row is cells.
    keeps_margins: bool,
    /// The rows of the body.
    cut: Cut,
    /// The numbers of the two commonest marks.
    pair: Vec<u8>,
    /// The marks in the last row of the body.
    width: usize,
}

impl<'a> Stretch<'a> {
    /// `None` if no row is pure.
    fn new(all: &'a [Line<'a>], mut range: Range<usize>) -> Option<Self> {
        let lines = &all[range.clone()];
        let separator = Separator::of(lines.iter().map(|line| line.whole));
        let mut visible = lines.iter().flat_map(|line| line.text.chars()).filter(|c| !c.is_whitespace());
        let has_one_mark = visible.next().is_none_or(|first| visible.all(|c| c == first));
        let keeps_margins = has_one_mark || separator == Separator::Delimiter('\t');
        let mut cut = Cut::default();
        separator.cut(lines.iter().map(|line| row_text(line, keeps_margins)), |row, mark| cut.add(row, mark));
        cut.rows.resize_with(lines.len(), Vec::new);
        cut.trim_gaps();

        let size_lines = count_size_lines(lines, &cut.rows);
        range.start += size_lines;
        cut.rows.drain(..size_lines);

        let pair: Vec<u8> = cut.by_frequency().into_iter().take(2).collect();
        let first = cut.rows.iter().position(|row| is_pure(row, &pair))?;
        let last = cut.rows.iter().rposition(|row| is_pure(row, &pair))?;
        let width = cut.rows[last].len();
        cut.rows.truncate(last + 1);
        cut.rows.drain(..first);
        let body = range.start + first..range.start + last + 1;
        Some(Self { all, range, body, separator, keeps_margins, cut, pair, width })
    }

    fn is_delimited(&self) -> bool {
        matches!(self.separator, Separator::Delimiter(_))
    }

    fn common_marks(&self) -> impl Iterator<Item = &str> {
        self.pair.iter().map(|&number| self.cut.marks[usize::from(number)].as_str())
    }

    fn line_above(&self) -> Option<Line<'a>> {
        Some(self.all[self.body.start.checked_sub(1)?])
    }

    fn line_below(&self) -> Option<Line<'a>> {
        self.all.get(self.body.end).copied()
    }

    /// The first line in the body, or right beside it, that is a row but for a third mark.
    fn first_stray_row(&self) -> Option<Line<'a>> {
        let height = self.cut.rows.len();
        if let Some(above) = self.line_above()
            && self.is_nearly_a_row(above)
            && !gives_size(above.text, self.width, height)
        {
            return Some(above);
        }
        if let Some(row) = self.cut.rows.iter().position(|row| !is_pure(row, &self.pair)) {
            return Some(self.all[self.body.start + row]);
        }
        self.line_below().filter(|&below| self.is_nearly_a_row(below))
    }

    /// Whether a line beside the body is as wide as a row, and has the grid's marks among others.
    fn is_nearly_a_row(&self, line: Line<'_>) -> bool {
        let is_hash_a_cell = self.is_delimited() || self.cut.marks.iter().any(|mark| mark == "#");
        if line.text.starts_with('!') || (line.text.starts_with('#') && !is_hash_a_cell) {
            return false;
        }
        let mut marks = 0;
        let mut known = 0;
        self.separator.cut(std::iter::once(row_text(&line, self.keeps_margins)), |_, mark| {
            marks += 1;
            known += usize::from(self.common_marks().any(|common| common == mark));
        });
        let has_enough_known = 2 * known >= self.width || (self.separator != Separator::Nothing && known > 0);
        marks == self.width && known < self.width && has_enough_known
    }

    /// A line right beside the body that is a row with other text after it.
    fn row_with_a_note(&self) -> Option<Line<'a>> {
        if self.separator != Separator::Nothing || self.width <= 2 {
            return None;
        }
        let is_known = |mark: char| self.common_marks().any(|common| common.starts_with(mark));
        [self.line_above(), self.line_below()].into_iter().flatten().find(|line| {
            let cells = line.text.split_once(' ').map_or("", |(cells, _)| cells);
            // Above a grid, `### Title` is a heading.
            let is_heading =
                line.number < self.all[self.body.start].number && cells.chars().all(|mark| mark == '#');
            cells.chars().count() == self.width && cells.chars().all(is_known) && !is_heading
        })
    }

    /// Whether its lines outside the body are only comments and a spreadsheet's empty rows.
    fn has_only_its_body(&self) -> bool {
        let mut others =
            self.range.clone().filter(|index| !self.body.contains(index)).map(|index| self.all[index].text);
        others.all(|text| text.starts_with('#') || text.trim_matches([',', ';']).is_empty())
    }

    fn into_pure_rows(mut self) -> Cut {
        self.cut.rows.retain(|row| is_pure(row, &self.pair));
        self.cut
    }
}

fn row_text<'a>(line: &Line<'a>, keeps_margins: bool) -> &'a str {
    if keeps_margins { line.whole } else { line.text }
}

fn is_pure(row: &[u8], pair: &[u8]) -> bool {
    !row.is_empty() && row.iter().all(|mark| pair.contains(mark))
}

/// How many of the first two lines are no rows, but give the size of the rows below them.
fn count_size_lines(lines: &[Line<'_>], rows: &[Vec<u8>]) -> usize {
    let width = rows.last().map_or(0, Vec::len);
    let is_size_line = |&index: &usize| {
        let height = rows.len() - index - 1;
        height > 0 && rows[index].len() != width && gives_size(lines[index].text, width, height)
    };
    (0..2).take_while(is_size_line).count()
}

/// Whether a line gives the size of a grid. The height may count one more line of sizes.
fn gives_size(text: &str, width: usize, height: usize) -> bool {
    let is_a_side = |size: &usize| *size == width || (height.saturating_sub(1)..=height).contains(size);
    sizes(text).is_some_and(|sizes| sizes.iter().take(2).all(is_a_side))
}
