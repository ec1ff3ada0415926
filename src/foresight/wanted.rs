//! What a search for a fit can ask for, and why it may be refused.

use crate::life::{Grid, Velocity};

/// One of eight directions, as the signs of a movement to the right and down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heading(pub i64, pub i64);

impl Heading {
    pub(super) fn of(velocity: Velocity) -> Self {
        Self(velocity.dx.signum(), velocity.dy.signum())
    }
}

/// What a placement must lead to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wanted {
    /// No cell is left.
    Vanishes,
    /// All that stands still survives, nothing is added, and a spaceship or a gun's whole stream is gone.
    Eats,
    /// All that stands still survives, nothing is added, and a spaceship or a gun's whole stream flies another way.
    Turns,
    /// The placed object changes what becomes of the board, and is whole again when that has settled.
    Catalyses,
    /// There is a new object like this one, in any phase and orientation.
    Leaves(Grid),
    /// A new spaceship flies this way.
    Sends(Heading),
    /// It settles as late as possible.
    LastsLongest,
}

/// Why a search cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FitError {
    /// The pattern is too large.
    #[error("the pattern is over the limit of 2,000 cells")]
    LargePattern,
    /// The board is too large.
    #[error("the board is too large to foresee")]
    LargeBoard,
    /// The area is too small.
    #[error("the pattern does not fit in that area")]
    SmallArea,
    /// The area is too large.
    #[error("that area is over the limit of 100 million placements")]
    LargeArea,
    /// What [`Wanted::Leaves`] asks for is not one periodic object under the board's rule.
    #[error("under this rule, what is to be left is not one object that lasts")]
    NoObject,
    /// The pattern for [`Wanted::Catalyses`] is not made of still lifes and oscillators.
    #[error("a catalyst must be a still life or an oscillator under this rule")]
    NoCatalyst,
}
