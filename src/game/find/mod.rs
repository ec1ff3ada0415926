//! Find a pattern everywhere, step through its matches, and replace them.

mod command;
pub(super) mod marks;
pub(super) mod panel;
mod state;

use bevy::prelude::*;

pub use self::command::{FindCommand, PatternSource};
pub(super) use self::command::{cancel, handle};
pub use self::state::Find;
use super::frame::Step;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Find>();
    app.add_observer(state::search_all_of_another_board);
    app.add_systems(
        Update,
        (state::give_way, state::search, state::collect_replaced).chain().in_set(Step::Follow),
    );
}
