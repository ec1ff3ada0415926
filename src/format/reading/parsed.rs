//! What a reader returns: cells, and what the text stated. Neither has been checked against a rule yet.

use super::lines::{Line, strip_prefix_ignoring_case};
use crate::format::error::{ReadError, Warning};
use crate::format::limits::MAX_FLAT_CELLS;
use crate::format::pattern::Info;
use crate::life::{
    Canvas, Edges, Grid, Limit, Point, Quad, QuadError, QuadtreeBuilder, Rule, parse_with_edges,
};

pub struct Parsed {
    pub cells: Cells,
    pub stated: Stated,
}

/// Where the file's cells go.
#[derive(Clone, Copy)]
pub enum Placement {
    /// The file's (0, 0) is this cell in Golly's coordinates; the line that said so is given too.
    At(Point, usize),
    /// On a board, centred as if it had this size, or in the corner if that is zero or too large.
    BySize(u64, u64),
    /// On a board, centred by the cells' own extent.
    ByExtent,
    /// Likewise, but half a cell right and down where it cannot be exact, as MCell does it.
    ByExtentRoundedUp,
}

impl Default for Placement {
    fn default() -> Self {
        Self::At(Point::default(), 1)
    }
}

/// What the states above 1 mean. All but the last matter only if the rule turns out to have two.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum HigherStates {
    #[default]
    Faults,
    /// Live cells, in a colour that shows their age.
    Colours,
    /// They are RLE's `b` and `o` in capitals.
    Capitals,
    /// Dying cells, each as one more than the generations that it has left.
    Countdown,
}

/// A rule, with any board, as some line spells it.
#[derive(Clone)]
pub struct StatedRule {
    pub text: String,
    pub line: usize,
}

#[derive(Default)]
pub struct Stated {
    pub info: Info,
    pub warnings: Vec<Warning>,
    pub placement: Placement,
    pub generation: u128,
    /// The last one is followed.
    pub rules: Vec<StatedRule>,
    /// A board that is given apart from the rule.
    pub board: Option<Edges>,
    /// Why the text's own rule or board cannot be followed. It matters only if the caller gives none.
    pub world_fault: Option<ReadError>,
    pub higher_states: HigherStates,
}

impl Stated {
    pub fn placed(placement: Placement) -> Self {
        Self { placement, ..Self::default() }
    }

    pub fn add_rule(&mut self, text: &str, line: Line<'_>) {
        self.rules.push(StatedRule { text: text.into(), line: line.number });
    }

    /// Takes the rule of a line such as `#rB36/S23`, and says whether it had one. It may well be a comment.
    pub fn add_unspaced_rule(&mut self, line: Line<'_>) -> bool {
        let Some(rule) = line.after("#r") else { return false };
        let is_rule = !line.text[2..].starts_with(' ')
            && rule.contains(|c: char| c.is_ascii_digit() || c.is_uppercase())
            && parse_with_edges(rule).is_ok();
        if is_rule {
            self.add_rule(rule, line);
        }
        is_rule
    }

    /// Takes the generation that `line` gives.
    pub fn set_generation(&mut self, text: &str, line: Line<'_>) -> Result<(), ReadError> {
        let digits = text.replace(',', "");
        let generation = line.number(digits.strip_prefix('-').unwrap_or(&digits), Limit::Generation)?;
        if digits.starts_with('-') && generation > 0 {
            self.warnings.push(Warning::NegativeGeneration);
        } else {
            self.generation = generation;
        }
        Ok(())
    }

    /// Takes a `#` line, given without the `#`, by the tags that RLE, MCell and Life 1.05 share.
    pub fn add_tagged(&mut self, line: &str) {
        let info = &mut self.info;
        let (tag, text) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (tag, text.trim()) {
            ("N", text) if info.name.is_none() && !text.is_empty() => info.name = Some(text.into()),
            ("O", text) if info.author.is_none() && !text.is_empty() => info.author = Some(text.into()),
            ("C" | "c" | "D" | "N" | "O", text) => info.comments.push(text.into()),
            _ => info.comments.push(line.trim().into()),
        }
    }

    /// Takes a line that is no cells: a comment behind `!` or `#`, or prose.
    pub fn add_note(&mut self, line: Line<'_>) {
        if let Some(tagged) = line.text.strip_prefix('#') {
            return self.add_tagged(tagged);
        }
        let Some(comment) = line.text.strip_prefix('!') else {
            if !line.text.is_empty() {
                self.info.comments.push(line.text.into());
            }
            return;
        };
        let value = |key| strip_prefix_ignoring_case(comment, key);
        if let Some(name) = value("Name:") {
            self.add_tagged(&format!("N {name}"));
        } else if let Some(author) = value("Author:") {
            self.add_tagged(&format!("O {author}"));
        } else if let Some(rule) = value("Rule:") {
            self.add_rule(rule, line);
        } else {
            self.info.comments.push(comment.trim().into());
        }
    }

    /// Says what the text was taken for, where it does not say that itself.
    pub fn read_as(&mut self, what: String) {
        self.warnings.push(Warning::ReadAs(what));
    }
}

/// Cells as a text has them. They are either painted, or given as the squares of a tree.
pub struct Cells {
    canvas: Canvas,
    painted: u64,
    squares: QuadtreeBuilder,
    /// The line of the last square, if there is one.
    last_square: Option<usize>,
    first_line: Option<usize>,
    /// For each state above 1, the first line that has it.
    lines_of_states: Vec<Option<usize>>,
}

impl Cells {
    /// None yet, and room for so much memory.
    pub fn within(memory_mib: usize) -> Self {
        Self {
            canvas: Canvas::within(memory_mib),
            painted: 0,
            squares: QuadtreeBuilder::within(memory_mib),
            last_square: None,
            first_line: None,
            lines_of_states: vec![None; 256],
        }
    }

    /// Notes that `line` has this state.
    pub fn state(&mut self, number: usize, line: Line<'_>) -> Result<u8, ReadError> {
        let too_high = |_| line.fault(format!("a cell has state {number}, but no rule has over 256 states"));
        let state = u8::try_from(number).map_err(too_high)?;
        self.lines_of_states[number].get_or_insert(line.number);
        Ok(state)
    }

    /// Each state above 1 that occurs, and the first line that has it.
    pub fn higher_states(&self) -> impl Iterator<Item = (u8, usize)> {
        (0..=u8::MAX).zip(&self.lines_of_states).skip(2).filter_map(|(state, line)| Some((state, (*line)?)))
    }

    /// The first line that has cells.
    pub const fn first_line(&self) -> Option<usize> {
        self.first_line
    }

    /// Paints `length` cells in a row.
    pub fn paint_run(
        &mut self,
        start: Point,
        length: u64,
        state: u8,
        line: Line<'_>,
    ) -> Result<(), ReadError> {
        self.count(if state == 0 { 0 } else { length }, line)?;
        self.canvas.paint_run(start, length, state).map_err(|limit| line.over(limit))
    }

    /// Makes alive those of the 64 cells from `start` whose bits are set.
    pub fn paint_word(&mut self, start: Point, cells: u64, line: Line<'_>) -> Result<(), ReadError> {
        self.count(cells.count_ones().into(), line)?;
        self.canvas.paint_word(start, cells, 1).map_err(|limit| line.over(limit))
    }

    /// Makes alive those items of row `y` that pass the test.
    pub fn paint_row<T>(
        &mut self,
        y: i64,
        row: &[T],
        is_alive: impl Fn(&T) -> bool,
        line: Line<'_>,
    ) -> Result<(), ReadError> {
        for (x, items) in (0..).step_by(64).zip(row.chunks(64)) {
            let word = items.iter().rev().fold(0, |word, item| word << 1 | u64::from(is_alive(item)));
            self.paint_word(Point::new(x, y), word, line)?;
        }
        Ok(())
    }

    fn count(&mut self, cells: u64, line: Line<'_>) -> Result<(), ReadError> {
        self.first_line.get_or_insert(line.number);
        self.painted = self.painted.saturating_add(cells);
        if self.painted > MAX_FLAT_CELLS {
            Err(ReadError::TooManyCells { line: line.number })
        } else {
            Ok(())
        }
    }

    pub fn add_square(&mut self, square: Quad, line: Line<'_>) -> Result<(), ReadError> {
        self.first_line.get_or_insert(line.number);
        self.last_square = Some(line.number);
        self.squares.push(square).map_err(|error| explain(error, line.number))
    }

    /// How many squares, apart from the last, are part of no other.
    pub fn unused_squares(&self) -> usize {
        self.squares.unused()
    }

    /// The cells on the plane. The caller must change the states that `rule` lacks.
    pub fn into_grid(self, rule: Rule) -> Result<Grid, ReadError> {
        match self.last_square {
            Some(line) => self.squares.finish(rule).map_err(|error| explain(error, line)),
            None => Ok(self.canvas.into_grid(rule)),
        }
    }
}

fn explain(error: QuadError, line: usize) -> ReadError {
    match error {
        QuadError::Limit(source) => ReadError::Limit { line, source },
        other => ReadError::Syntax { line, problem: other.to_string() },
    }
}
