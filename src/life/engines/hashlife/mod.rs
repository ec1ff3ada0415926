//! Bill Gosper's HashLife for the infinite plane, on any number of threads, and StreamLife in the same store.
//!
//! Each distinct square is stored once and remembers what its middle becomes, so whatever repeats in space or
//! time is computed once.

mod bit_leaves;
mod byte_leaves;
mod collect;
mod convert;
mod engine;
mod index;
mod known;
mod lanes;
mod leaf_form;
mod lookups;
mod motion;
mod moving;
mod passing;
mod plain;
mod recursion;
mod shape;
mod squares;
mod store;
mod streams;
mod universe;
mod walk;
mod words;

pub(in crate::life) use self::engine::{HashLifeEngine, Layering};
