//! Tests of everything that needs no Bevy.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod analysis;
mod challenges;
mod claims;
mod command_line;
mod daily;
mod duel;
mod edits;
mod engines;
mod finding;
mod foresight;
mod formats;
mod golly_scripts;
mod grid;
mod huge_grids;
mod lanes;
mod level_answers;
mod library;
mod marks;
mod notation;
mod objects;
mod opening_pictures;
mod oracle;
mod parts;
mod pictures;
mod posts;
mod ranges;
mod rule_files;
mod rules_of_life;
mod scripts;
mod search;
mod shell_safety;
mod snapping;
mod solver;
mod solver_brute_force;
mod strategies;
mod streams;
mod tables;
mod typed_grids;
mod untidy_files;
