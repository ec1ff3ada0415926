//! What the panels leave to the board.

use bevy::math::{DVec2, Rect, Vec2};
use bevy::prelude::Resource;
use bevy_egui::egui::{self, Context, Order, Popup};

use super::theme::focus::focused_control;

/// The room and the input that the panels did not claim in the last frame. Rectangles are in pixels.
#[derive(Resource, Clone, Debug, Default)]
pub struct Stage {
    /// The board's rectangle.
    pub area: Rect,
    /// The interface's scale.
    pub pixels_per_point: f64,
    /// Whatever floats over the board.
    covered: Vec<Rect>,
    /// Whether a menu or a dialog is open. A click beside it closes it and does nothing else.
    pub(super) has_menu: bool,
    /// Whether a control has the keyboard's focus.
    pub(super) has_focus: bool,
    /// Whether that control is a text field.
    pub(super) typing: bool,
}

/// The pixel under the pointer, unless a panel is in the way, or else that of the cell cursor.
#[derive(Resource, Clone, Copy, Default)]
pub(super) struct PointedPixel(pub Option<DVec2>);

impl Stage {
    pub(super) fn new(context: &Context, area: egui::Rect, has_dialog: bool) -> Self {
        let pixels_per_point = context.pixels_per_point();
        let pixel = |point: egui::Pos2| Vec2::new(point.x, point.y) * pixels_per_point;
        let pixels = |rect: egui::Rect| Rect::from_corners(pixel(rect.min), pixel(rect.max));
        let covered = context.memory(|memory| {
            let layers = memory.areas().visible_layer_ids().into_iter();
            let solid = layers.filter(|layer| matches!(layer.order, Order::Middle | Order::Foreground));
            solid.filter_map(|layer| memory.area_rect(layer.id)).map(pixels).collect()
        });
        Self {
            area: pixels(area),
            pixels_per_point: pixels_per_point.into(),
            covered,
            has_menu: Popup::is_any_open(context) || has_dialog,
            has_focus: focused_control(context).is_some(),
            typing: context.text_edit_focused(),
        }
    }

    /// Whether a click on this pixel is the board's.
    pub fn is_open_at(&self, pixel: DVec2) -> bool {
        let pixel = pixel.as_vec2();
        !self.has_menu && self.area.contains(pixel) && !self.covered.iter().any(|rect| rect.contains(pixel))
    }
}
