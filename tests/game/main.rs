//! Tests of the game, with no window. They are one binary because each would link Bevy again.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod challenges;
mod drawing;
mod explaining;
mod files_and_rules;
mod harness;
mod playing;
mod selecting;
mod storage;
mod time_machine;
