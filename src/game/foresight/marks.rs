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

/// The colours of the layers. Those that are `altered` are due to the change, or there is no change.
pub(super) struct Inks {
    pub trail: Rgb,
    pub cells: Rgb,
    pub path: Rgb,
}

impl Inks {
    pub fn of(palette: &Palette, is_altered: bool) -> Self {
        let tint = |colour, share| palette.board.towards(colour, share);
        if is_altered {
            Self { trail: tint(palette.gold, ALTERED_TRAIL_TINT), cells: palette.gold, path: palette.gold }
        } else {
            let usual = tint(palette.text, USUAL_TINT);
            Self { trail: tint(palette.text, USUAL_TRAIL_TINT), cells: usual, path: usual }
        }
    }
}

pub fn show(cells: &CellPainter, cx: &Context) {
    let foresight = cx.get::<Foresight>();
    if let Some(overlay) = foresight.latest().map(|answer| &answer.overlay) {
        let opacity = if foresight.current().is_some() { 1.0 } else { OUTDATED_OPACITY };
        let inks = [false, true].map(|is_altered| Inks::of(cx.palette, is_altered));
        for (trail, inks) in [&overlay.usual_trail, &overlay.altered_trail].into_iter().zip(&inks) {
            cells.marks(
                trail,
                Point::default(),
                CellMark::Tint,
                translucent(inks.trail, opacity * TRAIL_OPACITY),
            );
        }
        for &ShipLine { from, to, is_altered } in &overlay.paths {
            path(
                cells,
                cx.view.visible(),
                [from, to],
                translucent(inks[usize::from(is_altered)].path, opacity),
            );
        }
        for (grid, inks) in [&overlay.usual_cells, &overlay.altered_cells].into_iter().zip(&inks) {
            cells.marks(grid, Point::default(), CellMark::Ring, translucent(inks.cells, opacity));
        }
        cells.marks(
            &overlay.lost_cells,
            Point::default(),
            CellMark::Dot,
            translucent(cx.palette.warm, opacity),
        );
    }
    if let Some(fit) = cx.get::<Fitting>().previewed() {
        cells.cells(fit, Point::default(), cx.palette.cool.into());
    }
}

/// A dashed line, as far as it is in view.
fn path(cells: &CellPainter, visible: Rect, [from, to]: [Point; 2], colour: Color32) {
    let (mut first, mut last, room) = (0.0_f64, 1.0_f64, visible.grown(1));
    let axes: [fn(Point) -> i64; 2] = [|cell| cell.x, |cell| cell.y];
    for along in axes {
        let share = |edge| along(edge).saturating_sub(along(from)) as f64 / (along(to) - along(from)) as f64;
        // On an axis along which it does not move, these are infinite, with opposite signs if it is in view.
        let (a, b) = (share(room.min()), share(room.max()));
        (first, last) = (first.max(a.min(b)), last.min(a.max(b)));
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
