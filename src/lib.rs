//! Conway's Game of Life, and the rules and worlds around it.
//!
//! ```
//! let mut blinker = petri::Grid::board(3, 3)?;
//! blinker.make_alive([(0, 1), (1, 1), (2, 1)]);
//! assert_eq!(petri::tick(&blinker).to_string(), ".O.\n.O.\n.O.\n");
//! let later = petri::advance(&blinker, 1_000_000)?;
//! println!("{later}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! In each generation all cells change at once, by four rules:
//!
//! 1. A live cell with fewer than two live neighbours dies.
//! 2. A live cell with two or three survives.
//! 3. A live cell with more than three dies.
//! 4. A dead cell with exactly three is born.
//!
//! They are the function `conway` in `life/rule/mod.rs`. [`tick`] applies them to a [`Grid`], and in the
//! game the fixed-timestep system `tick_board`, in `game/simulation/tick.rs`, calls it.
//!
//! The modules `game` and `cli`, and every other item that is hidden from these docs, exist for Petri's own binary and
//! tests. They are no part of the API. Turn off the default feature `game` to build
//! without Bevy.

// The modules are in layers, from the top down. An import never points up, and never closes a circle.
// `tests/layers.rs` reads the layers from this file and checks that.

// Layer: front ends
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "game")]
#[doc(hidden)]
pub mod game;

// Layer: activities
#[doc(hidden)]
pub mod backwards;
#[doc(hidden)]
pub mod challenge;
#[doc(hidden)]
pub mod duel;
mod export;
pub mod foresight;
#[doc(hidden)]
pub mod script;
pub mod search;

// Layer: questions and edits
pub mod analysis;
#[doc(hidden)]
pub mod building;
#[doc(hidden)]
pub mod lettering;
#[doc(hidden)]
pub mod solver;

// Layer: patterns
pub mod format;
pub mod library;
pub mod picture;

// Layer: cells and their rules
mod life;

// Layer: plumbing
mod disk;
mod number_text;
mod processes;
mod signals;
mod user_folders;

pub use life::{
    Density, EdgePair, Edges, EdgesError, Engine, Grid, HaltReason, Halted, Limit, Neighbourhood, PasteMode,
    Point, Rect, Rule, RuleError, Run, RunHandle, Runner, Soup, Symmetry, Topology, Transform, Velocity,
    advance, tick,
};
