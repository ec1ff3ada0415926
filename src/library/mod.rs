//! The built-in patterns.

use crate::format::{self, Pattern};
use crate::life::{Edges, Rule};

/// What the game opens on: a 40x40 box with a glider and a pulsar.
pub fn demo() -> Pattern {
    format::read(include_bytes!("../../assets/demo.rle")).unwrap_or_default()
}

/// A built-in pattern under another rule. It moves to the middle of another board only if one is named.
pub(crate) fn under(mut pattern: Pattern, world: Option<(Rule, Edges)>) -> Pattern {
    if let Some((rule, edges)) = world {
        let grid = pattern.grid.with_rule(rule);
        pattern.grid = if edges == Edges::PLANE { grid } else { grid.moved_to(edges) };
    }
    pattern
}
