//! The selection, the ghost and the pointer's cell, drawn over the board.

use bevy_egui::egui::{CursorIcon, Stroke, Ui};

use super::ghost::Ghost;
use super::hand::{Drag, DragKind, Hand, Tool};
use super::pen::Mirror;
use super::resizing::Grip;
use crate::game::panel::{CellPainter, Context};
use crate::game::stage::PointedPixel;
use crate::game::theme::size;
use crate::game::theme::style::translucent;
use crate::life::{PasteMode, Point, Rect, Symmetry};
use crate::picture::Theme;

/// A ghost heavier than this is shown without its wrapping, which would take too long to work out.
const HEAVIEST_WRAPPED: u64 = 200;
const GHOST_OPACITY: f32 = 0.8;
const SELECTION_OPACITY_ON_LIGHT: f32 = 0.12;
const SELECTION_OPACITY_ON_DARK: f32 = 0.025;
/// The cell under the pointer is outlined from this many pixels to a cell.
const SMALLEST_OUTLINED: f64 = 6.0;

pub fn show(ui: &Ui, cells: &CellPainter, cx: &Context) {
    if let Some(region) = cx.board.region() {
        let is_light = cx.settings.theme == Theme::Light;
        let opacity = if is_light { SELECTION_OPACITY_ON_LIGHT } else { SELECTION_OPACITY_ON_DARK };
        cells.fill_region(region, translucent(cx.palette.cool, opacity));
        cells.outline_region(region, size::LINE, cx.palette.cool.into());
    }
    let hand = cx.get::<Hand>();
    if let Some(held) = &hand.ghost {
        return ghost(cells, cx, &held.over(cx.board), hand.mode);
    }
    if hand.tool == Tool::Draw
        && let Some(mirror) = hand.mirror
    {
        axes(cells, cx, mirror);
    }
    if let Some(Drag { kind: DragKind::Figure(state), from, at }) = hand.drag {
        let painted = hand.painted(hand.pen.figure(from, at), state, cx.board, cx.view);
        let mut figure = cx.board.grid().emptied();
        figure.make_alive(painted.into_iter().map(|(cell, _)| cell));
        let colour = if state == 0 { cx.palette.warm } else { cx.palette.cool };
        cells.cells(&figure, Point::default(), translucent(colour, GHOST_OPACITY));
    }
    let Some(cell) = cx.pointed else { return };
    let pixel = cx.get::<PointedPixel>().0;
    let grip = pixel.zip(cx.board.region()).and_then(|(pixel, region)| Grip::at(pixel, region, cx.view));
    let is_outlined =
        cx.view.cell_size() >= SMALLEST_OUTLINED && cx.board.grid().edges().area().contains(cell);
    match hand.tool {
        Tool::Pan => ui.ctx().set_cursor_icon(CursorIcon::Grab),
        Tool::Select if let Some(grip) = grip => ui.ctx().set_cursor_icon(match grip {
            Grip(0, _) => CursorIcon::ResizeVertical,
            Grip(_, 0) => CursorIcon::ResizeHorizontal,
            Grip(across, down) if across == down => CursorIcon::ResizeNwSe,
            _ => CursorIcon::ResizeNeSw,
        }),
        Tool::Select if cx.board.region().is_some_and(|region| region.contains(cell)) => {
            ui.ctx().set_cursor_icon(CursorIcon::Move);
        }
        Tool::Select | Tool::Eyedropper | Tool::Paint | Tool::Flood | Tool::Lanes => {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        }
        Tool::Draw if is_outlined => {
            for cell in hand.images_of(cell, cx.view.lattice()) {
                cells.outline(Rect::spanning(cell, cell), size::LINE_THIN, cx.palette.quiet_text);
            }
        }
        Tool::Draw | Tool::Explain | Tool::Label => {}
    }
}

/// The lines that drawing is mirrored in, or the point that it is turned about.
fn axes(cells: &CellPainter, cx: &Context, Mirror { symmetry, middle }: Mirror) {
    let middle = if cells.hexagons().is_some() { Rect::at(middle.max(), 1, 1) } else { middle };
    let centre = cells.rect(middle).center();
    let room = cells.painter.clip_rect();
    let stroke = Stroke::new(size::LINE_THIN, cx.palette.cool);
    if matches!(symmetry, Symmetry::LeftRight | Symmetry::BothMirrors | Symmetry::Full) {
        cells.painter.vline(centre.x, room.y_range(), stroke);
    }
    if matches!(symmetry, Symmetry::TopBottom | Symmetry::BothMirrors | Symmetry::Full) {
        cells.painter.hline(room.x_range(), centre.y, stroke);
    }
    cells.painter.circle_stroke(centre, size::RADIUS_SMALL, stroke);
}

fn ghost(cells: &CellPainter, cx: &Context, ghost: &Ghost, mode: PasteMode) {
    let board = cx.board.grid();
    let held = ghost.grid();
    let offset = ghost.offset();
    // The cells that landing would remove are faded.
    let faded = translucent(cx.palette.board, GHOST_OPACITY);
    if let Some(source) = ghost.source() {
        cells.fill_region(source, faded);
    }
    if mode == PasteMode::Overwrite && ghost.snap_on(cx.board).is_none() {
        cells.fill_region(&ghost.region(), faded);
    }
    if let Some(picked) = ghost.picked_from(cx.board) {
        cells.cells(picked, Point::default(), faded);
    }
    let permissions = cx.board.permissions();
    let is_heavy = held.weight() > HEAVIEST_WRAPPED;
    let is_refused = permissions.work_area().is_some()
        && (is_heavy || permissions.refusal_of(&ghost.landed_on(board, PasteMode::Add)).is_some());
    let colour = translucent(if is_refused { cx.palette.warm } else { cx.palette.cool }, GHOST_OPACITY);
    if board.edges().area().covers(ghost.area()) || is_heavy {
        cells.cells(held, offset, colour);
    } else {
        cells.cells(&ghost.landed_on(&board.emptied(), PasteMode::Add), Point::default(), colour);
    }
    cells.outline_region(&ghost.region(), size::LINE_THIN, colour);
}
