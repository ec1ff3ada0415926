//! The window's size: as it was last time, as far as the monitor has room.

use std::time::{Duration, Instant};

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowResizeConstraints, WindowResized};
use bevy::winit::WINIT_WINDOWS;

use super::identity::APPLICATION_ID;
use crate::game::frame::Step;
use crate::game::settings::{SMALLEST_WINDOW, Settings};
use crate::game::wake::Wake;

/// The room left for the title bar, the borders and the desktop's own bars, in points. Winit cannot tell it.
const DESKTOP_MARGIN: Vec2 = Vec2::new(16.0, 88.0);
/// No event says that the window has appeared, so it is checked this often.
const LOOK_AGAIN_AFTER: Duration = Duration::from_millis(30);

pub(super) fn plugin(app: &mut App) {
    let opening = (maximise_once_shown, fit_monitor_and_show).chain().run_if(not(resource_exists::<IsOpen>));
    app.add_systems(Update, (opening, note_size.run_if(resource_exists::<IsOpen>)).in_set(Step::Follow));
}

/// The window has its first size. Any change from now on is the player's.
#[derive(Resource)]
struct IsOpen;

/// The window is hidden at first, since its monitor is known only once it exists.
pub(super) fn first_window(settings: &Settings) -> Window {
    let [width, height] = settings.window_size;
    Window {
        title: "Petri".into(),
        name: Some(APPLICATION_ID.into()),
        resolution: (width, height).into(),
        visible: false,
        ..default()
    }
}

/// The size nearest to `wanted` that fits on a monitor of this size. All are in points.
fn fitted_to(monitor: Option<Vec2>, wanted: [u32; 2]) -> Vec2 {
    let room = match monitor {
        Some(size) if size.cmpgt(2.0 * DESKTOP_MARGIN).all() => size - DESKTOP_MARGIN,
        _ => Vec2::MAX,
    };
    UVec2::from(wanted).as_vec2().min(room).floor()
}

/// The size of the window's monitor in points, if it is known.
fn monitor_size(window: &winit::window::Window) -> Option<Vec2> {
    let monitor = window.current_monitor().or_else(|| window.available_monitors().next())?;
    let pixels = monitor.size();
    Some(UVec2::new(pixels.width, pixels.height).as_vec2() / window.scale_factor() as f32)
}

fn fit_monitor_and_show(
    entity: Single<Entity, With<PrimaryWindow>>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    settings: Res<Settings>,
    _: NonSendMarker,
) {
    if window.visible {
        return;
    }
    let found =
        WINIT_WINDOWS.with_borrow(|windows| windows.get_window(*entity).map(|window| monitor_size(window)));
    let Some(monitor) = found else { return };
    let size = fitted_to(monitor, settings.window_size);
    let least = fitted_to(monitor, SMALLEST_WINDOW);
    window.resize_constraints =
        WindowResizeConstraints { min_width: least.x, min_height: least.y, ..default() };
    window.resolution.set(size.x, size.y);
    window.visible = true;
}

/// X11 ignores a request to maximise a window that is not yet on the screen.
fn maximise_once_shown(
    entity: Single<Entity, With<PrimaryWindow>>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    settings: Res<Settings>,
    mut wake: ResMut<Wake>,
    mut commands: Commands,
    _: NonSendMarker,
) {
    let is_shown = WINIT_WINDOWS.with_borrow(|windows| windows.get_window(*entity)?.is_visible());
    wake.at(Instant::now() + LOOK_AGAIN_AFTER);
    if window.visible && is_shown != Some(false) {
        if settings.is_maximised {
            window.set_maximized(true);
        }
        commands.insert_resource(IsOpen);
    }
}

fn note_size(
    entity: Single<Entity, With<PrimaryWindow>>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut settings: ResMut<Settings>,
    mut resized: MessageReader<WindowResized>,
    _: NonSendMarker,
) {
    let size = window.size().round().as_uvec2().to_array();
    // A minimised window may have no size.
    if resized.read().count() == 0 || size.contains(&0) {
        return;
    }
    settings.is_maximised = WINIT_WINDOWS
        .with_borrow(|windows| windows.get_window(*entity).is_some_and(|window| window.is_maximized()));
    if !settings.is_maximised {
        settings.window_size = size;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_fits_a_small_monitor_at_any_scale() {
        for scale in [1.0, 1.25, 1.5, 2.0] {
            let monitor = Vec2::new(1366.0, 768.0) / scale;
            let size = fitted_to(Some(monitor), [1360, 850]);
            let least = fitted_to(Some(monitor), SMALLEST_WINDOW);
            assert!((size + DESKTOP_MARGIN).cmple(monitor).all() && least.cmple(size).all(), "{scale}");
        }
        assert_eq!(fitted_to(Some(Vec2::new(1920.0, 1080.0)), [1360, 850]), Vec2::new(1360.0, 850.0));
    }
}
