//! Lists of cells whose columns have names: CSV under a heading such as `id,x,y`, and JSON.

use serde_json::Value;

use crate::format::error::ReadError;
use crate::format::reading::lines::{Line, Lines};
use crate::format::reading::parsed::{Cells, Parsed, Stated};
use crate::format::reading::syntax::delimited::{DELIMITERS, records};
use crate::format::reading::syntax::json::{Document, text_of};
use crate::format::reading::syntax::marks::{is_empty_mark, is_live_mark, plain};
use crate::format::reading::syntax::pairs::{self, Column};
use crate::format::reading::syntax::rule_line::is_note;
use crate::life::Point;
use crate::number_text::counted;

/// The names are on one of the first so many lines that are no comments.
const MOST_LINES_ABOVE: usize = 8;
const LONGEST_HEADING: usize = 1000;

/// The line that names the columns.
struct Heading<'a> {
    line: Line<'a>,
    /// `None` stands for spaces.
    delimiter: Option<char>,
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

fn has_both_axes(columns: &[Column]) -> bool {
    [Column::X, Column::Y].iter().all(|axis| columns.iter().filter(|&column| column == axis).count() == 1)
}

impl<'a> Heading<'a> {
    fn parse(line: Line<'a>) -> Option<Self> {
        let text = Some(line.whole).filter(|text| text.len() <= LONGEST_HEADING)?;
        let delimiter = DELIMITERS.into_iter().find(|&delimiter| text.contains(delimiter));
        let names = fields([text].into_iter(), delimiter).next()?;
        let columns: Vec<Column> = names.iter().map(|name| Column::named(name)).collect();
        has_both_axes(&columns).then_some(Self { line, delimiter, columns })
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

/// The cell of a row, unless the row says that it is dead.
fn cell_in<'a>(
    row: impl Iterator<Item = (Column, &'a str)> + Clone,
    line: Line<'_>,
) -> Result<Option<Point>, ReadError> {
    let field = |wanted: Column| row.clone().find(|(column, _)| *column == wanted).map(|(_, field)| field);
    let coordinate = |axis: Column| {
        let field = field(axis).ok_or_else(|| line.fault("expected two whole numbers, x and y"))?;
        pairs::coordinate(field.strip_suffix(",0").unwrap_or(field), line)
    };
    let cell = Point::new(coordinate(Column::X)?, coordinate(Column::Y)?);
    match field(Column::State).map(plain) {
        Some(state) if is_empty_mark(state) => Ok(None),
        Some(state) if !is_live_mark(state) => {
            Err(line.fault("a cell's state must be 0 or 1, or false or true"))
        }
        _ => Ok(Some(cell)),
    }
}

/// Collects the rows of a table.
struct Table {
    parsed: Parsed,
    count: u128,
    /// What the first row says of its generation or layer.
    layer: Option<Vec<String>>,
}

impl Table {
    const fn new(cells: Cells, stated: Stated) -> Self {
        Self { parsed: Parsed { cells, stated }, count: 0, layer: None }
    }

    fn add<'a>(
        &mut self,
        row: impl Iterator<Item = (Column, &'a str)> + Clone,
        line: Line<'_>,
    ) -> Result<(), ReadError> {
        let layer = row.clone().filter(|(column, _)| *column == Column::Layer).map(|(_, field)| field);
        if !layer
            .clone()
            .eq(self.layer.get_or_insert_with(|| layer.clone().map(String::from).collect()).iter())
        {
            return Err(
                line.fault("the list has cells of several generations or layers, and a pattern is one")
            );
        }
        if let Some(cell) = cell_in(row, line)? {
            self.parsed.cells.paint_word(cell, 1, line)?;
            self.count += 1;
        }
        Ok(())
    }

    fn finish(mut self, order: &str) -> Parsed {
        self.parsed.stated.read_as(format!("a list of {}, {order}", counted(self.count, "cell")));
        self.parsed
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
        if line.number == heading.line.number
            || line.text.starts_with("sep=")
            || row.iter().all(String::is_empty)
        {
        } else if line.number < heading.line.number || is_comment {
            table.parsed.stated.add_note(Line { text: line.text.trim_end_matches(DELIMITERS), ..line });
        } else if row.iter().skip(width).any(|field| !field.is_empty()) {
            return Err(line.fault("this row has more fields than there are names above it"));
        } else {
            table.add(heading.named(&row), line)?;
        }
    }
    let first_axis = heading.columns.iter().find(|column| matches!(column, Column::X | Column::Y));
    Ok(table.finish(if first_axis == Some(&Column::X) { "x before y" } else { "y before x" }))
}

/// The fields of an item of JSON that is one cell: a pair of numbers, or an object.
fn json_row(item: &Value) -> Option<Vec<(Column, String)>> {
    let row: Vec<_> = match item {
        Value::Array(pair) if pair.len() == 2 && pair.iter().all(Value::is_number) => {
            [Column::X, Column::Y].into_iter().zip(pair.iter().map(text_of)).collect()
        }
        Value::Object(object) => {
            object.iter().map(|(key, value)| (Column::named(key), text_of(value))).collect()
        }
        _ => return None,
    };
    has_both_axes(&row.iter().map(|(column, _)| *column).collect::<Vec<_>>()).then_some(row)
}

/// Pairs of only 0 and 1 are a grid that is two cells wide, unless their key says otherwise.
pub fn is_json_list(document: &Document) -> bool {
    let is_bit = |number: &Value| matches!(plain(&text_of(number)), "0" | "1");
    let could_be_row = |item: &Value| item.as_array().is_some_and(|pair| pair.iter().all(is_bit));
    document.items.iter().all(|item| json_row(item).is_some())
        && (document.is_named_a_list || !document.items.iter().all(could_be_row))
}

pub fn read_json(mut lines: Lines<'_>, cells: Cells) -> Result<Parsed, ReadError> {
    let document = Document::parse(lines.text()).ok_or(ReadError::NotAPattern)?;
    let line = lines.find(|line| !line.text.is_empty()).ok_or(ReadError::NotAPattern)?;
    let mut table = Table::new(cells, document.stated(line));
    for row in document.items.iter().filter_map(json_row) {
        table.add(row.iter().map(|(column, field)| (*column, field.as_str())), line)?;
    }
    Ok(table.finish(if document.items.iter().all(Value::is_object) { "by x and y" } else { "x before y" }))
}
