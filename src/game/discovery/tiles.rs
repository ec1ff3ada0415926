//! Objects of the collection as small pictures, to click on.

use std::cmp::Reverse;

use bevy_egui::egui::{Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType};

use super::describe;
use crate::analysis::known_objects;
use crate::game::theme::{size, thumbnail};
use crate::life::{Rect, Rule};
use crate::picture::Palette;
use crate::search::Shelf;

const SIDE: f32 = 40.0;
const COMMONEST: usize = 100;
const SILHOUETTE_TINT: f32 = 0.3;

/// Life's hundred commonest objects, or under another rule the commonest that have been met.
pub(super) fn commonest(shelf: &Shelf, rule: Rule) -> Vec<&str> {
    if rule == Rule::LIFE {
        return known_objects().iter().take(COMMONEST).map(|known| known.apgcode).collect();
    }
    let mut met: Vec<_> = shelf.objects.iter().collect();
    met.sort_by_key(|(_, entry)| Reverse(entry.count));
    met.into_iter().take(COMMONEST).map(|(apgcode, _)| apgcode.as_str()).collect()
}

pub(super) fn commonest_heading(shelf: &Shelf, rule: Rule) -> String {
    if rule != Rule::LIFE {
        return "The commonest that you have met".into();
    }
    let found =
        commonest(shelf, rule).into_iter().filter(|&apgcode| shelf.objects.contains_key(apgcode)).count();
    format!("The hundred commonest: {found} found")
}

/// Tiles of one shelf. An object that has not been met is a silhouette.
pub(super) struct ShelfTiles<'a> {
    pub shelf: &'a Shelf,
    pub rule: Rule,
    pub chosen: Option<&'a str>,
}

impl ShelfTiles<'_> {
    /// Returns the apgcode that was clicked.
    pub fn show<'b>(&self, ui: &mut Ui, palette: &Palette, apgcodes: &[&'b str]) -> Option<&'b str> {
        let mut clicked = None;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(size::GAP_SMALL);
            for &apgcode in apgcodes {
                if self.tile(ui, palette, apgcode) {
                    clicked = Some(apgcode);
                }
            }
        });
        clicked
    }

    fn tile(&self, ui: &mut Ui, palette: &Palette, apgcode: &str) -> bool {
        let tile = ui.allocate_response(Vec2::splat(SIDE), Sense::click());
        let frame = tile.rect;
        let name = describe::title(apgcode, self.rule);
        tile.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &name));
        if ui.is_rect_visible(frame) {
            let is_met = self.shelf.objects.contains_key(apgcode);
            let colour = if is_met {
                palette.alive
            } else {
                palette.board.towards(palette.quiet_text, SILHOUETTE_TINT)
            };
            let cells = describe::picture(apgcode, self.rule);
            let area = cells.bounds().unwrap_or(Rect::at((0, 0), 1, 1));
            thumbnail::paint_layers(ui, palette, frame, area, &[(&cells, colour)]);
        }
        if self.chosen == Some(apgcode) || tile.hovered() {
            ui.painter().rect_stroke(
                frame,
                size::RADIUS,
                Stroke::new(size::LINE, palette.cool),
                StrokeKind::Inside,
            );
        }
        tile.on_hover_text(name).clicked()
    }
}
