//! How a board ends, and the sentence that says so.

use crate::analysis::{Tally, listed};
use crate::number_text;

/// What has come of a board by some generation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// No cell is left.
    Dies,
    /// It is only these objects, the commonest first, as a census would count them.
    Settles(Vec<Tally>),
    /// It comes back after so many generations, and cannot be told apart into objects.
    Repeats(u128),
    /// None of those is known to be so.
    StillChanging,
    /// It is too large to follow any further.
    TooLarge,
}

impl Ending {
    /// One line, such as `Settles at 173: 6 blocks, 5 blinkers, 2 ponds`.
    pub fn sentence(&self, generation: u128) -> String {
        let at = number_text::readable(generation);
        match self {
            Self::Dies => format!("Dies at {at}"),
            Self::Settles(objects) => format!("Settles at {at}: {}", listed(objects)),
            Self::Repeats(period) => {
                format!("Repeats from {at}, every {}", number_text::counted(*period, "generation"))
            }
            Self::StillChanging => format!("Still changing at {at}"),
            Self::TooLarge => format!("Too large to foresee beyond {at}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_settled_board_is_given_with_its_generation_and_objects() {
        let blocks = Tally { apgcode: None, name: Some("Block".into()), count: 6 };
        assert_eq!(Ending::Settles(vec![blocks]).sentence(1730), "Settles at 1,730: 6 blocks");
    }
}
