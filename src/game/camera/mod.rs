//! Looking at the board: zooming, panning, and the lines between its cells.

mod command;
pub(super) mod go_to_dialog;
pub(super) mod grid_lines;
mod honeycomb;
pub(super) mod lost_cells;
pub(super) mod minimap;
pub(super) mod zoom_dialog;

use bevy::prelude::*;

pub use self::command::ViewCommand;
pub(super) use self::command::handle;
use super::document::{Board, View};
use super::frame::Step;
use super::settings::Settings;
use super::stage::Stage;
use super::wake::Wake;

/// The first frame after a sleep is long. Counting no more of it than this keeps a zoom smooth.
const LONGEST_FRAME_SECONDS: f64 = 1.0 / 25.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, move_view.in_set(Step::Follow));
}

pub(super) fn move_view(
    time: Res<Time>,
    stage: Res<Stage>,
    board: Res<Board>,
    settings: Res<Settings>,
    mut view: ResMut<View>,
    mut wake: ResMut<Wake>,
) {
    if stage.area.is_empty() {
        return;
    }
    let seconds =
        if settings.less_motion { f64::INFINITY } else { time.delta_secs_f64().min(LONGEST_FRAME_SECONDS) };
    let moved = view.after(seconds, board.grid(), &stage);
    if view.set_if_neq(moved) {
        wake.now();
    }
}
