//! Browsing a folder of patterns in the library's panel.

mod command;
mod listing;
mod opening;
pub(super) mod panel;
mod pictures;
mod state;

use bevy::prelude::*;

pub(super) use self::command::handle;
pub use self::command::{BROWSE, BrowseCommand};
pub use self::state::Browser;
use super::frame::Step;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Browser>().init_resource::<opening::BrowsingTab>();
    app.add_systems(
        Update,
        (state::collect_listing, state::collect_pictures, opening::collect).in_set(Step::Collect),
    );
}
