//! A cell and the eight around it, and which of those count as its neighbours.

/// A 3x3 block of cells as nine bits in reading order: north-west is the highest, south-east the lowest.
pub(crate) type Block = u16;

/// The bit of a [`Block`] that holds the cell itself.
pub(crate) const CENTRE: Block = 0b000_010_000;

/// Every cell of a [`Block`].
pub(super) const WHOLE: Block = 0b111_111_111;

/// The cells that count as neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Neighbourhood {
    /// All eight.
    Moore,
    /// Six: all but north-east and south-west.
    Hexagonal,
    /// The four that share a side.
    VonNeumann,
}

impl Neighbourhood {
    /// The (dx, dy) of each neighbour, in reading order.
    pub fn offsets(self) -> impl Iterator<Item = (i64, i64)> {
        (0..9)
            .filter(move |place| self.mask() >> (8 - place) & 1 == 1)
            .map(|place| (place % 3 - 1, place / 3 - 1))
    }

    pub(crate) const fn mask(self) -> Block {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }

    pub(crate) const fn size(self) -> u32 {
        self.mask().count_ones()
    }

    pub(crate) const fn count(self, block: Block) -> u32 {
        (block & self.mask()).count_ones()
    }
}
