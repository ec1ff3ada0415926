//! The future, drawn over the board. Each layer differs from the live cells in shape or lightness as well as in hue.

use bevy_egui::egui::{Color32, Shape, Stroke};

use super::fitting::Fitting;
use super::looking::Foresight;
use crate::foresight::ShipLine;
use crate::game::panel::{CellMark, CellPainter, Context};
use crate::game::theme::size;
use crate::game::theme::style::translucent;
use crate::life::{Point, Rect};
use crate::picture::{Palette, Rgb};

const USUAL_TRAIL_TINT: f32 = 0.12;
const ALTERED_TRAIL_TINT: f32 = 0.25;
const USUAL_TINT: f32 = 0.55;
/// Trails let the grid's lines show through.
const TRAIL_OPACITY: f32 = 0.85;
/// An answer that is about to be replaced stays, this faint, so that a moving pointer does not make it flash.
const OUTDATED_OPACITY: f32 = 0.45;
const DASH: f32 = 7.0;

/// The colours of the layers.
pub(super) struct LayerColours {
    pub trail: Rgb,
    pub cells: Rgb,
    pub path: Rgb,
}

impl LayerColours {
    /// For what the proposed change causes, or for everything if no change is proposed.
    pub fn altered(palette: &Palette) -> Self {
        let trail = palette.board.towards(palette.gold, ALTERED_TRAIL_TINT);
        Self { trail, cells: palette.gold, path: palette.gold }
    }

    /// For what would happen without the change too.
    pub fn usual(palette: &Palette) -> Self {
        let trail = palette.board.towards(palette.text, USUAL_TRAIL_TINT);
        let grey = palette.board.towards(palette.text, USUAL_TINT);
        Self { trail, cells: grey, path: grey }
    }
}

pub fn show(cells: &CellPainter, cx: &Context) {
    let foresight = cx.get::<Foresight>();
    if let Some(overlay) = foresight.latest().map(|answer| &answer.overlay) {
        let opacity = if foresight.current().is_some() { 1.0 } else { OUTDATED_OPACITY };
        let usual = LayerColours::usual(cx.palette);
        let altered = LayerColours::altered(cx.palette);
        let layer = |grid, mark, colour| cells.marks(grid, Point::default(), mark, colour);
        layer(&overlay.usual_trail, CellMark::Tint, translucent(usual.trail, opacity * TRAIL_OPACITY));
        layer(&overlay.altered_trail, CellMark::Tint, translucent(altered.trail, opacity * TRAIL_OPACITY));
        for &ShipLine { from, to, is_altered } in &overlay.paths {
            let colour = if is_altered { altered.path } else { usual.path };
            path(cells, cx.view.visible(), [from, to], translucent(colour, opacity));
        }
        layer(&overlay.usual_cells, CellMark::Ring, translucent(usual.cells, opacity));
        layer(&overlay.altered_cells, CellMark::Ring, translucent(altered.cells, opacity));
        layer(&overlay.lost_cells, CellMark::Dot, translucent(cx.palette.warm, opacity));
    }
    if let Some(fit) = cx.get::<Fitting>().previewed() {
        cells.cells(fit, Point::default(), cx.palette.cool.into());
    }
}

/// A dashed line, as far as it is in view.
fn path(cells: &CellPainter, visible: Rect, [from, to]: [Point; 2], colour: Color32) {
    let room = visible.grown(1);
    // The part that is in view, as shares of the way from `from` to `to`.
    let mut first = 0.0_f64;
    let mut last = 1.0_f64;
    let axes: [fn(Point) -> i64; 2] = [|cell| cell.x, |cell| cell.y];
    for along in axes {
        let share = |edge| along(edge).saturating_sub(along(from)) as f64 / (along(to) - along(from)) as f64;
        // On an axis along which it does not move, these are infinite, with opposite signs if it is in view.
        let at_min = share(room.min());
        let at_max = share(room.max());
        first = first.max(at_min.min(at_max));
        last = last.min(at_min.max(at_max));
    }
    if first < last {
        let point = |share: f64| {
            let [dx, dy] = axes.map(|along| ((along(to) - along(from)) as f64 * share).round() as i64);
            cells.centre(from.offset(dx, dy))
        };
        cells.painter.extend(Shape::dashed_line(
            &[point(first), point(last)],
            Stroke::new(size::LINE, colour),
            DASH,
            DASH,
        ));
    }
}
