//! What a player builds, and why a level may refuse it.

use std::collections::BTreeSet;

use crate::life::Point;

/// The cells that a player has placed.
pub type Answer = BTreeSet<Point>;

/// Why an answer is not allowed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// A cell lies where none may be placed.
    #[error("cells can go only on the tinted squares")]
    OutsideArea,
    /// There are too many cells or stamps.
    #[error("the budget is {0}: remove one first")]
    OverBudget(String),
    /// Some cells are not part of a stamp.
    #[error("this level is built only of whole stamps: {0}")]
    NotStamps(String),
    /// One of the level's own cells is gone.
    #[error("the level's own cells cannot be changed")]
    FixedCell,
    /// The rule or the board is not the level's.
    #[error("a level's rule and board cannot be changed")]
    OtherWorld,
    /// The board is past its first generation.
    #[error("cells can be changed only at generation 0: press Retry")]
    AlreadyRunning,
}
