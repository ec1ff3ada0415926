//! The transitions of an isotropic rule, each of which is on or off.

use std::fmt;

use super::block_table::Table;
use super::hensel::{images, letters};
use super::neighbourhood::{Block, CENTRE, Neighbourhood};
use super::value::{Family, Rule};

/// A birth or a survival, with one arrangement of neighbours in all its orientations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transition {
    pub(crate) count: u32,
    /// There is none if there is only one arrangement of so many neighbours.
    pub(crate) letter: Option<char>,
    /// The cell and its neighbours, in one of the orientations.
    block: Block,
}

impl Transition {
    pub(crate) const fn is_birth(self) -> bool {
        self.block & CENTRE == 0
    }

    /// Whether the cell so far from the middle is alive.
    pub(crate) const fn has_cell(self, dx: i64, dy: i64) -> bool {
        self.block >> (4 - 3 * dy - dx) & 1 == 1
    }
}

impl fmt::Display for Transition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = self.letter.map(String::from).unwrap_or_default();
        write!(f, "{}{}{letter}", if self.is_birth() { 'B' } else { 'S' }, self.count)
    }
}

impl Rule {
    /// Every transition that it might have, births first, if it is isotropic with eight or six neighbours.
    pub(crate) fn transitions(&self) -> Option<Vec<Transition>> {
        let neighbourhood = self.neighbourhood;
        let is_spelt = matches!(self.family, Family::Usual | Family::HexagonalLetters);
        if !is_spelt
            || neighbourhood == Neighbourhood::VonNeumann
            || self.without_marks().isotropic_range().is_none()
        {
            return None;
        }
        let mut transitions = Vec::new();
        for centre in [0, CENTRE] {
            for count in 0..=neighbourhood.size() {
                let mut blocks: Vec<_> =
                    letters(count, neighbourhood).map(|(letter, block)| (Some(letter), block)).collect();
                if blocks.is_empty() {
                    let is_it =
                        |block: &Block| block & !neighbourhood.mask() == 0 && block.count_ones() == count;
                    blocks.extend((0..512).find(is_it).map(|block| (None, block)));
                }
                transitions.extend(blocks.into_iter().map(|(letter, block)| Transition {
                    count,
                    letter,
                    block: block | centre,
                }));
            }
        }
        Some(transitions)
    }

    pub(crate) const fn has(&self, transition: Transition) -> bool {
        self.table.get(transition.block)
    }

    /// The rule with this transition on or off, and its own states and marks.
    pub(crate) fn with_transition(&self, transition: Transition, is_on: bool) -> Result<Self, &'static str> {
        let neighbourhood = self.neighbourhood;
        let counted = neighbourhood.mask() | CENTRE;
        let blocks = images(transition.block, neighbourhood).map(|block| block & counted);
        let table =
            Table::from_fn(
                |block| if blocks.contains(&(block & counted)) { is_on } else { self.table.get(block) },
            );
        let base_states = if self.marks.is_some() { 2 } else { self.states };
        let base = Self::new(table, neighbourhood, base_states)?;
        let needs_letters =
            neighbourhood == Neighbourhood::Hexagonal && table.counts(neighbourhood).is_none();
        let family = if needs_letters { Family::HexagonalLetters } else { Family::Usual };
        Ok(Self { states: self.states, marks: self.marks, family, ..base })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn switching_one_transition_gives_the_rule_that_its_name_spells() {
        for (empty, suffix, count) in [("B/S", "", 102), ("B/SH", "H", 26)] {
            let empty: Rule = empty.parse().unwrap();
            let transitions = empty.transitions().unwrap();
            assert_eq!(transitions.len(), count);
            for transition in transitions {
                let text =
                    if transition.is_birth() { format!("{transition}/S") } else { format!("B/{transition}") };
                let rule = empty.with_transition(transition, true).unwrap();
                assert_eq!(rule, format!("{text}{suffix}").parse().unwrap(), "{text}");
                assert_eq!(rule.with_transition(transition, false), Ok(empty));
            }
        }
        assert!(
            ["B2/S013V", "WireWorld", "W110"].iter().all(|text| text
                .parse::<Rule>()
                .unwrap()
                .transitions()
                .is_none())
        );
    }
}
