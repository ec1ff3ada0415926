//! Says why a cell changes, and what a pattern is or becomes.
//!
//! ```
//! use petri::analysis::{Kind, census, identify};
//!
//! let glider = petri::Grid::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
//! let identity = identify(&glider, 1000)?;
//! assert_eq!((identity.kind, identity.apgcode.as_deref()), (Kind::Spaceship, Some("xq4_153")));
//! assert_eq!(identity.to_string(), "Glider: a spaceship of period 4, c/4 diagonal");
//!
//! let r_pentomino = petri::Grid::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]);
//! assert_eq!(census(&r_pentomino, 2000)?.settles_at, Some(1103));
//! # Ok::<(), petri::analysis::AnalysisError>(())
//! ```

mod analyst;
mod animation_loop;
mod census;
mod dying;
mod explain;
mod explain_families;
mod figures;
mod growth;
mod identify;
mod machines;
mod meeting;
mod object_words;
mod objects;
mod quick;
mod recurrence;
mod settling;
mod window_cycle;

pub use self::analyst::AnalysisError;
pub(crate) use self::analyst::{Analyst, MOST_CELLS as MOST_ANALYSED_CELLS};
pub use self::census::{Census, Tally};
pub(crate) use self::dying::{ShortLife, first_dead, is_dead};
pub use self::explain::{Explanation, Fate, explain};
pub use self::figures::Figures;
pub use self::identify::{Identity, Kind};
pub(crate) use self::object_words::{listed, spoken};
pub(crate) use self::objects::{
    Catalogue, Effort, Finder, Object, Survey, known, known_objects, name_of, sort_of,
};
pub(crate) use self::quick::{CHECK_EVERY, End, Flights, QuickRun};
pub(crate) use self::settling::Settled;
use crate::life::Grid;

/// Says what the whole pattern is, looking at most `generations` ahead.
///
/// # Errors
/// If the rule has more than two states, or the pattern is too large. History and Super marks are no hindrance,
/// unless there are walls among them.
pub fn identify(grid: &Grid, generations: u128) -> Result<Identity, AnalysisError> {
    Analyst::default().identify(grid, generations)
}

/// Runs the pattern until it has settled, for at most `generations`, and counts the objects.
///
/// # Errors
/// As for [`identify`], or if the rule is Larger than Life.
pub fn census(grid: &Grid, generations: u128) -> Result<Census, AnalysisError> {
    Analyst::default().census(grid, generations)
}
