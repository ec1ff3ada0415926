//! Opening and saving pattern files, all of it off the frame.

pub(super) mod chooser;
mod command;
mod opening;
mod picture;
pub(super) mod picture_dialog;
mod recent;
pub(super) mod recent_menu;
mod saving;

use bevy::prelude::*;

pub use self::command::FileCommand;
pub(super) use self::command::{OPEN, SAVE, handle, wait};
pub(super) use self::opening::{Destination, Opening, Pasted, cancel, open};
use super::frame::Step;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<opening::Opening>();
    app.init_resource::<opening::Choice>();
    app.init_resource::<picture::PictureChoice>();
    app.init_resource::<recent::GoneFiles>();
    app.init_resource::<saving::Saving>();
    app.add_systems(
        Update,
        (saving::collect_saved, opening::collect_opened, picture::collect_preview, recent::collect_gone)
            .chain()
            .in_set(Step::Collect),
    );
    app.add_systems(Update, saving::check_files_on_focus.in_set(Step::Follow));
}
