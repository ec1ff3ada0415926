//! The built-in patterns.
//!
//! ```
//! let gun = petri::library::find("gosper glider gun").ok_or("no such pattern")?;
//! assert_eq!(gun.grid.population(), 36);
//! assert_eq!(gun.info.author.as_deref(), Some("Bill Gosper"));
//! # Ok::<(), &str>(())
//! ```

mod entry;
pub(crate) mod own;

#[doc(hidden)]
pub use self::entry::{Category, Entry, entries, part_summary};
use crate::format::{self, Pattern};
use crate::life::{Edges, Rule};

/// What `petri watch` shows unless told otherwise: a 40x40 box with a glider and a pulsar.
pub fn demo() -> Pattern {
    let pattern = format::read(include_bytes!("../../assets/demo.rle")).unwrap_or_default();
    // The file has to name a rule in order to name its board, but the demo follows `conway`.
    Pattern { grid: pattern.grid.with_rule(Rule::LIFE), ..pattern }
}

/// What the game opens on: the cells of the demo, on the plane.
#[cfg(feature = "game")]
pub(crate) fn first_scene() -> Pattern {
    let demo = demo();
    Pattern { grid: demo.grid.with_edges(Edges::PLANE), ..demo }
}

/// The built-in pattern of this name. Letter case, spaces and punctuation make no difference.
pub fn find(name: &str) -> Option<Pattern> {
    entry(name).map(Entry::pattern)
}

pub(crate) fn entry(name: &str) -> Option<&'static Entry> {
    let name = plain(name);
    entries().iter().find(|entry| plain(&entry.name) == name)
}

/// The names of all the built-in patterns.
pub fn names() -> impl Iterator<Item = &'static str> {
    entries().iter().map(|entry| entry.name.as_str())
}

/// Apgcodes of small Life objects, with their names.
pub(crate) fn object_names() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("../../assets/object-names.tsv").lines().filter_map(|line| line.split_once('\t'))
}

/// A name as it is compared: only its letters and digits, in lower case.
pub(crate) fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A built-in pattern under another rule. It moves to the middle of another board only if one is named.
pub(crate) fn under(mut pattern: Pattern, world: Option<(Rule, Edges)>) -> Pattern {
    if let Some((rule, edges)) = world {
        let grid = pattern.grid.with_rule(rule);
        pattern.grid = if edges == Edges::PLANE { grid.clone() } else { grid.moved_to(edges) };
        let lost = grid.population() - pattern.grid.population();
        if lost > 0 {
            pattern.warnings.push(format::Warning::OutsideBoard(lost));
        }
    }
    pattern
}
