//! What a pattern's comments put on the board.

use crate::format::{Info, Label, ScriptShape};
use crate::life::Point;

/// What is read from the comments, once each time that they change.
pub struct Script {
    pub labels: Vec<Label>,
    pub shapes: Vec<ScriptShape>,
    /// The names of the commands that are kept but not followed.
    pub unfollowed: Vec<String>,
}

impl Script {
    pub(super) fn of(info: &Info) -> Self {
        Self { labels: info.labels(), shapes: info.shapes(), unfollowed: info.unfollowed_commands() }
    }
}

/// A label, and the cell that it is on now.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedLabel {
    /// Its place among its pattern's labels.
    pub index: usize,
    pub cell: Point,
    pub text: String,
}

/// Those of these labels that are shown at this generation. They count from `origin`.
pub fn placed(labels: &[Label], origin: Point, generation: u128) -> impl Iterator<Item = PlacedLabel> {
    labels.iter().enumerate().filter_map(move |(index, label)| {
        let cell = label.cell_at(generation)?.offset(origin.x, origin.y);
        Some(PlacedLabel { index, cell, text: label.text.clone() })
    })
}
