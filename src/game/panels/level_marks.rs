//! A level's limits, drawn on the board: where to build, the target, and the fixed cells.

use bevy_egui::egui::{Align2, Color32, FontId, Mesh, Stroke, vec2};

use super::Game;
use super::cell_painter::CellPainter;
use crate::challenge::{Goal, Level};
use crate::life::{Point, Rect};

pub(super) fn show(cells: &CellPainter, game: &Game, level: &Level) {
    let is_building = game.board.grid().generation() == 0;
    let single = |cell: Point| cells.rect(Rect::spanning(cell, cell));
    let edge =
        Stroke::new(1.5, game.palette.board.towards(game.palette.cool, if is_building { 0.9 } else { 0.35 }));
    let mut tint = Mesh::default();
    for &cell in &level.build_area {
        if is_building && !game.board.grid().is_alive(cell) {
            let square =
                single(cell).with_min_x(single(cell).left() + 1.0).with_min_y(single(cell).top() + 1.0);
            tint.add_colored_rect(square, game.palette.board.towards(game.palette.cool, 0.15).into());
        }
    }
    cells.painter.add(tint);
    for &cell in &level.build_area {
        let square = single(cell);
        let sides = [
            ((0, -1), [square.left_top(), square.right_top()]),
            ((0, 1), [square.left_bottom(), square.right_bottom()]),
            ((-1, 0), [square.left_top(), square.left_bottom()]),
            ((1, 0), [square.right_top(), square.right_bottom()]),
        ];
        for ((dx, dy), side) in sides {
            if !level.build_area.contains(&cell.offset(dx, dy)) && !level.fixed.is_alive(cell.offset(dx, dy))
            {
                cells.painter.line_segment(side, edge);
            }
        }
    }
    for (cell, _) in level.fixed.cells_in(game.view.visible()).filter(|_| is_building) {
        cells.painter.circle_filled(
            single(cell).center() + vec2(0.5, 0.5),
            single(cell).width() * 0.12,
            game.palette.board,
        );
    }
}

/// It is drawn last, so that nothing hides it.
pub(super) fn target(cells: &CellPainter, game: &Game, level: &Level) {
    if let Some(target) = level.goal.target() {
        cells.outline(target, 3.5, game.palette.gold);
        // The tutorial's targets lie among the cells, where a word would hide them.
        let word = match level.goal {
            Goal::Reach { .. } => "Target",
            Goal::Protect { .. } => "Protect",
            _ => return,
        };
        let below = cells.rect(target).center_bottom() + vec2(0.0, 4.0);
        cells.painter.text(
            below,
            Align2::CENTER_TOP,
            word,
            FontId::proportional(12.0),
            Color32::from(game.palette.gold),
        );
    }
}
