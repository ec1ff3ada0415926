//! The solver on the board: Find a parent, Make it still and Find a pattern.

mod attempt;
mod choices;
mod command;
pub(super) mod marks;
pub(super) mod offer;
mod paint;
pub(super) mod panel;
mod state;
mod wording;

use bevy::prelude::*;

pub use self::choices::SolverTask;
pub use self::command::SolverCommand;
pub(super) use self::command::{cancel, handle};
pub(super) use self::offer::can_offer_a_parent;
pub use self::state::Solver;
use super::frame::Step;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Solver>();
    app.add_observer(offer::offer_a_parent).add_observer(state::paint_cells);
    app.add_systems(Update, state::follow_the_board.in_set(Step::Follow));
}
