//! What the solver says.

use std::fmt;
use std::time::Duration;

use super::question::{Goal, MOST_CELLS, MOST_GENERATIONS, Question};
use crate::life::{Grid, Limit, SymmetryGroup};
use crate::number_text::{counted, grouped};

/// How a search ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// These cells were run forwards, and do what was asked.
    Found {
        /// The first generation.
        cells: Grid,
        /// Whether it is proved that no answer has fewer.
        is_fewest: bool,
    },
    /// It is proved that there is no answer.
    None(Scope),
    /// Nothing was found, and nothing proved.
    Unknown(Stop),
}

/// Where there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// In the box or the margin.
    Room,
    /// On this board.
    Board,
    /// At any size.
    AnySize,
    /// Clear of the neighbours.
    Crowded,
}

/// Why a search ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// Its time ran out.
    Time,
    /// Its caller ended it.
    Asked,
    /// It needed more memory.
    Memory,
    /// It widened up to the limit on its size.
    Size,
}

/// How far a search has come.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    /// Since it began.
    pub time: Duration,
    /// The answer with the fewest cells so far.
    pub best: Option<Grid>,
    /// How far from the pattern it is looking, if it widens.
    pub margin: Option<u32>,
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.best, self.margin) {
            (Some(best), _) => {
                write!(f, "Found {}, and looking for fewer", counted(best.population(), "cell"))
            }
            (None, Some(margin)) => write!(f, "Looking within {margin} cells of the pattern"),
            (None, None) => write!(f, "Looking"),
        }
    }
}

impl Question {
    /// Whether no answer within `scope` shows that nothing at all comes before the pattern.
    pub fn is_garden_of_eden(&self, scope: Scope) -> bool {
        matches!(self.goal, Goal::Parent { generations: 1, .. })
            && scope == Scope::AnySize
            && self.symmetry == SymmetryGroup::default()
            && self.unlike.is_empty()
    }
}

/// Why a question is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolverError {
    /// The rule, by name, has more than two states.
    #[error("the solver needs a rule with two states, and {0} has more")]
    States(String),
    /// The rule, by name, counts over a range.
    #[error("the solver needs a rule with the nearest neighbours, and {0} counts over a range")]
    Range(String),
    /// There is nothing to start from.
    #[error("the pattern has no live cells")]
    Empty,
    /// There are no generations, or too many.
    #[error("the generations, or the period, must be from 1 to the limit of {MOST_GENERATIONS}")]
    Generations,
    /// There are too many unknown cells.
    #[error("the problem is over the limit of {} cells, counted over all its generations", grouped(MOST_CELLS.into()))]
    TooLarge,
    /// The period is odd under a rule that flashes.
    #[error("under {0} the background flashes, so nothing is still and every period is even")]
    OddPeriod(String),
    /// The move is faster than light.
    #[error("nothing moves by more than one cell in a generation")]
    TooFast,
    /// The box reaches over an edge.
    #[error("the box does not fit on the board")]
    BoxOffBoard,
    /// The pattern reaches out of the box.
    #[error("the pattern does not fit in the box")]
    PatternOutsideBox,
    /// Nothing that answers the question can have the symmetry.
    #[error("the symmetry {code} cannot be had, since {reason}")]
    Symmetry {
        /// Its name.
        code: &'static str,
        /// What lacks it.
        reason: &'static str,
    },
    /// The problem reaches one of the core's limits.
    #[error(transparent)]
    Limit(#[from] Limit),
    /// The solver is at fault.
    #[error("an answer failed when it was run forwards, which is a fault in Petri")]
    WrongAnswer,
}
