//! An edit on a stored board's timeline.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use super::grid_file::GridName;
use crate::life::Point;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoredEdit {
    /// The whole grid that it left.
    Grid(GridName),
    /// The cells that a stroke set.
    Stroke { generation: u128, cells: StrokeCells },
}

/// Cells and their states, stored as one line of `x,y,state` with spaces between.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct StrokeCells(pub Vec<(Point, u8)>);

impl From<StrokeCells> for String {
    fn from(StrokeCells(cells): StrokeCells) -> Self {
        let mut text = Self::new();
        for (Point { x, y }, state) in cells {
            // Writing to a string cannot fail.
            let _ = write!(text, "{x},{y},{state} ");
        }
        text.trim_end().into()
    }
}

impl TryFrom<String> for StrokeCells {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let cell = |word: &str| {
            let (x, rest) = word.split_once(',')?;
            let (y, state) = rest.split_once(',')?;
            Some((Point::new(x.parse().ok()?, y.parse().ok()?), state.parse().ok()?))
        };
        let cells: Option<Vec<_>> = text.split_whitespace().map(cell).collect();
        cells.map(Self).ok_or("a stroke is malformed")
    }
}
