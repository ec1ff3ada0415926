//! The commands for Chris Rowett's LifeViewer that a pattern's comments may hold, between `[[` and `]]`.

mod coordinates;
#[cfg(feature = "game")]
mod labels;
mod pastes;
#[cfg(feature = "game")]
mod quoting;
#[cfg(feature = "game")]
mod step;
mod words;

#[cfg(feature = "game")]
pub(crate) use self::labels::Label;
pub(super) use self::pastes::{Paste, PasteLogic, PastePosition};
