//! Says why a cell changes, and what a pattern is or becomes, under any rule.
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
#[cfg(feature = "game")]
mod dying;
mod error;
mod explain;
mod figures;
mod follow;
mod identify;
mod identity;
#[cfg(feature = "game")]
mod live;
mod object_words;
mod objects;
mod present;
mod recurrence;
mod report;

pub(crate) use self::analyst::Analyst;
pub(crate) use self::animation_loop::find_loop;
pub(crate) use self::census::census_with;
pub use self::census::{Census, census};
pub use self::error::AnalysisError;
pub use self::explain::{Explanation, Fate, explain};
pub use self::figures::Figures;
pub(crate) use self::follow::{
    Budget, Flights, GrowthSource, Leaps, Pace, STEP, ShortSteps, Thoroughness, first_generation, follow,
    follow_until,
};
pub use self::follow::{Cycle, Ending, Growth};
pub use self::identify::identify;
pub(crate) use self::identify::identify_with;
pub use self::identity::Identity;
pub(crate) use self::object_words::{listed, unnamed_noun};
pub(crate) use self::objects::{Catalogue, Cell, Effort, Finder, Object, known, name_of, why_no_apgcodes};
pub use self::objects::{Kind, Survey, Tally};
pub(crate) use self::present::{quick_objects, survey};
pub(crate) use self::recurrence::recurrence;
pub(crate) use self::report::{CensusReport, IdentityReport};
#[cfg(feature = "game")]
pub(crate) use self::{
    analyst::MOST_CELLS as MOST_ANALYSED_CELLS,
    dying::{ShortLife, first_dead, is_dead},
    live::{count_objects, object_at, settled_at},
    object_words::spoken,
    objects::{known_objects, sort_of},
};
