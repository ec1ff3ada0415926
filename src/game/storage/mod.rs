//! How anything is kept from one launch to the next. Each feature stores its own state with these.

pub(super) mod access;
pub(super) mod record;
mod saver;
mod unsaved;

use bevy::prelude::{Deref, Resource};

pub use self::access::StoreWatch;
pub(super) use self::saver::{Occasion, Saver, Writing, add_saver, keep_record, save_changes_of};
pub use self::unsaved::Unsaved;
use crate::user_folders::UserFolders;

/// Where things are stored. Without this resource nothing is.
#[derive(Resource, Clone, Deref)]
pub(super) struct Folders(pub UserFolders);
