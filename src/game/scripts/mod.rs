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
    app.add_observer(take_input);
}

/// The Stop button stops a script. Whatever else the player tries on its board is explained.
fn take_input(
    input: On<BoardInput>,
    board: Res<Board>,
    mut scripts: ResMut<Scripts>,
    mut notices: ResMut<Notices>,
) {
    let Some(run) = scripts.run.as_mut().filter(|_| board.is_lent()) else { return };
    if matches!(*input, BoardInput::Stop) {
        run.stop();
    } else if !run.is_listening {
        notices.tell(LENT);
    }
}
