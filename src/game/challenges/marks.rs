//! A level's limits, drawn on the board: where to build, the target, and the fixed cells.

use bevy_egui::egui::{Align2, FontId, Mesh, Shape, Stroke, vec2};

use super::attempt::Attempt;
use super::brief::hints_asked;
use crate::challenge::{Goal, Level};
use crate::game::analysis;
use crate::game::panel::{CellMark, CellPainter, Context, Hexagons};
use crate::game::theme::size;
use crate::life::{Grid, Point, Rect};

const BUILD_AREA_TINT: f32 = 0.15;
const EDGE_TINT_WHILE_BUILDING: f32 = 0.9;
const EDGE_TINT_WHILE_RUNNING: f32 = 0.35;
/// As a share of a cell's width.
const FIXED_DOT_RADIUS: f32 = 0.12;
const TARGET_LINE: f32 = 3.5;
const DASH: f32 = 6.0;

pub fn show(cells: &CellPainter, cx: &Context) {
    let level = &cx.get::<Attempt>().level;
    let is_building = cx.board.grid().generation() == 0;
    if is_building {
        tint_build_area(cells, cx, level);
        analysis::labels::headings(cells, cx);
    }
    let edge_tint = if is_building { EDGE_TINT_WHILE_BUILDING } else { EDGE_TINT_WHILE_RUNNING };
    let edge = Stroke::new(size::LINE, cx.palette.board.towards(cx.palette.cool, edge_tint));
    for &cell in &level.build_area {
        for (neighbour, side) in cells.sides(cell) {
            if !level.build_area.contains(&neighbour) && level.fixed.state(neighbour) == 0 {
                cells.painter.line_segment(side, edge);
            }
        }
    }
    if is_building {
        dot_fixed_cells(cells, cx, level);
    }
}

/// Tints the empty cells that may be built on.
fn tint_build_area(cells: &CellPainter, cx: &Context, level: &Level) {
    let colour = cx.palette.board.towards(cx.palette.cool, BUILD_AREA_TINT).into();
    let mut tint = Mesh::default();
    for &cell in &level.build_area {
        if cx.board.grid().state(cell) > 0 {
            continue;
        }
        if let Some(hexagons) = cells.hexagons() {
            let width = hexagons.width() - size::GAP_HAIRLINE;
            Hexagons::add_bands(&mut tint, hexagons.centre(cell), &[(width, colour)]);
        } else {
            let mut square = cells.rect(Rect::spanning(cell, cell));
            square.min += vec2(size::GAP_HAIRLINE, size::GAP_HAIRLINE);
            tint.add_colored_rect(square, colour);
        }
    }
    cells.painter.add(tint);
}

fn dot_fixed_cells(cells: &CellPainter, cx: &Context, level: &Level) {
    for (cell, _) in level.fixed.cells_in(cx.view.visible()) {
        let square = cells.rect(Rect::spanning(cell, cell));
        let radius = square.width() * FIXED_DOT_RADIUS;
        cells.painter.circle_filled(square.center() + vec2(0.5, 0.5), radius, cx.palette.board);
    }
}

/// The marks on a cell, for a screen reader.
pub fn in_words(cx: &Context, cell: Point) -> Vec<&'static str> {
    let level = &cx.get::<Attempt>().level;
    let remarks = [
        (level.build_area.contains(&cell), "tinted"),
        (cx.board.grid().generation() == 0 && level.fixed.state(cell) > 0, "fixed"),
        (level.goal.target().is_some_and(|target| target.contains(cell)), "in the ring"),
    ];
    remarks.into_iter().filter(|(applies, _)| *applies).map(|(_, words)| words).collect()
}

/// The target, a gate's inputs, the hints and what went wrong. Call it after the other marks, so that they hide none.
pub fn target(cells: &CellPainter, cx: &Context) {
    let attempt = cx.get::<Attempt>();
    let level = &attempt.level;
    let label = |area: Rect, word: &str| {
        let below = cells.rect(area).center_bottom() + vec2(0.0, size::GAP_SMALL);
        cells.painter.text(
            below,
            Align2::CENTER_TOP,
            word,
            FontId::proportional(size::TEXT_SMALL),
            cx.palette.text.into(),
        );
    };
    if let Some(target) = level.goal.target() {
        cells.outline(target, TARGET_LINE, cx.palette.gold);
        // The tutorial's targets lie among the cells, where a word would hide them.
        match level.goal {
            Goal::Reach { .. } | Goal::Gate { .. } => label(target, "Target"),
            Goal::Protect { .. } => label(target, "Protect"),
            _ => {}
        }
    }
    if let Goal::Gate { inputs, .. } = &level.goal {
        for (&input, words) in inputs.iter().zip(level.case_in_words(level.case).split(", ")) {
            cells.outline(input, size::LINE_THIN, cx.palette.quiet_text);
            label(input, words);
        }
    }
    let hints = if cx.board.grid().generation() == 0 { hints_asked(cx, level) } else { 0 };
    if hints > 1
        && let Some(area) = level.hinted_area()
    {
        let area = cells.rect(area);
        let corners =
            [area.left_top(), area.right_top(), area.right_bottom(), area.left_bottom(), area.left_top()];
        cells.painter.extend(Shape::dashed_line(
            &corners,
            Stroke::new(size::LINE_THICK, cx.palette.text),
            DASH,
            DASH,
        ));
    }
    if hints > 2 {
        cells.marks(
            &Grid::from_cells(level.part_of_answer()),
            Point::default(),
            CellMark::Ring,
            cx.palette.cool.into(),
        );
    }
    for &cell in attempt.fault().iter().flat_map(|fault| &fault.cells) {
        // The dark line keeps the mark clear of a cell of the same colour.
        cells.outline(Rect::spanning(cell, cell), 2.0 * size::LINE_THICK, cx.palette.board);
        cells.outline(Rect::spanning(cell, cell), size::LINE_THICK, cx.palette.warm);
    }
}
