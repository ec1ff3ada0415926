//! How the desktop knows the window: by its id and its icon. It comes to the front when a later launch asks for it.

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::WindowCreated;
use bevy::winit::WINIT_WINDOWS;
use winit::window::{Icon, UserAttentionType};

use crate::game::frame::Step;
use crate::game::launching::Requested;

/// The name of the desktop entry. Wayland finds the icon by it.
pub(super) const APPLICATION_ID: &str = "org.petrilife.Petri";

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, set_icon.run_if(on_message::<WindowCreated>).in_set(Step::Collect));
    app.add_systems(Update, come_to_front.run_if(on_message::<Requested>).in_set(Step::Follow));
}

fn icon() -> Option<Icon> {
    let picture =
        image::load_from_memory(include_bytes!("../../../assets/icon/petri.png")).ok()?.into_rgba8();
    let width = picture.width();
    let height = picture.height();
    Icon::from_rgba(picture.into_raw(), width, height).ok()
}

fn set_icon(_: NonSendMarker) {
    with_window(|window| {
        window.set_window_icon(icon());
        #[cfg(windows)]
        winit::platform::windows::WindowExtWindows::set_taskbar_icon(window, icon());
    });
}

fn come_to_front(_: NonSendMarker) {
    with_window(|window| {
        // A window that has just been minimised may not yet know that it has lost the focus.
        window.set_minimized(false);
        if window.has_focus() {
            return;
        }
        // Wayland lets no window take the focus, only ask for it.
        window.request_user_attention(Some(UserAttentionType::Informational));
        window.focus_window();
    });
}

fn with_window(act: impl Fn(&winit::window::Window)) {
    WINIT_WINDOWS.with_borrow(|windows| {
        for window in windows.windows.values() {
            act(window);
        }
    });
}
