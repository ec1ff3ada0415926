//! Lists of cells without a format or column names: bare pairs, under a count or a title, or in brackets.

use crate::format::error::ReadError;
use crate::format::reading::lines::{Line, Lines};
use crate::format::reading::parsed::{Cells, Parsed, Stated};
use crate::format::reading::syntax::pairs;
use crate::format::reading::syntax::rule_line::{self, is_note};
use crate::life::{Point, Rect};
use crate::number_text::counted;

const BRACKETS: [char; 6] = ['(', ')', '[', ']', '{', '}'];
/// A list has no more lines of prose above it than this.
const MOST_TITLES: usize = 3;

/// The parts of a line that should each be two numbers.
fn parts(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(BRACKETS).map(|pair| pair.trim_matches([' ', ',', ';'])).filter(|pair| !pair.is_empty())
}

fn count_in(text: &str) -> Option<usize> {
    let count = text.trim_matches([',', ';', '"']);
    if count.starts_with('0') {
        return None;
    }
    count.parse().ok()
}

/// Whether the line is words, or a spreadsheet's empty row.
fn is_title(line: Line<'_>) -> bool {
    let is_words = line.text.starts_with(|c: char| c.is_alphabetic() || c == '"')
        && !line.text.contains(BRACKETS)
        && pairs::split(line.text).is_none();
    is_words || parts(line.text).next().is_none()
}

/// Whether the title is two words right above two columns. They are then the columns' names, and are not x and y.
fn names_other_columns(title: Line<'_>, first: Line<'_>) -> bool {
    let separator = first.text.chars().find(|c| [',', ';'].contains(c)).unwrap_or(' ');
    title.number + 1 == first.number
        && !title.text.starts_with("sep=")
        && !title.text.ends_with(':')
        && title.text.split(separator).filter(|name| !name.trim().is_empty()).count() == 2
}

/// Whether these are a spreadsheet's rows, each with two cells of 1 among empty ones, as a beehive's are.
fn is_grid_of_ones<'a>(mut rows: impl Iterator<Item = Line<'a>> + Clone) -> bool {
    rows.clone().nth(1).is_some()
        && rows.clone().all(|row| pairs::split(row.text) == Some(["1", "1"]))
        && rows.any(|row| row.whole.len() > "1,1".len())
}

pub fn is_cell_list(lines: &Lines<'_>) -> bool {
    let mut content = lines.clone().filter(|&line| !is_note(line)).peekable();
    let title = std::iter::from_fn(|| content.next_if(|&line| is_title(line))).take(MOST_TITLES).last();
    let has_count = content.next_if(|line| count_in(line.text).is_some()).is_some();
    let Some(&first) = content.peek() else { return false };
    let mut cells = content.clone().flat_map(|line| parts(line.text));
    if !cells.clone().all(|pair| pairs::split(pair).is_some()) {
        return false;
    }
    if is_grid_of_ones(content.clone()) {
        return false;
    }
    let states_a_rule = || lines.clone().any(|line| rule_line::stated(line).is_some());
    let is_other_table = title.is_some_and(|title| names_other_columns(title, first) && !states_a_rule());
    // Rows of only 0 and 1 are a grid that is two cells wide, unless they are all that there is.
    let is_bare = title.is_none() && !has_count && content.all(|line| !line.text.contains(BRACKETS));
    let is_long_enough = title.is_none() || cells.clone().nth(2).is_some();
    !is_other_table && is_long_enough && (is_bare || cells.any(|pair| !pairs::is_binary(pair)))
}

pub fn read(lines: Lines<'_>, mut cells: Cells) -> Result<Parsed, ReadError> {
    let mut stated = Stated::default();
    let mut claimed = None::<(usize, Line)>;
    let mut survey = PairSurvey::default();
    let mut open_brackets = Vec::new();
    for line in lines {
        if is_note(line) || is_title(line) {
            stated.add_note(line);
        } else if let Some(count) = count_in(line.text) {
            claimed = Some((count, line));
        } else {
            for bracket in line.text.matches(BRACKETS) {
                if "([{".contains(bracket) {
                    open_brackets.push(line.number);
                } else {
                    open_brackets.pop();
                }
            }
            for pair in parts(line.text) {
                let cell = pairs::point(pair, line)?;
                cells.paint_word(cell, 1, line)?;
                survey.add(cell, line);
            }
        }
    }
    if let Some(&number) = open_brackets.last() {
        return Err(
            Line::new(number, "").fault("a bracket is never closed, so the list seems to be cut short")
        );
    }
    let count = survey.count;
    if let Some((claimed, line)) = claimed {
        if claimed != count {
            return Err(line.fault(format!("the list is said to have {claimed} cells, and has {count}")));
        }
    } else if let Some(line) = survey.possible_size() {
        return Err(
            line.fault("this may be the board's size or a cell; remove it, or put the line \"x y\" above it")
        );
    }
    let advice = if survey.is_binary() { "; --alive 1 reads it as a grid" } else { "" };
    stated.read_as(format!("a list of {}, x before y{advice}", counted(count as u128, "cell")));
    Ok(Parsed { cells, stated })
}

#[derive(Clone, Copy)]
struct FirstPair<'a> {
    cell: Point,
    line: Line<'a>,
}

/// How the first pair of a list compares with the others.
#[derive(Default)]
struct PairSurvey<'a> {
    count: usize,
    first: Option<FirstPair<'a>>,
    others: Option<Rect>,
}

impl<'a> PairSurvey<'a> {
    fn add(&mut self, cell: Point, line: Line<'a>) {
        self.count += 1;
        if self.first.is_none() {
            self.first = Some(FirstPair { cell, line });
            return;
        }
        let cell = Rect::at(cell, 1, 1);
        self.others = Some(self.others.map_or(cell, |others| others.union(cell)));
    }

    /// The first line, if its pair stands alone beyond all the cells, as a board's width and height would.
    fn possible_size(&self) -> Option<Line<'a>> {
        let FirstPair { cell: size, line } = self.first?;
        let others = self.others?;
        let is_board =
            others.min().x >= 0 && others.min().y >= 0 && others.max().x < size.x && others.max().y < size.y;
        let is_next_to_them = others.max().offset(1, 1) == size;
        (is_board && !is_next_to_them && !line.text.contains(BRACKETS)).then_some(line)
    }

    fn is_binary(&self) -> bool {
        let square = Rect::at((0, 0), 2, 2);
        self.first.is_some_and(|first| square.contains(first.cell))
            && self.others.is_none_or(|others| square.covers(others))
    }
}
