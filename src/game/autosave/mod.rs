//! Keeps the open tabs from one launch to the next, and the unsaved boards that were closed or cleared.

mod claim;
mod command;
mod earlier;
pub(super) mod earlier_dialog;
mod grid_file;
mod left_tabs;
mod old_labels;
mod session;
mod session_writer;
mod stored_board;
mod stored_edit;
mod unstored;
mod version_1;

use bevy::prelude::*;

pub(super) use self::command::handle;
pub use self::command::{AutosaveCommand, EarlierBoards};
pub use self::earlier::EarlierBoard;
pub(super) use self::session::restore;
pub(super) use self::unstored::{Drawing, Unstored};
use super::frame::Step;
use super::storage::add_saver;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<EarlierBoards>();
    add_saver::<session_writer::TabsToStore>(app);
    app.add_observer(command::keep_displaced_board);
    app.add_systems(Update, command::collect_reports.in_set(Step::Collect));
    app.add_systems(Last, session::save_tabs.in_set(Step::Save));
}
