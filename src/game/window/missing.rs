//! Finds out why there can be no window, since Bevy would only panic.

use std::panic::{self, AssertUnwindSafe};

use crate::game::jobs::panic_text;

/// What a window needs and this system lacks.
#[derive(Debug, thiserror::Error)]
pub enum Missing {
    /// There is no desktop.
    #[error(
        "there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set. \
         Run Petri from a desktop, or over `ssh -X`. `petri watch` plays in a terminal."
    )]
    Display,
    /// There is no driver.
    #[error(
        "there is no usable graphics driver. On Linux install Vulkan or OpenGL, such as Debian's and Ubuntu's \
         `libvulkan1 mesa-vulkan-drivers` or Fedora's `vulkan-loader mesa-vulkan-drivers`, which also work \
         without a GPU; elsewhere update the graphics driver. `petri watch` plays in a terminal."
    )]
    Driver,
    /// The window system refused.
    #[error(
        "the display cannot be used. Check that DISPLAY or WAYLAND_DISPLAY names a running desktop, and on \
         X11 that `libxkbcommon-x11-0 libxcursor1 libxi6` are installed. `petri watch` plays in a terminal.\n\
         The window system said: {0}"
    )]
    WindowSystem(String),
}

impl Missing {
    /// Says it in a message box, for a player who sees no terminal.
    pub fn show(&self) {
        if !matches!(self, Self::Display) {
            let message = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Petri");
            message.set_description(format!("Petri cannot start: {self}")).show();
        }
    }
}

pub(super) fn check_display() -> Result<(), Missing> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let always_has_one = cfg!(any(windows, target_os = "macos"));
    let found = always_has_one || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set);
    if found { Ok(()) } else { Err(Missing::Display) }
}

/// Bevy and winit report a dead display or a missing library only by panicking.
pub(super) fn without_panicking(work: impl FnOnce()) -> Result<(), String> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    panic::set_hook(usual_hook);
    outcome.map_err(|cause| {
        // winit wraps the useful part in its own source position.
        let message = panic_text(&*cause).rsplit("error: ").next().unwrap_or_default();
        message.trim_end_matches([' ', '}', ')']).replace('(', ": ")
    })
}
