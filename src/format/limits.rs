//! How much is read and written.

/// The most live cells that a flat format, which lists them one by one, may hold.
pub const MAX_FLAT_CELLS: u64 = 1 << 32;

/// The most bytes of input, once unpacked.
pub const MAX_INPUT_BYTES: u64 = 512 << 20;
