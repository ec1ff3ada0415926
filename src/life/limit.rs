//! The limits that keep any input from exhausting the machine.

/// The memory that an engine, or a pattern being read, may use unless told otherwise.
pub(crate) const DEFAULT_MEMORY_MIB: usize = 2048;

/// A limit that was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// A live cell would lie outside [`Rect::EVERYTHING`](super::Rect::EVERYTHING).
    #[error("a cell would lie beyond the coordinate limit of ±2^62")]
    Coordinates,
    /// The generation would not fit in 128 bits.
    #[error("the generation would reach the limit of 2^128")]
    Generation,
    /// The memory budget is spent.
    #[error("the pattern needs more than the memory limit of {mebibytes} MiB")]
    Memory {
        /// The budget.
        mebibytes: usize,
    },
}

impl Limit {
    /// Fails unless `bytes` are within a budget.
    pub(crate) const fn check_memory(bytes: usize, mebibytes: usize) -> Result<(), Self> {
        if bytes >> 20 < mebibytes { Ok(()) } else { Err(Self::Memory { mebibytes }) }
    }
}
