//! An engine for soups under rules with two states, whose activity is a few patches far smaller than a tile.
//!
//! Its field is fixed, so nothing is allocated or looked up. The field is in strips of 24 columns, each in bands of
//! four rows. A step takes four generations, and computes only the bands in or beside which something changed in the
//! last. Steps read one array and write the other, and a sleeping band is the same in both.

mod awake;
mod blocks;
mod engine;
mod field;
mod layout;
mod step;

pub(in crate::life) use self::engine::SoupEngine;
