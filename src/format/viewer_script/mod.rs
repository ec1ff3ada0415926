//! The commands for Chris Rowett's LifeViewer that a pattern's comments may hold, between `[[` and `]]`.

mod coordinates;
#[cfg(feature = "game")]
mod labels;
mod pastes;
#[cfg(feature = "game")]
mod post;
#[cfg(feature = "game")]
mod presentation;
#[cfg(feature = "game")]
mod quoting;
#[cfg(feature = "game")]
mod shapes;
#[cfg(feature = "game")]
mod step;
#[cfg(feature = "game")]
mod unfollowed;
mod words;

pub(super) use self::pastes::{Paste, PasteLogic, PastePosition};
#[cfg(feature = "game")]
pub(crate) use self::{
    labels::Label,
    post::to_post,
    presentation::Presentation,
    shapes::{Outline, ScriptShape},
};
