//! Finds the periodic objects in a grid, in any phase and orientation, under any rule.
//!
//! `finder` is the way in. It gathers cells into clusters (`groups`), steps each until it comes back (`orbit`), splits
//! it into parts that never affect each other (`split`), and gives each its code (`apgcode`) and its name (`names`).

mod apgcode;
mod catalogue;
mod effort;
mod finder;
mod groups;
mod guns;
mod kind;
mod meeting;
mod names;
mod object;
mod orbit;
mod shape;
mod split;
mod stepper;
mod survey;

pub(super) use self::apgcode::apgcode_of;
pub(crate) use self::apgcode::why_no_apgcodes;
pub(crate) use self::catalogue::Catalogue;
pub(crate) use self::effort::Effort;
pub(crate) use self::finder::Finder;
pub(super) use self::groups::linked;
pub use self::kind::Kind;
pub(super) use self::meeting::{MovingBox, generations_to_pass, never_meet, on_collision_course};
#[cfg(feature = "game")]
pub(crate) use self::names::known_objects;
pub(crate) use self::names::{known, name_of, sort_of};
pub(crate) use self::object::Object;
pub(super) use self::orbit::Orbit;
pub(crate) use self::shape::Cell;
pub(super) use self::stepper::Stepper;
pub use self::survey::{Survey, Tally};
