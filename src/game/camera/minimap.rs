//! A small map of a pattern that is far larger than the view.

use std::sync::Arc;

use bevy_egui::egui::{
    self, Align2, Id, Mesh, Pos2, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::command::ViewCommand;
use crate::game::document::Version;
use crate::game::panel::Context;
use crate::game::theme::size;
use crate::life::{Density, Lattice, Point, Rect};

/// It appears when the pattern is this many times as wide or as high as the view.
const LEAST_EXCESS: u64 = 4;
const SIDE: f32 = 132.0;
/// It is left out where it would take more than this share of the board's width or height.
const LARGEST_SHARE: f32 = 0.45;
/// The pattern is cut into fewer than two to this power blocks along a side.
const BLOCKS_EXPONENT: u32 = 7;
/// The least side of the view's frame on the map, and of a block.
const SMALLEST_FRAME: f32 = 5.0;
const SMALLEST_DOT: f32 = 1.5;

/// Where cells are on the map.
struct Projection {
    centre: Point,
    middle: Pos2,
    points_per_cell: f64,
    lattice: Lattice,
}

impl Projection {
    fn point_of(&self, cell: Point) -> Pos2 {
        let apart = |at: i64, centre: i64| (i128::from(at) - i128::from(centre)) as f64;
        let [x, y] = self.lattice.displacement([apart(cell.x, self.centre.x), apart(cell.y, self.centre.y)]);
        self.middle + vec2((x * self.points_per_cell) as f32, (y * self.points_per_cell) as f32)
    }

    fn cell_at(&self, point: Pos2) -> Point {
        let way = point - self.middle;
        let [dx, dy] =
            self.lattice.steps([way.x, way.y].map(|points| f64::from(points) / self.points_per_cell));
        self.centre.offset(dx as i64, dy as i64)
    }
}

/// Shows the map in the bottom right corner of `room`, if it is called for, and returns its frame.
pub fn show(ui: &Ui, room: egui::Rect, cx: &Context) -> Option<egui::Rect> {
    let bounds = cx.board.grid().bounds()?;
    let visible = cx.view.visible();
    let is_far_larger =
        bounds.width() / LEAST_EXCESS > visible.width() || bounds.height() / LEAST_EXCESS > visible.height();
    let has_room = room.size().min_elem() * LARGEST_SHARE > SIDE;
    if !cx.settings.minimap || !is_far_larger || !has_room || cx.view.is_moving_to_cells() {
        return None;
    }
    Some(cx.float(ui, "minimap", Align2::RIGHT_BOTTOM, room.right_bottom(), |ui| map(ui, cx, bounds)).rect)
}

fn map(ui: &mut Ui, cx: &Context, bounds: Rect) {
    // The arrow keys and Go to a cell do for the keyboard what it does.
    let (frame, response) = ui.allocate_exact_size(Vec2::splat(SIDE), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "Minimap"));
    let lattice = cx.view.lattice();
    let [_, [width, height]] = lattice.extent([bounds.width() as f64, bounds.height() as f64]);
    let points_per_cell = f64::from(SIDE - 2.0 * size::MARGIN_SMALL) / width.max(height);
    let projection = Projection { centre: bounds.centre(), middle: frame.center(), points_per_cell, lattice };
    let painter = ui.painter_at(frame);
    painter.rect_filled(frame, size::RADIUS, cx.palette.board);
    let scale = (bounds.longer_side().ilog2() + 1).saturating_sub(BLOCKS_EXPONENT);
    let dot = Vec2::splat(((f64::from(scale).exp2() * points_per_cell) as f32).max(SMALLEST_DOT));
    let mut mesh = Mesh::default();
    for corner in density(ui, cx, bounds, scale).occupied(scale) {
        mesh.add_colored_rect(
            egui::Rect::from_min_size(projection.point_of(corner), dot),
            cx.palette.alive.into(),
        );
    }
    painter.add(mesh);
    let screen = cx.view.area().size().as_dvec2() / cx.view.cell_size() * points_per_cell;
    let screen = vec2(screen.x as f32, screen.y as f32).max(Vec2::splat(SMALLEST_FRAME));
    let seen = egui::Rect::from_center_size(frame.clamp(projection.point_of(cx.view.centre())), screen);
    painter.rect_stroke(seen, 0, Stroke::new(size::LINE, cx.palette.warm), StrokeKind::Outside);
    if let Some(point) = response.interact_pointer_pos() {
        cx.send(ViewCommand::Look {
            at: bounds.nearest(projection.cell_at(point)),
            cell_size: cx.view.cell_size(),
        });
    }
    response.on_hover_text("Click or drag to look there. View > Minimap turns it off.");
}

/// It is worked out once for each version of the board.
fn density(ui: &Ui, cx: &Context, bounds: Rect, scale: u32) -> Arc<Density> {
    let id = Id::new("minimap density");
    let version = cx.board.version();
    let known =
        ui.data(|data| data.get_temp::<(Version, Arc<Density>)>(id)).filter(|(known, _)| *known == version);
    let density =
        known.map_or_else(|| Arc::new(cx.board.grid().density(bounds, scale)), |(_, density)| density);
    ui.data_mut(|data| data.insert_temp(id, (version, Arc::clone(&density))));
    density
}
