//! The marks that go with the cells: grid lines, the board's edges and the cell under the pointer.

use bevy::math::DVec2;
use bevy_egui::egui::{
    Color32, CursorIcon, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, pos2, vec2,
};

use super::Game;
use crate::game::{Tool, View};
use crate::life::{self, Point};

/// Paints in cells' coordinates, clipped to the board's part of the window.
pub(super) struct CellPainter<'a> {
    pub painter: Painter,
    view: &'a View,
}

impl<'a> CellPainter<'a> {
    pub fn new(ui: &Ui, area: Rect, view: &'a View) -> Self {
        Self { painter: ui.painter().with_clip_rect(area), view }
    }

    /// A cell's top left corner. Those far off screen are pulled near it, to keep shapes small.
    fn corner(&self, cell: Point) -> Pos2 {
        let point = self.view.corner_of(cell).round() / f64::from(self.painter.pixels_per_point());
        let point = point.clamp(DVec2::splat(-1e6), DVec2::splat(1e6));
        self.painter.clip_rect().expand(40.0).clamp(pos2(point.x as f32, point.y as f32))
    }

    /// Where these cells are on screen.
    pub fn rect(&self, cells: life::Rect) -> Rect {
        Rect::from_min_max(self.corner(cells.min()), self.corner(cells.max().offset(1, 1)))
    }

    pub fn outline(&self, cells: life::Rect, width: f32, colour: impl Into<Color32>) {
        let mut rect = self.rect(cells);
        rect.max += vec2(1.0, 1.0) / self.painter.pixels_per_point();
        let radius = (self.view.cell_size() as f32 / self.painter.pixels_per_point() * 0.22).min(6.0);
        self.painter.rect_stroke(rect, radius, Stroke::new(width, colour), StrokeKind::Middle);
    }
}

pub(super) fn show(ui: &Ui, area: Rect, game: &Game) {
    let cells = CellPainter::new(ui, area, game.view);
    grid_lines(&cells, game);
    edges(&cells, game);
    let Some(cell) = game.pointed else { return };
    if game.tool == Tool::Pan {
        ui.ctx().set_cursor_icon(CursorIcon::Grab);
    } else if game.view.cell_size() >= 6.0 && game.board.grid().edges().area().contains(cell) {
        cells.outline(life::Rect::spanning(cell, cell), 1.0, game.palette.quiet_text);
    }
}

/// The lines are drawn over the cells, and so are also the gaps between them.
fn grid_lines(cells: &CellPainter, game: &Game) {
    let strength = ((game.view.cell_size() as f32 - 4.0) / 5.0).min(1.0);
    let shown = game.view.visible().intersection(game.board.grid().edges().area());
    let Some(shown) = shown.filter(|_| strength > 0.0) else { return };
    let (frame, pixel) = (cells.rect(shown), 1.0 / cells.painter.pixels_per_point());
    let colour = |at: i64| {
        let line =
            game.palette.grid_line.towards(game.palette.outline, if at % 10 == 0 { 0.35 } else { 0.0 });
        Color32::from(line).gamma_multiply(strength)
    };
    let mut mesh = Mesh::default();
    for x in shown.min().x..=shown.max().x {
        let left = cells.corner(Point::new(x, 0)).x;
        mesh.add_colored_rect(Rect::from_x_y_ranges(left..=left + pixel, frame.y_range()), colour(x));
    }
    for y in shown.min().y..=shown.max().y {
        let top = cells.corner(Point::new(0, y)).y;
        mesh.add_colored_rect(Rect::from_x_y_ranges(frame.x_range(), top..=top + pixel), colour(y));
    }
    cells.painter.add(mesh);
}

/// Shades what is off the board, and draws a dead edge as a solid line and a joined one as a dashed line.
fn edges(cells: &CellPainter, game: &Game) {
    let edges = game.board.grid().edges();
    let (board, screen) = (cells.rect(edges.area()), cells.painter.clip_rect());
    let outside = game.palette.board.towards(game.palette.button, 0.22);
    let off_board = [
        screen.with_max_y(board.top()),
        screen.with_min_y(board.bottom()),
        screen.with_max_x(board.left()),
        screen.with_min_x(board.right()),
    ];
    for strip in off_board.into_iter().filter(Rect::is_positive) {
        cells.painter.rect_filled(strip, 0, outside);
    }
    let line = board.expand(1.0);
    let sides = [
        (edges.height(), [line.left_top(), line.right_top()]),
        (edges.height(), [line.left_bottom(), line.right_bottom()]),
        (edges.width(), [line.left_top(), line.left_bottom()]),
        (edges.width(), [line.right_top(), line.right_bottom()]),
    ];
    for (_, side) in sides.into_iter().filter(|(size, _)| size.is_some()) {
        if edges.topology() == life::Topology::Box {
            cells.painter.line_segment(
                side,
                Stroke::new(2.0, game.palette.outline.towards(game.palette.quiet_text, 0.45)),
            );
        } else {
            cells.painter.extend(Shape::dashed_line(&side, Stroke::new(2.0, game.palette.cool), 7.0, 6.0));
        }
    }
}
