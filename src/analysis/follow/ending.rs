//! How a pattern ends, and the sentence that says so.

use super::sources::Growth;
use crate::analysis::object_words::listed;
use crate::analysis::objects::{Object, Survey};
use crate::number_text;

/// What has come of a pattern. Each of the first four is proved, and holds for ever.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// No cell is left.
    Dies,
    /// It is only these periodic objects, which never affect each other.
    Settles(Survey),
    /// It comes back, and cannot be told apart into objects.
    Repeats(Cycle),
    /// Guns, puffers or rakes add to it in the same way in each period.
    Grows(Growth),
    /// None of those is proved by the last generation.
    StillChanging,
    /// It is too large to follow any further.
    TooLarge,
}

/// How a pattern that cannot be told apart into objects comes back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cycle {
    pub(super) period: u64,
    /// The spaceships that fly away from the rest, and so do not come back with it.
    pub(super) ships: Vec<Object>,
}

impl Cycle {
    /// The fewest generations after which it is back, but for any spaceships that fly away.
    pub fn period(&self) -> u64 {
        self.period
    }
}

impl Ending {
    /// Whether it dies, settles or repeats.
    pub fn is_periodic(&self) -> bool {
        matches!(self, Self::Dies | Self::Settles(_) | Self::Repeats(_))
    }

    /// One line, such as `Settles at 173: 6 blocks, 5 blinkers, 2 ponds`.
    pub fn sentence(&self, generation: u128) -> String {
        let at = number_text::readable(generation);
        match self {
            Self::Dies => format!("Dies at {at}"),
            Self::Settles(survey) => format!("Settles at {at}: {}", listed(&survey.tallies())),
            Self::Repeats(cycle) => {
                format!(
                    "Repeats from {at}, every {}",
                    number_text::counted(cycle.period.into(), "generation")
                )
            }
            Self::Grows(_) => format!("Grows for ever, as proved at {at}"),
            Self::StillChanging => format!("Still changing at {at}"),
            Self::TooLarge => format!("Too large to foresee beyond {at}"),
        }
    }
}
