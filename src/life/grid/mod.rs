//! The grid: one generation of one world, as a value.

mod edit;
mod packed;
mod paste;
mod quadtree;
mod random;
mod turning;
mod value;

pub(super) use paste::landings;
pub(crate) use quadtree::{Quad, QuadError, QuadtreeBuilder};
pub use random::{Soup, Symmetry};
pub use value::{Density, Grid};
