//! Snapping: where a part takes a stream, and where a signal is taken by a part.
//!
//! `scene` chooses the cells near the pointer, and `outlook` runs them and notes the spaceships that pass. `ways` lists the places that should
//! work, and `trial` runs each before `snapper` offers it.

mod outlook;
mod ray;
mod scene;
mod snapper;
mod surroundings;
mod trial;
mod ways;

pub use self::ray::Ray;
pub use self::snapper::{Snap, Snapper};
pub use self::ways::{Aim, Held};
