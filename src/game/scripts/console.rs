//! What scripts have said, and the lines that the player has typed.

use std::collections::VecDeque;

use bevy::prelude::Resource;

use crate::game::settings::put_first;
use crate::game::shortening::shortened;

const MOST_LINES: usize = 2000;
const MOST_TYPED: usize = 100;
/// In characters. The rest of a longer line is dropped.
const LONGEST_LINE: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LineKind {
    Printed,
    Problem,
    /// What the player typed, and which script began.
    Heading,
}

/// The console of scripts.
#[derive(Resource, Default)]
pub struct Console {
    /// Whether its panel is on show.
    pub is_shown: bool,
    pub(super) lines: VecDeque<(LineKind, String)>,
    /// Whether the last line is printing that has not had its line break.
    is_line_open: bool,
    /// The latest first.
    pub(super) typed: Vec<String>,
    /// How often the player has opened it, so that the panel can give its field the focus.
    pub(super) openings: u64,
}

impl Console {
    /// All its lines.
    pub fn text(&self) -> String {
        self.lines.iter().flat_map(|(_, line)| [line, "\n"]).collect()
    }

    pub(super) fn print(&mut self, text: &str) {
        for piece in text.split_inclusive('\n') {
            let begun = if self.is_line_open { self.lines.pop_back() } else { None };
            let begun = begun.map(|(_, line)| line).unwrap_or_default();
            self.add(LineKind::Printed, &(begun + piece));
            self.is_line_open = !piece.ends_with('\n');
        }
    }

    pub(super) fn add(&mut self, kind: LineKind, text: &str) {
        self.is_line_open = false;
        for line in text.lines() {
            if self.lines.len() == MOST_LINES {
                self.lines.pop_front();
            }
            self.lines.push_back((kind, shortened(&line.replace('\t', "    "), LONGEST_LINE)));
        }
    }

    pub(super) fn note_typed(&mut self, line: &str) {
        self.add(LineKind::Heading, &format!("> {line}"));
        put_first(&mut self.typed, line.into(), MOST_TYPED);
    }
}
