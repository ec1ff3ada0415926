//! A small picture of a pattern, and the list row that holds one.

use bevy_egui::egui::{
    Align2, Color32, FontId, Mesh, Rect, Response, Sense, Ui, WidgetInfo, WidgetType, text, vec2,
};

use super::Game;
use crate::life::Grid;

/// Paints `grid` as large as fits in `frame`, in whole pixels.
fn paint(ui: &Ui, game: &Game, frame: Rect, grid: &Grid) {
    ui.painter().rect_filled(frame, 7, game.palette.board);
    let Some(bounds) = grid.bounds() else { return };
    let per_point = ui.pixels_per_point();
    let (room, side) = ((frame.width() - 8.0) * per_point, bounds.width().max(bounds.height()) as f32);
    let scale = (side / room).log2().ceil().clamp(0.0, 62.0) as u32;
    let density = grid.density(bounds, scale);
    let blocks = vec2(density.columns as f32, (density.shades.len() / density.columns) as f32);
    let pixels = (room / blocks.max_elem()).floor().clamp(1.0, (7.0 * per_point).floor());
    let corner = (frame.center() * per_point - blocks * pixels / 2.0).round();
    let dot = vec2(1.0, 1.0) * if pixels >= 4.0 { pixels - 1.0 } else { pixels };
    let mut mesh = Mesh::default();
    for (index, &shade) in density.shades.iter().enumerate().filter(|&(_, &shade)| shade > 0) {
        let at = corner + vec2((index % density.columns) as f32, (index / density.columns) as f32) * pixels;
        let colour = game.palette.board.towards(game.palette.alive, 0.6 + 0.4 * f32::from(shade) / 255.0);
        mesh.add_colored_rect(Rect::from_min_size(at, dot) / per_point, colour.into());
    }
    ui.painter().add(mesh);
}

/// A row of a list that can be clicked: a picture, a name, and a quieter line under it.
pub(super) struct Row<'a> {
    pub grid: &'a Grid,
    pub name: &'a str,
    pub detail: &'a str,
    /// A figure at the right end.
    pub tally: &'a str,
    pub picture_size: f32,
    pub is_chosen: bool,
}

impl Row<'_> {
    pub fn show(&self, ui: &mut Ui, game: &Game) -> Response {
        let (frame, row) =
            ui.allocate_exact_size(vec2(ui.available_width(), self.picture_size + 6.0), Sense::click());
        row.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, self.name));
        if !ui.is_rect_visible(frame) {
            return row;
        }
        if self.is_chosen || row.hovered() || row.has_focus() {
            ui.painter().rect_filled(frame, 9, game.palette.button);
        }
        let picture =
            Rect::from_min_size(frame.min + vec2(3.0, 3.0), vec2(self.picture_size, self.picture_size));
        paint(ui, game, picture, self.grid);
        let (ink, quiet) = (Color32::from(game.palette.text), Color32::from(game.palette.quiet_text));
        let end = frame.right_center() - vec2(6.0, 0.0);
        let tally =
            ui.painter().text(end, Align2::RIGHT_CENTER, self.tally, FontId::proportional(13.0), quiet);
        let left = picture.right() + 10.0;
        let top = frame.center().y - if self.detail.is_empty() { 8.0 } else { 17.0 };
        for (line, size, colour, y) in [(self.name, 13.5, ink, top), (self.detail, 12.0, quiet, top + 19.0)] {
            let mut job = text::LayoutJob::simple_singleline(line.into(), FontId::proportional(size), colour);
            job.wrap = text::TextWrapping::truncate_at_width(tally.left() - left - 2.0);
            ui.painter().galley((left, y).into(), ui.painter().layout_job(job), colour);
        }
        row
    }
}
