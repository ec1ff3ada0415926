//! Building with patterns: everyday edits, find and replace, lanes, parts and snapping.
//!
//! Each edit is a function from a grid to a grid.

mod advancing;
mod cycle;
mod edits;
mod error;
mod lane;
mod matching;
mod parts;
mod pose;
mod region;
mod replacing;
mod rewind;
mod ship;
mod snapping;

pub use self::advancing::{PartlyAdvanced, Side, advance_part};
pub use self::edits::{flooded, inverted, tiled, whole_copies_in};
pub use self::error::BuildError;
pub use self::lane::{Colour, Lane, Relation};
pub use self::matching::{Likeness, Match, Matcher};
pub use self::parts::{Output, Part, PartSet, Route, Signal, shelf, shelf_if_measured};
pub use self::region::Region;
pub use self::replacing::Replacement;
pub use self::rewind::{Retimed, retimed};
pub use self::ship::Ship;
pub use self::snapping::{Aim, Held, Ray, Snap, Snapper};
