//! Icons, all from the Phosphor set, and buttons that have one beside their words.

use bevy_egui::egui::{Atoms, Button, Color32, FontFamily, FontId, Response, RichText, TextStyle, Ui};
pub use egui_phosphor::bold::*;

use super::size;

/// Inter has glyphs of its own where the icons are, so they are a family apart.
pub fn family() -> FontFamily {
    FontFamily::Name("icons".into())
}

/// What a button shows. An empty icon is none.
#[derive(Clone, Copy)]
pub struct Caption<'a> {
    pub icon: &'static str,
    pub label: &'a str,
}

impl<'a> From<&'a str> for Caption<'a> {
    fn from(label: &'a str) -> Self {
        Self { icon: "", label }
    }
}

impl Caption<'_> {
    /// In the button's own font and colour.
    pub fn atoms(self) -> Atoms<'static> {
        self.styled(RichText::new(self.label), Color32::PLACEHOLDER)
    }

    /// With these words, and the icon in this colour.
    pub fn styled(self, words: RichText, colour: Color32) -> Atoms<'static> {
        let mut atoms = Atoms::new(words);
        if !self.icon.is_empty() {
            atoms.push_left(RichText::new(self.icon).font(FontId::new(size::ICON, family())).color(colour));
        }
        atoms
    }
}

/// Adds a button that may have an icon. A screen reader is given only its words.
pub fn add(ui: &mut Ui, is_enabled: bool, button: Button) -> Response {
    let words = button.atoms().iter_texts().last().map(|words| words.text().to_owned());
    let response = ui.add_enabled(is_enabled, bare_if_disabled(ui, is_enabled, button).gap(size::GAP));
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(words.unwrap_or_default()));
    response
}

/// Whether this part of the interface has icons. It has none unless [`show_in`] says so.
pub fn are_shown(ui: &Ui) -> bool {
    ui.style().text_styles.contains_key(&TextStyle::Name("icons".into()))
}

/// Gives the actions in `ui` their icons, if there is room. The choice is kept in the style, which children inherit.
pub fn show_in(ui: &mut Ui, has_room: bool) {
    if has_room {
        ui.style_mut().text_styles.insert(TextStyle::Name("icons".into()), FontId::new(size::ICON, family()));
    }
}

/// `icon`, or none if `ui` has no icons.
pub fn if_shown(ui: &Ui, icon: &'static str) -> &'static str {
    if are_shown(ui) { icon } else { "" }
}

/// Takes the fill from a disabled button in a light theme. Bevy blends in linear light, so a faded fill would come
/// out darker than an enabled one.
pub fn bare_if_disabled<'a>(ui: &Ui, is_enabled: bool, button: Button<'a>) -> Button<'a> {
    let is_usable = is_enabled && ui.is_enabled();
    if is_usable || ui.visuals().dark_mode { button } else { button.fill(Color32::TRANSPARENT) }
}
