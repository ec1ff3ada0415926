//! The lines between the cells, and the board's edges.

use bevy_egui::egui::{Color32, Mesh, Pos2, Rect, Shape, Stroke};

use super::honeycomb;
use crate::game::panel::{CellPainter, Side};
use crate::game::theme::size;
use crate::game::theme::style::translucent;
use crate::life::Grid;
use crate::life::{self, Point};
use crate::picture::Palette;

/// Grid lines fade in between these numbers of pixels to a cell.
const GRID_FADE_START: f32 = 4.0;
const GRID_FADE_END: f32 = 9.0;
const CELLS_TO_A_MAJOR_LINE: i64 = 10;
const MAJOR_LINE_TINT: f32 = 0.35;
/// The lines grow stronger as cells grow from this many pixels to twice as many, since they are then far apart.
const LARGE_CELL: f32 = 28.0;
const LARGE_CELL_TINT: f32 = 0.65;
const OFF_BOARD_TINT: f32 = 0.22;
const DEAD_EDGE_TINT: f32 = 0.45;
const DASH_LENGTH: f32 = 7.0;
const DASH_GAP: f32 = 6.0;

pub fn show(cells: &CellPainter, grid: &Grid, palette: &Palette) {
    grid_lines(cells, grid, palette);
    edges(cells, grid, palette);
}

/// The lines are drawn over the cells, so they also serve as the gaps between cells.
fn grid_lines(cells: &CellPainter, grid: &Grid, palette: &Palette) {
    let strength =
        ((cells.view.cell_size() as f32 - GRID_FADE_START) / (GRID_FADE_END - GRID_FADE_START)).min(1.0);
    if strength <= 0.0 {
        return;
    }
    let Some(shown) = cells.view.visible().intersection(grid.edges().area()) else { return };
    let frame = cells.rect(shown);
    let pixel = 1.0 / cells.painter.pixels_per_point();
    let large = (cells.view.cell_size() as f32 / LARGE_CELL - 1.0).clamp(0.0, 1.0);
    let colour = |at: i64| {
        let tint = if at % CELLS_TO_A_MAJOR_LINE == 0 { MAJOR_LINE_TINT } else { 0.0 };
        let tinted = palette.grid_line.towards(palette.outline, tint + large * LARGE_CELL_TINT);
        translucent(tinted, strength)
    };
    if let Some(hexagons) = cells.hexagons() {
        let minor_colour = translucent(palette.grid_line, strength);
        cells.painter.add(honeycomb::lines(cells.painter.ctx(), hexagons, shown, minor_colour));
        let min = shown.min();
        let max = shown.max();
        // While the lines fade in, the major ones would be thousands of segments that can hardly be seen.
        let is_major = |at: &i64| at % CELLS_TO_A_MAJOR_LINE == 0 && strength >= 1.0;
        let columns = (min.x..=max.x).filter(is_major).map(|x| (Point::new(x, min.y), Side::Left));
        let rows = (min.y..=max.y).filter(is_major).map(|y| (Point::new(min.x, y), Side::Top));
        for (first, side) in columns.chain(rows) {
            let points = hexagons.side(life::Rect::spanning(first, max), side);
            cells.painter.line(points, Stroke::new(pixel, colour(0)));
        }
        return;
    }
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
fn edges(cells: &CellPainter, grid: &Grid, palette: &Palette) {
    let edges = grid.edges();
    shade_outside(cells, edges.area(), palette.board.towards(palette.button, OFF_BOARD_TINT).into());
    let line = cells.rect(edges.area()).expand(size::LINE_THICK / 2.0);
    let sides = [
        (edges.height(), Side::Top, [line.left_top(), line.right_top()]),
        (edges.height(), Side::Bottom, [line.left_bottom(), line.right_bottom()]),
        (edges.width(), Side::Left, [line.left_top(), line.left_bottom()]),
        (edges.width(), Side::Right, [line.right_top(), line.right_bottom()]),
    ];
    let dead = Stroke::new(size::LINE_THICK, palette.outline.towards(palette.quiet_text, DEAD_EDGE_TINT));
    for (extent, side, straight) in sides {
        // An endless direction has no edge.
        if extent.is_none() {
            continue;
        }
        let points: Vec<Pos2> =
            cells.hexagons().map_or(straight.into(), |hexagons| hexagons.side(edges.area(), side));
        if edges.topology() != life::Topology::Box {
            let joined = Stroke::new(size::LINE_THICK, palette.cool);
            cells.painter.extend(Shape::dashed_line(&points, joined, DASH_LENGTH, DASH_GAP));
        } else if let [from, to] = points[..] {
            cells.painter.line_segment([from, to], dead);
        } else {
            cells.painter.line(points, dead);
        }
    }
}

fn shade_outside(cells: &CellPainter, board: life::Rect, colour: Color32) {
    if cells.hexagons().is_some() {
        let all = life::Rect::EVERYTHING;
        let min = board.min();
        let max = board.max();
        if min.y > all.min().y {
            cells.fill(life::Rect::spanning(all.min(), (all.max().x, min.y - 1)), colour);
        }
        if max.y < all.max().y {
            cells.fill(life::Rect::spanning((all.min().x, max.y + 1), all.max()), colour);
        }
        if min.x > all.min().x {
            cells.fill(life::Rect::spanning(all.min(), (min.x - 1, all.max().y)), colour);
        }
        if max.x < all.max().x {
            cells.fill(life::Rect::spanning((max.x + 1, all.min().y), all.max()), colour);
        }
        return;
    }
    let board = cells.rect(board);
    let screen = cells.painter.clip_rect();
    let off_board = [
        screen.with_max_y(board.top()),
        screen.with_min_y(board.bottom()),
        screen.with_max_x(board.left()),
        screen.with_min_x(board.right()),
    ];
    for strip in off_board.into_iter().filter(Rect::is_positive) {
        cells.painter.rect_filled(strip, 0, colour);
    }
}
