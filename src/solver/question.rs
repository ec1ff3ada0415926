//! What the solver can be asked.

use std::num::NonZeroUsize;
use std::time::Duration;

use crate::life::{DEFAULT_MEMORY_MIB, Grid, Rect, SymmetryGroup, Velocity};

/// The most unknown cells in a problem, counted over all its generations.
pub const MOST_CELLS: u64 = 250_000;
/// The most generations to go back, and the longest period.
pub const MOST_GENERATIONS: u64 = 100;

/// Something to look for.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// The cells that the goal speaks of, with the rule, the edges and the generation.
    pub pattern: Grid,
    /// What an answer must do.
    pub goal: Goal,
    /// What every generation of the answer has.
    pub symmetry: SymmetryGroup,
    /// Whether to go on until the first generation has the fewest cells.
    pub wants_fewest: bool,
    /// Other cells on the board, which run beside the answer and must not touch it.
    pub neighbours: Option<Grid>,
    /// Answers that are not wanted again.
    pub unlike: Vec<Grid>,
}

/// What an answer must do.
#[derive(Clone, Debug, PartialEq)]
pub enum Goal {
    /// Become exactly the pattern.
    Parent {
        /// How long that takes.
        generations: u64,
        /// How far beyond the pattern's bounds it may reach, where the board has no edge. Without one, any distance.
        margin: Option<u32>,
    },
    /// Come back, and no sooner. The pattern's cells are alive in its first generation.
    Repeat {
        /// When and where it comes back.
        velocity: Velocity,
        /// Where every phase lies.
        room: Room,
        /// Cells that are dead in its first generation.
        dead: Option<Grid>,
    },
}

/// Where a pattern that repeats may lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Room {
    /// In this box.
    Box(Rect),
    /// Within so many cells of the pattern's bounds.
    Margin(u32),
    /// Anywhere on the board.
    Anywhere,
}

impl Question {
    /// A question with no further conditions.
    pub fn new(pattern: Grid, goal: Goal) -> Self {
        Self {
            pattern,
            goal,
            symmetry: SymmetryGroup::default(),
            wants_fewest: false,
            neighbours: None,
            unlike: Vec::new(),
        }
    }

    /// How many generations of an answer are unknown.
    pub(super) const fn generations(&self) -> u64 {
        match &self.goal {
            Goal::Parent { generations, .. } => *generations,
            Goal::Repeat { velocity, .. } => velocity.period,
        }
    }

    /// The generation of an answer.
    pub(super) fn first_generation(&self) -> u128 {
        let last = self.pattern.generation();
        let Goal::Parent { generations, .. } = self.goal else { return last };
        let back = u128::from(generations);
        // Where odd and even generations differ, the answer must be of the right kind.
        let lowest = if self.pattern.rule().alternates() { (last ^ back) & 1 } else { 0 };
        last.checked_sub(back).unwrap_or(lowest)
    }
}

/// What a search may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// How long it may take.
    pub time: Duration,
    /// How many threads may work.
    pub threads: NonZeroUsize,
    /// By how much the process may grow.
    pub memory_mib: usize,
    /// Another seed tends to give another answer.
    pub seed: u64,
    /// For tests and benchmarks, the one method to use on every thread.
    pub only: Option<Method>,
}

/// A way of searching.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The SAT solver, which is asked for fewer and fewer cells.
    Descent,
    /// The SAT solver, which is asked for more and more cells, from none.
    Cores,
    /// The SAT solver, in smaller margins than are allowed. It cannot prove anything.
    Narrow,
    /// Flipping cells. It cannot prove anything.
    LocalSearch,
    /// Trying every cell in turn.
    Backtracking,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            time: Duration::from_mins(1),
            threads: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            memory_mib: DEFAULT_MEMORY_MIB,
            seed: 0,
            only: None,
        }
    }
}
