//! Makes time pass: by `tick` on a fixed timestep, or on another thread when that would hold up a frame.

mod background;
mod budget;
mod command;
mod fixed_step;
pub(super) mod memory;
mod real_speed;
mod route;
mod tick;
pub(super) mod timeline;
pub(super) mod transport;

use bevy::prelude::*;

pub use self::command::RunCommand;
pub(super) use self::command::{BackAtFirst, cancel, end_run_at, handle};
use super::frame::Step;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(60.0));
    app.init_resource::<background::Background>();
    app.init_resource::<budget::FrameBudget>();
    app.init_resource::<real_speed::RealSpeed>();
    app.init_resource::<tick::DueTicks>();
    app.add_systems(
        FixedUpdate,
        (budget::share_out_generations, tick::tick_board, budget::end_on_arrival).chain(),
    );
    app.add_systems(
        Update,
        (
            background::follow_memory_limit,
            background::collect_generations,
            budget::end_on_arrival,
            real_speed::measure,
            budget::end_frame,
        )
            .chain()
            .in_set(Step::Collect),
    );
}
