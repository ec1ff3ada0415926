//! A square for each state of the rule, to click on.

use bevy_egui::egui::{
    Align2, Color32, FontId, Id, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType,
};

use crate::game::shortening::short_name;
use crate::game::theme::size;
use crate::life::Rule;
use crate::picture::Palette;

const SIDE: f32 = size::CONTROL_HEIGHT_SMALL;
/// A square with the gap after it.
pub(super) const PITCH: f32 = SIDE + size::GAP_TINY;

/// A state's number and name.
pub(super) fn title(rule: &Rule, state: u8) -> String {
    match rule.state_name(state) {
        name if name.eq_ignore_ascii_case(&format!("state {state}")) => format!("State {state}"),
        name => format!("{state} · {}", short_name(&name)),
    }
}

/// The squares of one rule. Rows beyond `most_rows` are scrolled to.
pub(super) struct Swatches<'a> {
    /// What a screen reader says before each state.
    pub name: &'a str,
    pub rule: &'a Rule,
    pub chosen: u8,
    pub columns: u16,
    pub most_rows: f32,
}

impl Swatches<'_> {
    /// Returns the state that was clicked.
    pub fn show(&self, ui: &mut Ui, palette: &Palette) -> Option<u8> {
        let id = Id::new(("swatches", self.name));
        let chosen_before = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, 0), self.chosen));
        let is_new = chosen_before != self.chosen;
        let states: Vec<u8> = (0..self.rule.states()).map(|state| state as u8).collect();
        let height = self.most_rows * PITCH;
        let mut clicked = None;
        ScrollArea::vertical().id_salt(id).max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(size::GAP_TINY);
            for row in states.chunks(self.columns.into()) {
                ui.horizontal(|ui| {
                    for &state in row {
                        if self.square(ui, palette, state, is_new) {
                            clicked = Some(state);
                        }
                    }
                });
            }
        });
        clicked
    }

    fn square(&self, ui: &mut Ui, palette: &Palette, state: u8, scrolls_to_chosen: bool) -> bool {
        let square = ui.allocate_response(Vec2::splat(SIDE), Sense::click());
        let frame = square.rect;
        let is_chosen = state == self.chosen;
        let colour = palette.state_colour(self.rule, state);
        square.widget_info(|| {
            WidgetInfo::selected(WidgetType::Button, true, is_chosen, format!("{} {state}", self.name))
        });
        if is_chosen && scrolls_to_chosen {
            square.scroll_to_me(None);
        }
        let inner = frame.shrink(size::MARGIN_TINY);
        let outline = if state == 0 { Stroke::new(size::LINE_THIN, palette.outline) } else { Stroke::NONE };
        ui.painter().rect(inner, size::RADIUS_SMALL, colour, outline, StrokeKind::Inside);
        if is_chosen || square.hovered() || square.has_focus() {
            let ring =
                Stroke::new(size::LINE_THICK, if is_chosen { palette.text } else { palette.quiet_text });
            ui.painter().rect_stroke(frame, size::RADIUS, ring, StrokeKind::Inside);
        }
        let ink = if colour.is_light() { Color32::BLACK } else { Color32::WHITE };
        ui.painter().text(
            inner.center(),
            Align2::CENTER_CENTER,
            state,
            FontId::proportional(size::TEXT_CAPTION),
            ink,
        );
        let square = square.on_hover_ui(|ui| {
            ui.label(title(self.rule, state));
        });
        square.clicked()
    }
}
