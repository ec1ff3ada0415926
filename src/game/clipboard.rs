//! The system's clipboard.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiClipboard;

/// The system's clipboard, or without a window one of the game's own.
#[derive(SystemParam)]
pub(super) struct Clipboard<'w, 's> {
    system: Option<ResMut<'w, EguiClipboard>>,
    own: Local<'s, String>,
}

impl Clipboard<'_, '_> {
    pub fn text(&mut self) -> String {
        self.system.as_mut().and_then(|system| system.get_text()).unwrap_or_else(|| self.own.clone())
    }

    pub fn set_text(&mut self, text: String) {
        if let Some(system) = &mut self.system {
            system.set_text(&text);
        }
        *self.own = text;
    }
}
