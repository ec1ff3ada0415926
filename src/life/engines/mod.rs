//! The ways of advancing a grid, each behind [`LoadedEngine`]. The runner decides which one to load.

mod handle;
mod hashlife;
mod interface;
mod patches;
mod ranged;
mod resources;
mod small;
mod tiles;

pub use self::handle::RunHandle;
pub(crate) use self::handle::Stride;
pub(super) use self::hashlife::{HashLifeEngine, Layering};
pub(crate) use self::interface::Summary;
pub(super) use self::interface::{LoadedEngine, Stop, WorkLimits};
pub(super) use self::patches::PatchEngine;
pub(super) use self::ranged::RangedEngine;
pub(super) use self::resources::Resources;
pub(super) use self::small::SoupEngine;
pub(super) use self::tiles::{TileEngine, TileOptions};
