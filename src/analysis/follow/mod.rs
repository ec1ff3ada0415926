//! Follows a pattern to its end. There is one loop, [`follow`], and one answer, [`Ending`].
//!
//! A [`Pace`] chooses the generations to look at, and what is worth trying to prove at each. [`ShortSteps`] is for
//! small patterns that are tried by the thousand, and [`Leaps`] for one pattern of any size. The proofs are the same
//! for both: `separation` for objects that never meet, `cycles` for what comes back as a whole, and `growth`.

mod cycles;
mod ending;
mod first_generation;
mod flights;
mod following;
mod growth;
mod leaps;
mod look_log;
mod pace;
mod rise;
mod separation;
mod short_steps;
mod sources;

pub use self::ending::{Cycle, Ending};
pub(crate) use self::first_generation::first_generation;
pub(crate) use self::flights::Flights;
pub(crate) use self::following::{Budget, follow, follow_until};
#[cfg(feature = "game")]
pub(super) use self::leaps::may_have_settled;
pub(crate) use self::leaps::{Leaps, Thoroughness};
pub(crate) use self::pace::Pace;
pub(super) use self::separation::are_apart_from_the_rest;
pub(crate) use self::short_steps::{STEP, ShortSteps};
pub use self::sources::Growth;
pub(crate) use self::sources::GrowthSource;
