//! The system's clipboard.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiClipboard;

/// The text that was last copied. Without a window it is the only clipboard.
#[derive(Resource, Default)]
pub struct CopiedText(pub String);

/// The system's clipboard, or without a window one of the game's own.
#[derive(SystemParam)]
pub(super) struct Clipboard<'w> {
    system: Option<ResMut<'w, EguiClipboard>>,
    own: ResMut<'w, CopiedText>,
}

impl Clipboard<'_> {
    /// Empty if the clipboard holds no text.
    pub fn text(&mut self) -> String {
        let Some(system) = &mut self.system else { return self.own.0.clone() };
        match system.get_text() {
            Some(text) => text,
            // The system's clipboard works, and holds something else.
            None if arboard::Clipboard::new().is_ok() => String::new(),
            None => self.own.0.clone(),
        }
    }

    /// A way to get the clipboard's picture. It may be slow, so a job calls it.
    pub fn picture_getter(&self) -> fn() -> Option<arboard::ImageData<'static>> {
        if self.system.is_none() {
            return || None;
        }
        || arboard::Clipboard::new().ok()?.get_image().ok()
    }

    pub fn set_text(&mut self, text: String) {
        if let Some(system) = &mut self.system {
            system.set_text(&text);
        }
        self.own.0 = text;
    }
}
