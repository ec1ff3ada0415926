//! Values on their way out of Python and into it, as JSON.

use serde::Deserialize;
use serde_json::Value as Json;

use crate::script::value::{Value, whole};

#[derive(Deserialize)]
#[serde(from = "Json")]
pub struct Argument(pub Value);

impl From<Json> for Argument {
    fn from(json: Json) -> Self {
        Self(match json {
            Json::Null => Value::Nothing,
            Json::Bool(flag) => Value::Flag(flag),
            Json::Number(number) => match number.as_i64() {
                Some(integer) => Value::Integer(integer),
                None => Value::Number(number.as_f64().unwrap_or(f64::NAN)),
            },
            Json::String(text) => Value::Text(text),
            Json::Array(items) => integers_of(&items),
            Json::Object(_) => Value::Data(json),
        })
    }
}

/// Fractions are cut off, as they were before Python 3.10. One of Golly's own scripts counts on that.
fn integers_of(items: &[Json]) -> Value {
    let mut integers = Vec::with_capacity(items.len());
    for (index, item) in items.iter().enumerate() {
        let integer =
            item.as_i64().or_else(|| whole(item.as_f64()?.trunc())).or_else(|| item.as_bool().map(i64::from));
        let Some(integer) = integer else {
            let misfit = if item.is_number() { item.to_string() } else { "no number".into() };
            return Value::Unusable(format!("a list whose item {index} is {misfit}"));
        };
        integers.push(integer);
    }
    Value::Integers(integers)
}

pub fn to_json(value: Value) -> Json {
    match value {
        Value::Nothing | Value::Unusable(_) => Json::Null,
        Value::Flag(flag) => flag.into(),
        Value::Integer(integer) => integer.into(),
        Value::Number(number) => number.into(),
        Value::Text(text) => text.into(),
        Value::Integers(integers) => integers.into(),
        Value::Several(values) => values.into_iter().map(to_json).collect(),
        Value::Data(data) => data,
    }
}
