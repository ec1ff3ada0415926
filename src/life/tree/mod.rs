//! A grid's storage: an immutable quadtree in which squares may be shared, within a tree and between trees.
//!
//! Sharing lets a tree hold 10^20 cells, so every whole-tree operation remembers the squares it has done.

mod canvas;
mod combine;
mod density;
mod node;
mod replace;
mod reshape;
mod runs;
mod states;
mod value;

pub(crate) use canvas::Canvas;
pub use combine::PasteMode;
pub(in crate::life) use node::*;
pub use runs::Run;
pub(in crate::life) use states::{States, pack, planes_of, states_of, unpack};
pub(in crate::life) use value::{MAX_LEVEL, Tree};
