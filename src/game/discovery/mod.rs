//! Discover: a search of random soups, and the collection of all that has been met.

pub(super) mod arrivals;
mod collecting;
pub(super) mod collection_dialog;
mod command;
mod describe;
pub(super) mod find_marks;
pub(super) mod panel;
mod searching;
pub(super) mod shelf_panel;
mod showing;
mod soup_tab;
mod tiles;

use bevy::prelude::*;

pub use self::collecting::Collected;
pub(super) use self::collecting::restore;
pub use self::command::DiscoveryCommand;
pub(super) use self::command::{COLLECTION, handle};
pub use self::searching::Discovery;
use super::frame::Step;
use super::mode::Mode;
use super::storage::save_changes_of;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Discovery>().init_resource::<Collected>();
    app.init_resource::<collecting::DrawnCells>().init_resource::<soup_tab::SoupTabs>();
    save_changes_of::<Collected>(app);
    app.add_observer(collecting::note_drawn_cells);
    app.add_systems(Update, (searching::collect_findings, soup_tab::open_when_ready).in_set(Step::Collect));
    app.add_systems(Update, showing::run_soups.run_if(in_state(Mode::Discover)).in_set(Step::Follow));
    app.add_systems(OnExit(Mode::Discover), searching::pause_on_leaving);
    app.add_systems(Update, collecting::collect_from_board.in_set(Step::Follow));
}
