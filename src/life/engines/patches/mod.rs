//! The patch engine, for rules with two states that are looked up, on the plane.
//!
//! A look-up costs about eight times as much as Life's circuit, so it pays to spend more on avoiding it than tiles do.
//!
//! A patch is 16x16 cells, and a step is one generation, so no cell is computed twice and activity is followed closely.
//! Steps go back and forth between two arrays. A patch sleeps while all that it sees is as it was two generations ago.
//!
//! The patches of the second array lie one cell further right and down. So a patch sees only three others: those to the
//! east and south on the way forth, and those to the west and north on the way back.

mod convert;
mod engine;
mod layout;
mod step;

pub(in crate::life) use self::engine::PatchEngine;
