//! What a rule with two states does to each 3x3 block.

use super::neighbourhood::{Block, CENTRE, Neighbourhood, WHOLE};

/// For each [`Block`], whether its centre is alive next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Table(pub(super) [u64; 8]);

impl Table {
    pub(super) fn from_fn(mut alive_next: impl FnMut(Block) -> bool) -> Self {
        let mut words = [0; 8];
        for block in (0..=WHOLE).filter(|&block| alive_next(block)) {
            words[usize::from(block / 64)] |= 1 << (block % 64);
        }
        Self(words)
    }

    pub(crate) const fn get(&self, block: Block) -> bool {
        self.0[block as usize / 64] >> (block % 64) & 1 == 1
    }

    /// The table as counts, if the number of live neighbours is all that matters.
    pub(crate) fn counts(&self, neighbourhood: Neighbourhood) -> Option<Counts> {
        let mut counts = Counts::default();
        for block in (0..=WHOLE).filter(|&block| self.get(block)) {
            let set = if block & CENTRE == 0 { &mut counts.birth } else { &mut counts.survival };
            *set |= 1 << neighbourhood.count(block);
        }
        (counts.table(neighbourhood) == *self).then_some(counts)
    }
}

/// The numbers of live neighbours that bring birth and survival: bit n stands for n neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub birth: u16,
    pub survival: u16,
}

impl Counts {
    pub(super) fn table(self, neighbourhood: Neighbourhood) -> Table {
        Table::from_fn(|block| {
            let set = if block & CENTRE == 0 { self.birth } else { self.survival };
            set >> neighbourhood.count(block) & 1 == 1
        })
    }
}
