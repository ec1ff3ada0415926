//! Tests of the game, with no window. They are one binary because each would link Bevy again.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

#[macro_use]
mod harness;

mod about;
mod browsing;
mod building;
mod challenges;
mod comparing;
mod daily;
mod discovering;
mod drawing;
mod duel;
mod earlier_boards;
mod endings;
mod every_action;
mod everyday_edits;
mod explaining;
mod failing_store;
mod files_and_rules;
mod first_screen;
mod fixed_step;
mod foresight;
mod hexagons;
mod jobs;
mod keeping_work;
mod keyboard;
mod labels;
mod lanes;
mod later_launches;
mod long_text;
mod looking;
mod making_levels;
mod model;
mod opening_choices;
mod opening_defaults;
mod playing;
mod posts;
mod quitting;
mod recent_files;
mod rule_editor;
mod rule_files;
mod scripts;
mod selecting;
mod solver;
mod states;
mod storage;
mod stored_versions;
mod tabs;
mod text_and_export;
mod time_machine;
