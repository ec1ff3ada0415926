//! The patterns that a player has kept: ordinary pattern files in one folder.

mod reading;
#[cfg(feature = "game")]
mod writing;

pub use self::reading::find;
#[cfg(feature = "game")]
pub use self::reading::{Kept, read_all};
#[cfg(feature = "game")]
pub use self::writing::{keep, remove};
