//! Why an edit cannot be made.

use crate::analysis::AnalysisError;

/// Why an edit cannot be made. Nothing is changed then.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each has its message")]
pub enum BuildError {
    #[error("the pattern has no cells")]
    NoCells,
    #[error("the selection is over the limit of 8,192 by 8,192 cells")]
    TooLargeToTile,
    #[error("that space is not enclosed; close it, or select the part to fill")]
    NotEnclosed,
    #[error("that space is over the limit of 1,000,000 cells")]
    TooLargeToFlood,
    #[error("the pattern is over the limit of 1,000,000 cells in all its phases and orientations")]
    TooLargeToFind,
    #[error("the limit is 30,000,000 live cells, so select a part of the board")]
    TooLargeToSearch,
    #[error("that would place more than the limit of 30,000,000 cells")]
    TooLargeToReplace,
    #[error("no whole spaceship is selected")]
    NoSpaceships,
    #[error("a spaceship would have met something on the way")]
    Meeting,
    #[error("a spaceship would be off the board")]
    OffTheBoard,
    #[error("under this rule the background blinks, so the number must be even")]
    OddGenerations,
    #[error(transparent)]
    Analysis(#[from] AnalysisError),
}
