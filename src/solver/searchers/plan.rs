//! Chooses the methods for a task, and shares them among the threads.

use std::time::Duration;

use super::memory::MemoryWatch;
use super::shared::Aim;
use crate::solver::model::Model;
use crate::solver::question::Method::{Backtracking, Cores, Descent, LocalSearch, Narrow};
use crate::solver::question::{Budget, Goal, Method};

pub(super) const MOST_THREADS: usize = 64;

pub(in crate::solver) struct Task<'a> {
    pub model: &'a Model,
    pub aim: Aim,
    /// Only an answer with fewer cells than this is wanted.
    pub fewer_than: Option<u32>,
    pub goal: &'a Goal,
    pub budget: Budget,
    pub memory: MemoryWatch,
}

/// A method on a thread that it may share. Each of its turns is twice as long as the last, up to a limit.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub method: Method,
    pub first_turn: Duration,
}

const fn share(method: Method, milliseconds: u64) -> Share {
    Share { method, first_turn: Duration::from_millis(milliseconds) }
}

/// What two threads do. More threads repeat it with other seeds, and one does both halves.
type Pair = [&'static [Share]; 2];

const ANY_PARENT: Pair = [&[share(Descent, 50)], &[share(LocalSearch, 50)]];
/// Local search finds nothing further back than one generation.
const ANY_ANCESTOR: Pair = [&[share(Descent, 200)], &[share(Narrow, 100)]];
/// Backtracking exhausts a small box far sooner, and the SAT solver gains on it as the search grows long.
const ANY_PATTERN: Pair = [&[share(Descent, 20), share(Backtracking, 800)], &[share(Backtracking, 800)]];
/// Local search lowers the population fastest, and either use of the SAT solver may be the first to prove it.
const SMALLER_PARENT: Pair = [&[share(Cores, 200)], &[share(LocalSearch, 20), share(Descent, 200)]];
const SMALLER_PATTERN: Pair = [&[share(Cores, 200)], &[share(Descent, 100), share(Backtracking, 100)]];

impl Task<'_> {
    /// For each thread, the methods that take turns on it.
    pub(super) fn plan(&self) -> Vec<Vec<Share>> {
        let affordable = self.memory.most_searches(self.model.steps.len()).clamp(2, MOST_THREADS);
        let threads = self.budget.threads.get().min(affordable);
        if let Some(method) = self.budget.only {
            return vec![vec![share(method, 50)]; threads];
        }
        let is_bounded = self.aim == Aim::Fewest || self.fewer_than.is_some();
        let pair = match self.goal {
            Goal::Parent { .. } if is_bounded => SMALLER_PARENT,
            Goal::Parent { generations: 1, .. } => ANY_PARENT,
            Goal::Parent { .. } => ANY_ANCESTOR,
            Goal::Repeat { .. } if is_bounded => SMALLER_PATTERN,
            Goal::Repeat { .. } => ANY_PATTERN,
        };
        if threads == 1 {
            let mut shares = pair.concat();
            shares.dedup_by_key(|share| share.method);
            return vec![shares];
        }
        pair.iter().cycle().take(threads).map(|shares| shares.to_vec()).collect()
    }
}
