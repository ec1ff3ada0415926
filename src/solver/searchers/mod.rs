//! Several searches of one model at once. They share their bounds, and the first to finish ends the rest.

mod backtracking;
mod cores;
mod descent;
mod encoding;
mod formula;
mod local_search;
mod memory;
mod narrow;
mod partial_table;
mod plan;
mod propagation;
mod rule_clauses;
mod shared;
mod threads;

pub(super) use self::memory::MemoryWatch;
pub(super) use self::plan::Task;
pub(super) use self::shared::Aim;
pub(super) use self::threads::{Event, run};
