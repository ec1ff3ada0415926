//! The duel. While one is on show there is a [`Table`], and the board shows the game.

mod command;
mod lesson;
pub(super) mod marks;
pub(super) mod panel;
mod record;
pub(super) mod rules_panel;
mod table;

use bevy::prelude::*;

pub use self::command::DuelCommand;
pub(super) use self::command::{cancel, handle};
pub(super) use self::record::restore;
pub use self::record::{DuelRecord, Opponent};
pub use self::table::Table;
use super::frame::Step;
use super::mode::Mode;
use super::storage::save_changes_of;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<DuelRecord>();
    save_changes_of::<DuelRecord>(app);
    app.add_observer(table::take_input);
    app.add_systems(
        Update,
        (table::let_computer_move, table::borrow_arrows)
            .chain()
            .in_set(Step::Collect)
            .distributive_run_if(resource_exists::<Table>),
    );
    app.add_systems(OnExit(Mode::Duel), |mut commands: Commands| commands.remove_resource::<Table>());
}
