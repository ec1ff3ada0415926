//! Turns the rows of a table into cells.

use crate::format::error::ReadError;
use crate::format::reading::lines::Line;
use crate::format::reading::parsed::{Cells, Parsed, Stated};
use crate::format::reading::syntax::marks::{is_empty_mark, is_live_mark, plain};
use crate::format::reading::syntax::pairs::{self, Column};
use crate::life::Point;
use crate::number_text::counted;

/// Each field of a row, with its column.
pub(super) trait Row<'a>: Iterator<Item = (Column, &'a str)> + Clone {
    fn field(&self, wanted: Column) -> Option<&'a str> {
        self.clone().find(|(column, _)| *column == wanted).map(|(_, field)| field)
    }
}

impl<'a, T: Iterator<Item = (Column, &'a str)> + Clone> Row<'a> for T {}

/// What a field says, if it says yes or no.
fn truth(field: &str) -> Option<bool> {
    if is_live_mark(plain(field)) || field.eq_ignore_ascii_case("yes") {
        Some(true)
    } else if is_empty_mark(plain(field)) || field.eq_ignore_ascii_case("no") {
        Some(false)
    } else {
        None
    }
}

/// The cell of a row, unless the row says that it is dead.
pub(super) fn cell_in<'a>(row: impl Row<'a>, line: Line<'_>) -> Result<Option<Point>, ReadError> {
    let coordinate = |axis: Column| {
        let field = row.field(axis).ok_or_else(|| line.fault("expected two whole numbers, x and y"))?;
        pairs::coordinate(field.strip_suffix(",0").unwrap_or(field), line)
    };
    let cell = Point::new(coordinate(Column::X)?, coordinate(Column::Y)?);
    let is_alive = if let Some(state) = row.field(Column::State) {
        truth(state)
    } else if let Some(death) = row.field(Column::Death) {
        truth(death).map(|is_dead| !is_dead)
    } else {
        Some(true)
    };
    let is_alive = is_alive.ok_or_else(|| line.fault("a cell's state must be 0 or 1, or false or true"))?;
    Ok(is_alive.then_some(cell))
}

/// Which kinds of value a column of unknown meaning has had.
#[derive(Clone, Copy, Default)]
struct Values {
    has_yes: bool,
    has_no: bool,
    has_others: bool,
}

impl Values {
    fn add(&mut self, field: &str) {
        // An empty field beside yes or no may only be a note that is missing.
        if self.has_others || field.is_empty() {
            return;
        }
        match truth(field) {
            Some(true) => self.has_yes = true,
            Some(false) => self.has_no = true,
            None => self.has_others = true,
        }
    }

    const fn could_be_states(self) -> bool {
        self.has_yes && self.has_no && !self.has_others
    }
}

/// Collects the rows of a table.
pub(super) struct Table {
    pub parsed: Parsed,
    count: u128,
    /// What the first row says of its generation or layer.
    layer: Option<Vec<String>>,
    /// For each column, from the rows that do not say whether their cell is alive.
    values: Vec<Values>,
}

impl Table {
    pub const fn new(cells: Cells, stated: Stated) -> Self {
        Self { parsed: Parsed { cells, stated }, count: 0, layer: None, values: Vec::new() }
    }

    pub fn add<'a>(&mut self, row: impl Row<'a>, line: Line<'_>) -> Result<(), ReadError> {
        let layer = row.clone().filter(|(column, _)| *column == Column::Layer).map(|(_, field)| field);
        let first_layer = self.layer.get_or_insert_with(|| layer.clone().map(String::from).collect());
        if !layer.eq(first_layer.iter()) {
            return Err(
                line.fault("the list has cells of several generations or layers, and a pattern is one")
            );
        }
        if let Some(rule) = row.field(Column::Rule).filter(|rule| !["", "null"].contains(rule)) {
            match self.parsed.stated.rules.last() {
                None => self.parsed.stated.add_rule(rule, line),
                Some(first) if first.text == rule => {}
                Some(_) => {
                    return Err(line.fault("the list has cells of several rules, and a pattern has one"));
                }
            }
        }
        if row.field(Column::State).or(row.field(Column::Death)).is_none() {
            self.values.resize(self.values.len().max(row.clone().count()), Values::default());
            for ((column, field), values) in row.clone().zip(&mut self.values) {
                if column == Column::Other {
                    values.add(field);
                }
            }
        }
        if let Some(cell) = cell_in(row, line)? {
            self.parsed.cells.paint_word(cell, 1, line)?;
            self.count += 1;
        }
        Ok(())
    }

    /// `heading` is the line with the columns' `names`.
    pub fn finish(mut self, order: &str, names: &[String], heading: Line<'_>) -> Result<Parsed, ReadError> {
        let in_doubt = names.iter().zip(&self.values).find(|(_, values)| values.could_be_states());
        // Two rows may be numbered 0 and 1.
        if self.count > 2
            && let Some((name, _)) = in_doubt
        {
            return Err(heading.fault(format!(
                "the column \"{name:.40}\" may say which cells are alive; name it \"alive\", or remove it"
            )));
        }
        self.parsed.stated.read_as(format!("a list of {}, {order}", counted(self.count, "cell")));
        Ok(self.parsed)
    }
}
