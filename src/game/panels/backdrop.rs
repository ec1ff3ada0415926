//! The marks that go with the cells: grid lines, the board's edges, the selection and the ghost.

use bevy_egui::egui::{CursorIcon, Mesh, Rect, Shape, Stroke, Ui};

use super::cell_painter::CellPainter;
use super::style::veil;
use super::{Game, annotations, level_marks};
use crate::challenge::Level;
use crate::game::Tool;
use crate::game::ghost::Ghost;
use crate::life::{self, PasteMode, Point};
use crate::picture::Theme;

/// A ghost heavier than this is shown without its wrapping, which would take too long to work out.
const HEAVIEST_WRAPPED: u64 = 200;

pub(super) fn show(ui: &Ui, area: Rect, game: &Game) {
    let cells = CellPainter::new(ui, area, game.view);
    grid_lines(&cells, game);
    edges(&cells, game);
    if let Some(level) = game.level() {
        level_marks::show(&cells, game, level);
    }
    annotations::show(ui, &cells, game);
    game.level().inspect(|level| level_marks::target(&cells, game, level));
    if let Some(selection) = game.board.selection() {
        cells.painter.rect_filled(
            cells.rect(selection),
            0,
            veil(game.palette.cool, if game.settings.theme == Theme::Light { 0.12 } else { 0.025 }),
        );
        cells.outline(selection, 1.5, game.palette.cool);
    }
    if let Some(held) = &game.hand.ghost {
        return ghost(&cells, game, held);
    }
    let Some(cell) = game.pointed else { return };
    match game.tool {
        Tool::Pan => ui.ctx().set_cursor_icon(CursorIcon::Grab),
        Tool::Select if game.board.selection().is_some_and(|area| area.contains(cell)) => {
            ui.ctx().set_cursor_icon(CursorIcon::Move);
        }
        Tool::Select => ui.ctx().set_cursor_icon(CursorIcon::Crosshair),
        Tool::Draw if game.view.cell_size() >= 6.0 && game.board.grid().edges().area().contains(cell) => {
            cells.outline(life::Rect::spanning(cell, cell), 1.0, game.palette.quiet_text);
        }
        Tool::Draw | Tool::Explain => {}
    }
}

fn ghost(cells: &CellPainter, game: &Game, ghost: &Ghost) {
    let (board, (held, offset)) = (game.board.grid(), ghost.cells());
    let covered = (game.hand.mode == PasteMode::Overwrite).then(|| ghost.area());
    for area in ghost.source().into_iter().chain(covered) {
        cells.painter.rect_filled(cells.rect(area), 0, veil(game.palette.board, 0.8));
    }
    let is_refused = |level: &Level| {
        held.weight() > HEAVIEST_WRAPPED || level.answer_in(&ghost.landed_on(board, PasteMode::Add)).is_err()
    };
    let colour =
        veil(if game.level().is_some_and(is_refused) { game.palette.warm } else { game.palette.cool }, 0.8);
    if board.edges().area().covers(ghost.area()) || held.weight() > HEAVIEST_WRAPPED {
        cells.cells(held, offset, colour);
    } else {
        cells.cells(&ghost.landed_on(&board.emptied(), PasteMode::Add), Point::default(), colour);
    }
    cells.outline(ghost.area(), 1.0, colour);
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
        veil(line, strength)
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
