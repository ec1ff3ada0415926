//! Cells as the pairs or objects of JSON.

use serde_json::Value;

use super::rows::Table;
use crate::format::error::ReadError;
use crate::format::reading::lines::Line;
use crate::format::reading::parsed::{Cells, Parsed};
use crate::format::reading::syntax::json::{Document, text_of};
use crate::format::reading::syntax::marks::plain;
use crate::format::reading::syntax::pairs::{Column, has_both_axes};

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
    let columns: Vec<Column> = row.iter().map(|(column, _)| *column).collect();
    has_both_axes(&columns).then_some(row)
}

/// Pairs of only 0 and 1 are a grid that is two cells wide, unless their key says otherwise.
pub fn is_json_list(document: &Document) -> bool {
    let is_bit = |number: &Value| matches!(plain(&text_of(number)), "0" | "1");
    let could_be_row = |item: &Value| item.as_array().is_some_and(|pair| pair.iter().all(is_bit));
    document.items.iter().all(|item| json_row(item).is_some())
        && (document.is_named_a_list || !document.items.iter().all(could_be_row))
}

pub fn read_json(document: &Document, line: Line<'_>, cells: Cells) -> Result<Parsed, ReadError> {
    let mut table = Table::new(cells, document.stated(line));
    for row in document.items.iter().filter_map(json_row) {
        table.add(row.iter().map(|(column, field)| (*column, field.as_str())), line)?;
    }
    let order = if document.items.iter().all(Value::is_object) { "by x and y" } else { "x before y" };
    let first_object = document.items.iter().find_map(Value::as_object);
    let names: Vec<String> = first_object.map(|object| object.keys().cloned().collect()).unwrap_or_default();
    table.finish(order, &names, line)
}
