//! The engine for Larger than Life, on every kind of edge.
//!
//! A step computes one generation, and only within reach of the cells that the last one changed.

mod blocks;
mod count;
mod engine;
mod rows;
mod step;
mod sums;

pub(in crate::life) use self::engine::RangedEngine;
