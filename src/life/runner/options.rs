//! How a run is to be made, and why one ends early.

use crate::life::grid::Grid;
use crate::life::limit::Limit;

/// How generations are computed. Every engine gives the same cells. Larger than Life has one of its own, whatever is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever makes faster progress, judged again as the run goes on.
    #[default]
    Auto,
    /// Every busy part of the grid, step by step. Best for chaos.
    Tiles,
    /// Remembers what each square of cells becomes. Best for order. Boards with edges use tiles anyway.
    HashLife,
    /// StreamLife, which is HashLife that keeps opposite streams of spaceships apart. Best for patterns that are
    /// mostly such streams. Under a rule with more than two states, or a background that blinks, it is plain HashLife.
    Streams,
}

/// Why a run ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HaltReason {
    /// [`RunHandle::cancel`](crate::RunHandle::cancel) was called.
    #[error("the run was cancelled")]
    Cancelled,
    /// A limit was reached.
    #[error(transparent)]
    Limit(#[from] Limit),
}

/// A run that ended early.
#[derive(Clone, Debug, thiserror::Error)]
#[error("stopped at generation {}: {reason}", last_good.generation())]
#[non_exhaustive]
pub struct Halted {
    /// Why it ended.
    pub reason: HaltReason,
    /// A generation that it did reach, exact in every cell.
    pub last_good: Box<Grid>,
}
