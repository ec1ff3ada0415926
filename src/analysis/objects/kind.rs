//! The sorts of pattern.

use serde::Serialize;

use crate::life::Velocity;

/// The sorts of pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// It never changes.
    #[serde(rename = "still life")]
    StillLife,
    /// It comes back in the same place. On a torus, so does a glider.
    Oscillator,
    /// It comes back in another place.
    Spaceship,
    /// It stays in place, and sends out spaceships for ever.
    Gun,
    /// It becomes separate periodic objects.
    Settles,
    /// It leaves nothing.
    Dies,
    /// It did none of these in the generations that were looked at.
    Unknown,
    /// It moves for ever, and leaves objects that stay behind.
    Puffer,
    /// It moves for ever, and sends out only spaceships.
    Rake,
}

impl Kind {
    /// The kind of a pattern that comes back with this velocity.
    pub(in crate::analysis) fn of_periodic(velocity: Velocity) -> Self {
        if velocity.is_moving() {
            Self::Spaceship
        } else if velocity.period == 1 {
            Self::StillLife
        } else {
            Self::Oscillator
        }
    }
}
