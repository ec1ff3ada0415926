//! Ends the game on a signal or a graphics error. Each `Saver` writes what is waiting when it is dropped.

use std::process::{self, ExitCode};
use std::time::Duration;

use bevy::prelude::*;
use bevy::render::error_handler::{ErrorType, RenderError, RenderErrorHandler, RenderErrorPolicy};
use bevy::window::OnMonitor;

use super::crash_log::CrashLog;
use crate::game::frame::Step;
use crate::game::jobs::Jobs;
use crate::signals::StopSignals;

/// How the game ends when it should be started again.
const RESTART: AppExit = AppExit::from_code(75);
/// A device that is lost sooner than this after the launch would be lost again.
const SHORTEST_RUN_BEFORE_RESTART: Duration = Duration::from_secs(10);

pub(super) fn plugin(app: &mut App) {
    // Logging out, closing the terminal and Ctrl+C all end the game, and wait for no answer.
    let jobs = app.world().resource::<Jobs>().clone();
    match StopSignals::listen(move || jobs.wake_game()) {
        Ok(signals) => {
            let quit = |mut exit: MessageWriter<AppExit>| {
                exit.write(AppExit::Success);
            };
            app.add_systems(Update, quit.in_set(Step::Follow).run_if(move || signals.has_arrived()));
        }
        Err(error) => error!("Cannot catch signals, so logging out may lose the last edit: {error}."),
    }
    app.insert_resource(RenderErrorHandler(restart_on_lost_device));
    // Bevy despawns a window with its monitor, so unplugging one would quit: bevyengine/bevy issue 24867.
    app.add_observer(|added: On<Add, OnMonitor>, mut commands: Commands| {
        commands.entity(added.entity).try_remove::<OnMonitor>();
    });
}

/// Bevy could take a new device, but `bevy_egui` would go on using the old one. So the game stores its tabs and
/// starts again.
fn restart_on_lost_device(error: &RenderError, world: &mut World, _: &mut World) -> RenderErrorPolicy {
    let has_run_a_while = world.resource::<Time<Real>>().startup().elapsed() >= SHORTEST_RUN_BEFORE_RESTART;
    let is_lost = matches!(error.ty, ErrorType::DeviceLost);
    if let Some(log) = world.get_resource::<CrashLog>() {
        log.add_fault(&format!("Graphics error, {:?}: {}", error.ty, error.description));
    }
    world.write_message(if is_lost && has_run_a_while { RESTART } else { AppExit::error() });
    RenderErrorPolicy::StopRendering
}

/// Call this when the app is gone, since a new game cannot take the tabs while this one holds them.
pub(super) fn exit_code(exit: &AppExit) -> ExitCode {
    if exit.is_success() {
        return ExitCode::SUCCESS;
    }
    if *exit == RESTART && start_again().is_ok() {
        return ExitCode::SUCCESS;
    }
    ExitCode::FAILURE
}

fn start_again() -> std::io::Result<process::Child> {
    process::Command::new(std::env::current_exe()?).spawn()
}
