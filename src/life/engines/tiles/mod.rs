//! The tile engine, for every kind of edge.
//!
//! A step visits each tile that is awake and computes up to eight generations of it. A strip of a tile sleeps
//! while neither it nor the margin that it sees has changed in the last step, so still lifes and oscillators of
//! period 2, 4 and 8 cost nothing. Steps read one array and write the other; a sleeping strip is the same in both.

mod convert;
mod editing;
mod engine;
mod layout;
mod repeat;
mod seam;
mod stepping;
mod summaries;
mod tile;
mod visit;

pub(in crate::life) use self::engine::{TileEngine, TileOptions};
