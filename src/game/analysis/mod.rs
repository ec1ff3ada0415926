//! What Petri can say about the board: Explain, Identify, the list of objects, and the graph.
//!
//! Each answer is tied to the version of the board that it was worked out for, so none outlives an edit.

mod command;
pub(super) mod details;
pub(super) mod explain;
mod graph;
mod identification;
pub(super) mod labels;
mod live_census;
mod object_list;
pub(super) mod periods;

use bevy::prelude::*;

pub use self::command::AnalysisCommand;
pub(super) use self::command::{cancel, handle};
pub use self::identification::Identification;
pub(super) use self::live_census::Counted;
pub use self::live_census::LiveCensus;
use super::frame::Step;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((identification::plugin, live_census::plugin));
    app.add_systems(
        Update,
        command::stop_where_settled.after(live_census::announce_settling).in_set(Step::Follow),
    );
}
