//! The real window: opening it, sleeping, and quitting.

mod egui_host;
mod frame_size;
mod missing;
mod quitting;
mod screen_reader;
mod sleep;
mod title;

use std::process::ExitCode;

use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::state::app::StatesPlugin;
use bevy_egui::EguiPlugin;

pub use self::missing::Missing;
use super::app;
use super::notices::Notices;
use crate::cli::Launch;
use crate::user_folders::UserFolders;

/// Plays until the window is closed.
///
/// # Errors
/// If there can be no window.
pub fn play(launch: &Launch) -> Result<ExitCode, Missing> {
    missing::check_display()?;
    missing::check_driver()?;
    let mut app = App::new();
    app.add_plugins(app::plugin);
    // Nothing is stored before the first frame, so a launch that fails leaves no trace.
    match UserFolders::usual() {
        Some(folders) => app::restore(app.world_mut(), folders),
        None => app
            .world_mut()
            .resource_mut::<Notices>()
            .warn("There is no home folder, so nothing is kept for next time."),
    }
    let window = frame_size::first_window(app.world().resource());
    missing::without_panicking(|| add_engine(&mut app, window)).map_err(Missing::WindowSystem)?;
    app.add_plugins((
        EguiPlugin::default(),
        egui_host::plugin,
        frame_size::plugin,
        quitting::plugin,
        screen_reader::plugin,
        sleep::plugin,
        title::plugin,
    ));
    app.world_mut().spawn((Camera2d, Msaa::Off));
    app::open_at_launch(app.world_mut(), launch);
    Ok(quitting::exit_code(&app.run()))
}

fn add_engine(app: &mut App, window: Window) {
    let render = RenderPlugin {
        render_creation: WgpuSettings { backends: Some(missing::BACKENDS), ..default() }.into(),
        // A game that sleeps would otherwise stop drawing before its shaders were ready.
        synchronous_pipeline_compilation: true,
        ..default()
    };
    app.add_plugins(
        DefaultPlugins
            // Closing the window is a command, since it may have to ask.
            .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
            // bevy_egui logs an error whenever the clipboard holds a picture and no text.
            .set(LogPlugin { level: Level::ERROR, filter: "bevy_egui=off".into(), ..default() })
            .set(render)
            // The game has added the one, and handles signals itself.
            .disable::<StatesPlugin>()
            .disable::<TerminalCtrlCHandlerPlugin>()
            // It would show every click a frame late.
            .disable::<PipelinedRenderingPlugin>(),
    );
}
