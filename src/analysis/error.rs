//! Why there is no answer.

use crate::life::Limit;

/// Why there is no answer, or no [apgcode](super::Identity::why_no_apgcode).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AnalysisError {
    /// There is no apgcode, since the rule is a table with more than two states.
    #[error("there are no agreed apgcodes under a rule table with more than two states")]
    TooManyStates,
    /// There is no apgcode, since the pattern has History or Super cells in state 6.
    #[error("there are no agreed apgcodes for the walls and marks of a History or Super rule")]
    Walls,
    /// There is no apgcode, since the pattern has Investigator cells above state 1.
    #[error("there are no agreed apgcodes for the fixed cells of an Investigator rule")]
    Investigator,
    /// There is no apgcode, since the rule is Larger than Life on triangles, or gives its states weights.
    #[error("there are no agreed apgcodes under Larger than Life on triangles or with weighted states")]
    LongRange,
    /// There are too many cells.
    #[error("the pattern is too large to analyse: the limit is 4,194,304 cells")]
    TooLarge,
    /// The engine reached a limit.
    #[error(transparent)]
    Limit(#[from] Limit),
    /// It was cancelled, or ran out of time.
    #[error("the analysis was cut short")]
    Interrupted,
}

pub(crate) type Outcome<T> = Result<T, AnalysisError>;
