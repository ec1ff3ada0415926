//! The real window: opening it, sleeping, and quitting.

mod crash_log;
mod egui_host;
mod frame_size;
mod graphics;
mod identity;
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
use bevy::render::settings::{RenderCreation, RenderResources};
use bevy::state::app::StatesPlugin;
use bevy::winit::{DisplayHandleWrapper, WinitPlugin};
use bevy_egui::EguiPlugin;

use self::crash_log::CrashLog;
pub use self::missing::Missing;
use super::notices::Notices;
use super::{about, app, launching};
use crate::cli::{Launch, Listener};
use crate::user_folders::UserFolders;

/// Plays until the window is closed. Later launches reach the game through the `listener`.
///
/// # Errors
/// If there can be no window.
pub fn play(launch: &Launch, listener: Option<Listener>) -> Result<ExitCode, Missing> {
    missing::check_display()?;
    let mut app = App::new();
    app.add_plugins(app::plugin);
    // The graphics driver needs the display that this opens.
    let opened = missing::without_panicking(|| {
        app.add_plugins(WinitPlugin::default());
    });
    opened.map_err(Missing::WindowSystem)?;
    let folders = UserFolders::usual();
    if let Some(folders) = &folders {
        crash_log::begin(app.world_mut(), &folders.logs());
    }
    let graphics = graphics::open(app.world().resource::<DisplayHandleWrapper>()).ok_or(Missing::Driver)?;
    if let Some(log) = app.world().get_resource::<CrashLog>() {
        log.note(&format!("Graphics: {}", about::adapter(&graphics.2)));
    }
    if let Some(folders) = folders {
        app::restore(app.world_mut(), folders);
    } else {
        let mut notices = app.world_mut().resource_mut::<Notices>();
        notices.warn("There is no home folder, so nothing is kept for next time.");
    }
    add_engine(&mut app, graphics);
    app.add_plugins((
        EguiPlugin::default(),
        egui_host::plugin,
        frame_size::plugin,
        identity::plugin,
        quitting::plugin,
        screen_reader::plugin,
        sleep::plugin,
        title::plugin,
    ));
    app.world_mut().spawn((Camera2d, Msaa::Off));
    launching::open_at_launch(app.world_mut(), launch);
    if let Some(listener) = listener {
        launching::listen(app.world_mut(), listener);
    }
    Ok(quitting::exit_code(&app.run()))
}

fn add_engine(app: &mut App, graphics: RenderResources) {
    let window = frame_size::first_window(app.world().resource());
    let render = RenderPlugin {
        render_creation: RenderCreation::Manual(graphics),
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
            // The game has added these two, and handles signals itself.
            .disable::<StatesPlugin>()
            .disable::<WinitPlugin>()
            .disable::<TerminalCtrlCHandlerPlugin>()
            // It would show every click a frame late.
            .disable::<PipelinedRenderingPlugin>(),
    );
}
