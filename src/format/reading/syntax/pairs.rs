//! A cell as two numbers.

use crate::format::error::ReadError;
use crate::format::reading::lines::Line;
use crate::life::{Limit, Point};

/// Up to here a float holds every whole number.
const LARGEST_EXACT: f64 = (1_u64 << 53) as f64;

/// The value of a whole number that is printed as `1.0`, `1.000e+00` or `1E+00`.
fn whole_decimal(word: &str) -> Option<i64> {
    if !word.contains(['.', '+']) {
        return None;
    }
    let value: f64 = word.parse().ok()?;
    (value.fract() == 0.0 && value.abs() <= LARGEST_EXACT).then_some(value as i64)
}

fn is_whole_number(word: &str) -> bool {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    let is_integer = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_integer || whole_decimal(word).is_some()
}

pub fn coordinate(word: &str, line: Line<'_>) -> Result<i64, ReadError> {
    match whole_decimal(word) {
        Some(value) => Ok(value),
        None => line.number(word, Limit::Coordinates),
    }
}

/// The two numbers of a line such as `-3 7`.
pub fn split(text: &str) -> Option<[&str; 2]> {
    let mut words = text.split([' ', ',', ';', '"']).filter(|word| !word.is_empty());
    let pair = [words.next()?, words.next()?];
    (words.next().is_none() && pair.into_iter().all(is_whole_number)).then_some(pair)
}

pub fn point(text: &str, line: Line<'_>) -> Result<Point, ReadError> {
    let [x, y] = split(text).ok_or_else(|| line.fault("expected two whole numbers, x and y"))?;
    Ok(Point::new(coordinate(x, line)?, coordinate(y, line)?))
}

/// Whether both numbers are 0 or 1, so that they could as well be a row of a grid.
pub fn is_binary(text: &str) -> bool {
    let is_bit = |word: &&str| ["0", "1"].contains(word) || matches!(whole_decimal(word), Some(0 | 1));
    split(text).is_some_and(|pair| pair.iter().all(is_bit))
}

/// What the name of a column, or a key, says of its values.
#[derive(Clone, Copy, PartialEq)]
pub enum Column {
    X,
    Y,
    /// Whether the cell is alive.
    State,
    /// Whether the cell is dead.
    Death,
    Rule,
    /// The generation or the layer that the cell is in. A pattern has only one.
    Layer,
    Other,
}

impl Column {
    pub fn named(name: &str) -> Self {
        match name.trim_matches([' ', '"', '#']).to_lowercase().as_str() {
            "x" | "col" | "column" => Self::X,
            "y" | "row" => Self::Y,
            "alive" | "live" | "is_alive" | "isalive" | "state" | "value" | "status" | "on" | "living"
            | "val" | "active" | "filled" => Self::State,
            "dead" | "is_dead" | "isdead" | "empty" => Self::Death,
            "rule" | "rulestring" => Self::Rule,
            "z" | "t" | "gen" | "generation" | "step" | "time" | "tick" | "frame" => Self::Layer,
            _ => Self::Other,
        }
    }
}

/// Whether there is one column for x and one for y.
pub fn has_both_axes(columns: &[Column]) -> bool {
    [Column::X, Column::Y].iter().all(|axis| columns.iter().filter(|&column| column == axis).count() == 1)
}
