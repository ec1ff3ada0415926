//! The game's core: [`Grid`], [`Rule`], [`Edges`], [`tick`] and [`advance`]. It does no I/O.

// Layer: running. It knows which engine suits a grid.
mod runner;

// Layer: engines. Each is one way of advancing a grid.
mod engines;

// Layer: the kernel, which is a rule compiled for this CPU.
mod kernel;

// Layer: values.
mod edges;
mod geometry;
mod grid;
mod hex_turn;
mod lattice;
mod limit;
mod rule;
mod tree;
mod velocity;

pub use edges::{EdgePair, Edges, EdgesError, Topology};
pub use engines::RunHandle;
pub(crate) use engines::{Stride, Summary};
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
pub(crate) use runner::WatchedRun;
pub use runner::{Engine, HaltReason, Halted, Runner, advance, tick};
pub(crate) use tree::Canvas;
pub use tree::{PasteMode, Run};
pub use velocity::Velocity;
pub(crate) use velocity::gcd;
