//! What passes between a language and the functions.

use super::error::{Called, fail};

/// An argument or a result.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Nothing,
    Flag(bool),
    Integer(i64),
    Number(f64),
    Text(String),
    /// Cells, a rectangle or colours.
    Integers(Vec<i64>),
    /// Several results in Lua, and a tuple in Python.
    Several(Vec<Value>),
    /// Named fields, or a list of other things than numbers.
    Data(serde_json::Value),
    /// An argument that no function takes. The text says what it is.
    Unusable(String),
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<i64> for Value {
    fn from(integer: i64) -> Self {
        Self::Integer(integer)
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Integer(count as i64)
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<Vec<i64>> for Value {
    fn from(integers: Vec<i64>) -> Self {
        Self::Integers(integers)
    }
}

impl Value {
    fn described(&self) -> String {
        match self {
            Self::Nothing => "missing".into(),
            Self::Flag(flag) => flag.to_string(),
            Self::Integer(integer) => integer.to_string(),
            Self::Number(number) => number.to_string(),
            Self::Text(_) => "text".into(),
            Self::Integers(_) => "a list of numbers".into(),
            Self::Several(_) | Self::Data(_) => "another kind of table".into(),
            Self::Unusable(what) => what.clone(),
        }
    }
}

/// The number as an integer, if it is a whole one.
pub fn whole(number: f64) -> Option<i64> {
    (number.fract() == 0.0 && number.abs() < 9e18).then_some(number as i64)
}

/// The arguments of one call, counted from 0.
#[derive(Clone, Copy)]
pub struct Arguments<'a>(pub &'a [Value]);

impl<'a> Arguments<'a> {
    pub fn get(self, index: usize) -> &'a Value {
        self.0.get(index).unwrap_or(&Value::Nothing)
    }

    pub fn has(self, index: usize) -> bool {
        !matches!(self.get(index), Value::Nothing)
    }

    #[inline]
    pub fn integer(self, index: usize) -> Called<i64> {
        if let Value::Integer(integer) = self.get(index) { Ok(*integer) } else { self.coerced_integer(index) }
    }

    #[cold]
    fn coerced_integer(self, index: usize) -> Called<i64> {
        let integer = match self.get(index) {
            Value::Flag(flag) => Some(i64::from(*flag)),
            Value::Number(number) => whole(*number),
            // Lua takes a numeral for its number.
            Value::Text(text) => text.trim().parse().ok(),
            _ => None,
        };
        integer.map_or_else(|| self.mismatch(index, "a whole number"), Ok)
    }

    pub fn integer_or(self, index: usize, default: i64) -> Called<i64> {
        if self.has(index) { self.integer(index) } else { Ok(default) }
    }

    /// An integer from `least` to `most`. `what` names it in the error.
    pub fn integer_in(self, index: usize, what: &str, least: i64, most: i64) -> Called<i64> {
        let integer = self.integer(index)?;
        if (least..=most).contains(&integer) {
            Ok(integer)
        } else {
            fail(format!("{what} must be from {least} to {most}, and is {integer}"))
        }
    }

    pub fn number(self, index: usize) -> Called<f64> {
        match self.get(index) {
            Value::Number(number) => Ok(*number),
            _ => Ok(self.integer(index)? as f64),
        }
    }

    pub fn flag_or(self, index: usize, default: bool) -> bool {
        match self.get(index) {
            Value::Nothing => default,
            Value::Flag(flag) => *flag,
            Value::Integer(integer) => *integer != 0,
            _ => true,
        }
    }

    pub fn text(self, index: usize) -> Called<String> {
        match self.get(index) {
            Value::Text(text) => Ok(text.clone()),
            Value::Integer(integer) => Ok(integer.to_string()),
            Value::Number(number) => Ok(format!("{number:?}")),
            _ => self.mismatch(index, "text"),
        }
    }

    pub fn text_or(self, index: usize, default: &str) -> Called<String> {
        if self.has(index) { self.text(index) } else { Ok(default.into()) }
    }

    pub fn integers(self, index: usize) -> Called<&'a [i64]> {
        match self.get(index) {
            Value::Integers(integers) => Ok(integers),
            // An empty list in Lua may have named fields too.
            Value::Data(serde_json::Value::Object(_)) => Ok(&[]),
            _ => self.mismatch(index, "a list of whole numbers"),
        }
    }

    fn mismatch<T>(self, index: usize, wanted: &str) -> Called<T> {
        fail(format!("argument {} must be {wanted}, and is {}", index + 1, self.get(index).described()))
    }
}
