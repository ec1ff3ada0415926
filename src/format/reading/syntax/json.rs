//! JSON as programs save a pattern: an array, alone or in an object beside its rule and name.

use serde_json::{Map, Value};

use super::pairs::{Column, has_both_axes};
use crate::format::error::ReadError;
use crate::format::reading::lines::Line;
use crate::format::reading::parsed::Stated;

/// Keys that say that their array lists the live cells.
const LIST_KEYS: [&str; 8] =
    ["live", "alive", "livecells", "alivecells", "living", "points", "coordinates", "coords"];
/// Keys that hold cells in either way.
const OTHER_KEYS: [&str; 7] = ["cells", "grid", "board", "pattern", "rows", "data", "state"];

pub struct Document {
    /// The rows, or the cells.
    pub items: Vec<Value>,
    /// Whether its key says that it lists the live cells.
    pub is_named_a_list: bool,
    rule: Option<String>,
    name: Option<String>,
}

fn plain(key: &str) -> String {
    key.to_lowercase().replace(['_', '-', ' '], "")
}

/// Every field that is no object, with its plain key, from however deep. The object of a rule stays whole.
fn flattened(object: Map<String, Value>) -> Vec<(String, Value)> {
    let fields = object.into_iter().map(|(key, value)| (plain(&key), value));
    let opened = |(key, value): (String, Value)| match value {
        Value::Object(inner) if !key.starts_with("rule") => flattened(inner),
        other => vec![(key, other)],
    };
    fields.flat_map(opened).collect()
}

/// A rule as text. One in an unknown form is left as JSON, so that it is refused by name.
fn rule_in(fields: &[(String, Value)]) -> Option<String> {
    let field =
        |keys: &[&str]| fields.iter().find(|(key, value)| keys.contains(&key.as_str()) && !value.is_null());
    let counts = |keys: &[&str]| Some(field(keys)?.1.to_string().replace(['[', ']', ',', '"'], ""));
    let by_counts = || {
        let birth = counts(&["birth", "born", "b"])?;
        Some(format!("B{birth}/S{}", counts(&["survival", "survive", "s"])?))
    };
    match field(&["rule", "rules", "rulestring", "ruleset"]).map(|(_, value)| value) {
        Some(Value::String(rule)) => Some(rule.clone()),
        Some(value @ Value::Object(inner)) => rule_in(&flattened(inner.clone())).or(Some(value.to_string())),
        Some(other) => Some(other.to_string()),
        None => by_counts(),
    }
}

fn values(column: &Value) -> Option<Vec<&Value>> {
    match column {
        Value::Array(values) => Some(values.iter().collect()),
        Value::Object(by_index) => Some(by_index.values().collect()),
        _ => None,
    }
}

/// An object for each row of a table that is saved column by column, or with its `columns` named apart from its `data`.
fn rows_of_table(table: &Map<String, Value>) -> Option<Vec<Value>> {
    let has_axes =
        |names: &[String]| has_both_axes(&names.iter().map(|name| Column::named(name)).collect::<Vec<_>>());
    if let Some(names) = table.get("columns").and_then(Value::as_array) {
        let names: Vec<String> = names.iter().map(text_of).collect();
        if !has_axes(&names) {
            return None;
        }
        let as_object =
            |row: &Value| Some(names.iter().cloned().zip(row.as_array()?.iter().cloned()).collect());
        return table.get("data")?.as_array()?.iter().map(as_object).collect();
    }
    let x_name = table.keys().find(|name| Column::named(name) == Column::X)?;
    let height = values(&table[x_name])?.len();
    let all = table.iter().filter_map(|(name, column)| Some((name.clone(), values(column)?)));
    let (names, columns): (Vec<_>, Vec<_>) = all.filter(|(_, column)| column.len() == height).unzip();
    let row =
        |at: usize| names.iter().cloned().zip(columns.iter().map(|column| column[at].clone())).collect();
    has_axes(&names).then(|| (0..height).map(row).collect())
}

/// What is wrong with text that starts as JSON does.
pub fn fault_in(text: &str) -> Option<ReadError> {
    let start: String = text.chars().filter(|c| !c.is_whitespace()).take(3).collect();
    let is_json = ["{\"", "[{\"", "[[0", "[[1"].iter().any(|known| start.starts_with(known));
    if !is_json {
        return None;
    }
    let error = serde_json::from_str::<Value>(text).err()?;
    Some(ReadError::Syntax { line: error.line(), problem: format!("this is not valid JSON: {error}") })
}

impl Document {
    /// `None` unless the whole text is JSON, and one array in it stands out as the cells.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        if !text.starts_with(['[', '{']) {
            return None;
        }
        let fields = match serde_json::from_str(text).ok()? {
            Value::Object(mut object) => {
                if let Some(rows) = rows_of_table(&object) {
                    object.remove("data");
                    object.insert(LIST_KEYS[0].into(), rows.into());
                }
                flattened(object)
            }
            array => vec![(String::new(), array)],
        };
        let rule = rule_in(&fields);
        let name =
            fields.iter().find(|(key, _)| key == "name").and_then(|(_, name)| Some(name.as_str()?.into()));
        let could_be_cells =
            |(_, value): &(String, Value)| value.get(0).is_some_and(|first| !first.is_number());
        let mut arrays: Vec<_> = fields.into_iter().filter(could_be_cells).collect();
        if arrays.len() > 1 {
            arrays.retain(|(key, _)| LIST_KEYS.contains(&key.as_str()) || OTHER_KEYS.contains(&key.as_str()));
        }
        if arrays.len() != 1 {
            return None;
        }
        let Some((key, Value::Array(items))) = arrays.pop() else { return None };
        Some(Self { items, is_named_a_list: LIST_KEYS.contains(&key.as_str()), rule, name })
    }

    /// What it says beside the cells.
    pub fn stated(&self, line: Line<'_>) -> Stated {
        let mut stated = Stated::default();
        stated.info.name.clone_from(&self.name);
        if let Some(rule) = &self.rule {
            stated.add_rule(rule, line);
        }
        stated
    }
}

/// A string without its quotes, and any other value as JSON.
pub fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}
