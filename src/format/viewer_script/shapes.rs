//! A script's arrows and polygons. Their coordinates count as those of labels do.

use super::labels::Timing;
use super::words::{Command, Word, commands, words};
use crate::format::pattern::Info;

/// How a shape's points are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outline {
    Arrow,
    /// A line through them, which ends at the last.
    Line,
    Filled,
}

/// One arrow or polygon.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ScriptShape {
    pub outline: Outline,
    /// In cells, at generation 0. There are at least two.
    points: Vec<[f64; 2]>,
    timing: Timing,
}

impl ScriptShape {
    /// Its points, if it is shown at this generation.
    pub fn points_at(&self, generation: u128) -> Option<impl Iterator<Item = [f64; 2]>> {
        let [dx, dy] = self.timing.moved_by(generation)?;
        Some(self.points.iter().map(move |[x, y]| [x + dx, y + dy]))
    }
}

impl Info {
    /// The arrows and polygons, in the order of the text.
    pub(crate) fn shapes(&self) -> Vec<ScriptShape> {
        let mut shapes = Vec::new();
        let mut for_arrows = Timing::default();
        let mut for_polygons = Timing::default();
        for command in commands(&words(&self.comments)) {
            for_arrows.follow("ARROW", &command);
            for_polygons.follow("POLY", &command);
            let Command { words, numbers } = command;
            let (outline, timing, count) = match words[0].text.to_ascii_uppercase().as_str() {
                "ARROW" if numbers >= 5 => (Outline::Arrow, &for_arrows, 2),
                // The last number is a zoom.
                "POLYLINE" if numbers >= 5 => (Outline::Line, &for_polygons, (numbers - 1) / 2),
                "POLYFILL" if numbers >= 5 => (Outline::Filled, &for_polygons, (numbers - 1) / 2),
                _ => continue,
            };
            let values: Vec<f64> = words[1..=2 * count].iter().filter_map(Word::number).collect();
            shapes.push(ScriptShape {
                outline,
                points: values.as_chunks().0.to_vec(),
                timing: timing.clone(),
            });
        }
        shapes
    }
}
