//! The game's core: [`Grid`], [`Rule`], [`Edges`], [`tick`] and [`advance`]. It does no I/O.

mod edges;
mod geometry;
mod grid;
mod hashlife;
mod hex_turn;
mod kernel;
mod lattice;
mod limit;
mod ranged;
mod rule;
mod runner;
mod small;
mod tiles;
mod tree;
mod velocity;
mod watched;

pub use edges::{EdgePair, Edges, EdgesError, Topology};
pub use geometry::{Point, Rect, Transform};
pub use grid::{Density, Grid, Soup, Symmetry};
pub(crate) use grid::{Quad, QuadError, QuadtreeBuilder};
pub(crate) use hex_turn::{HexTurn, HexTurnError};
pub(crate) use lattice::{HEXAGON_CORNERS, HEXAGON_NEIGHBOURS, HEXAGON_RADIUS, Lattice};
pub(crate) use limit::DEFAULT_MEMORY_MIB;
pub use limit::Limit;
pub(crate) use rule::{
    Block, CENTRE, CountSet, Counts, ENVELOPE, MOST_DEFINITION_BYTES, Marks, NAMED_RULES, RangedRule, WALL,
    defined_name, has_fixed_meaning, is_table_name, parse_with_edges, parse_with_edges_by, spell_with_edges,
    spelling_of_name,
};
pub use rule::{Neighbourhood, Rule, RuleError};
pub(crate) use runner::Stride;
pub use runner::{Engine, HaltReason, Halted, RunHandle, Runner};
pub(crate) use small::SmallRun;
pub(crate) use tiles::{Summary, TileRun};
pub(crate) use tree::Canvas;
pub use tree::{PasteMode, Run};
pub use velocity::Velocity;
pub(crate) use velocity::gcd;
pub(crate) use watched::WatchedRun;

/// The next generation. All cells change at once, and `grid` is left as it is.
///
/// This cannot fail: cells beyond the coordinate limit are dead, and the generation count stops at its
/// largest value.
pub fn tick(grid: &Grid) -> Grid {
    Runner::tick(grid)
}

/// The grid `generations` later, computed by a new [`Runner`] with its usual options.
///
/// # Errors
/// If a [`Limit`] is reached on the way.
pub fn advance(grid: &Grid, generations: u128) -> Result<Grid, Halted> {
    Runner::new().advance(grid, generations)
}
