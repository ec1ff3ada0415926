//! Golly's scripts in the window: choosing and trusting one, following it as it runs, and its console.

mod choosing;
mod command;
mod console;
pub(super) mod console_panel;
mod following;
mod layers;
pub(super) mod list_dialog;
pub(super) mod question_dialog;
mod record;
mod running;
mod state;
pub(super) mod trust_dialog;

use bevy::prelude::*;

pub(super) use self::choosing::{
    ANSWER_FILE, ANSWER_FOLDER, ANSWER_NEW_FILE, GOLLY_FOLDER, RUN_SCRIPT, SCRIPT_LIST, known_scripts,
};
pub use self::command::ScriptCommand;
pub(super) use self::command::{cancel, handle};
pub use self::console::Console;
pub(super) use self::record::{ScriptRecord, restore};
pub use self::state::Scripts;
use super::document::{Board, BoardInput, LENT};
use super::frame::Step;
use super::notices::Notices;
use super::storage::save_changes_of;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Scripts>().init_resource::<Console>().init_resource::<ScriptRecord>();
    save_changes_of::<ScriptRecord>(app);
    app.add_systems(Update, (following::follow_script, choosing::list_own_scripts).in_set(Step::Collect));
    app.add_observer(explain_refusal);
}

fn explain_refusal(
    _: On<BoardInput>,
    board: Res<Board>,
    scripts: Res<Scripts>,
    mut notices: ResMut<Notices>,
) {
    if board.is_lent() && !scripts.is_listening() {
        notices.tell(LENT);
    }
}
