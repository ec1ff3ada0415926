//! The range of isotropic rules under which some cells do what they do under a given one.

use super::behaviour::{Basis, live_block};
use super::block_table::Table;
use super::hensel::images;
use super::neighbourhood::{Block, CENTRE, Neighbourhood, WHOLE};
use super::value::{Family, Rule};

/// The isotropic rules that agree with one rule on every block that has been required.
pub(crate) struct IsotropicRange {
    rule: Rule,
    is_required: [bool; 512],
}

impl Rule {
    /// Every isotropic rule with its states and neighbourhood that treats empty space as it does. `None` unless it is
    /// one of them.
    pub(crate) fn isotropic_range(&self) -> Option<IsotropicRange> {
        let is_as_its_images = |block| {
            images(block, self.neighbourhood)
                .iter()
                .all(|&image| self.table.get(image) == self.table.get(block))
        };
        if !matches!(self.basis(), Basis::LiveNeighbours) || !(0..=WHOLE).all(is_as_its_images) {
            return None;
        }
        let mut range = IsotropicRange { rule: *self, is_required: [false; 512] };
        range.require_block(0);
        if self.table.get(0) {
            range.require_block(WHOLE);
        }
        Some(range)
    }
}

impl IsotropicRange {
    /// Keeps only the rules that give the centre of these nine cells, as shown at `generation`, the same next state.
    pub fn require(&mut self, cells: [u8; 9], generation: u128) {
        if !self.rule.is_dying(cells[4]) {
            let inversion = if self.rule.is_inverted_at(generation) { WHOLE } else { 0 };
            self.require_block(live_block(cells) ^ inversion);
        }
    }

    /// The rule with the fewest births and survivals, and the one with the most.
    pub fn ends(&self) -> [Rule; 2] {
        let is_hexagonal = self.rule.neighbourhood == Neighbourhood::Hexagonal;
        let family = if is_hexagonal { Family::HexagonalLetters } else { Family::Usual };
        [false, true].map(|otherwise| {
            let table = Table::from_fn(|block| {
                if self.is_required[self.index(block)] { self.rule.table.get(block) } else { otherwise }
            });
            Rule { table, family, ..self.rule }
        })
    }

    fn require_block(&mut self, block: Block) {
        if self.is_required[self.index(block)] {
            return;
        }
        for image in images(block, self.rule.neighbourhood) {
            self.is_required[self.index(image)] = true;
        }
    }

    /// The block without the cells that are no neighbours.
    fn index(&self, block: Block) -> usize {
        (block & (self.rule.neighbourhood.mask() | CENTRE)).into()
    }
}
