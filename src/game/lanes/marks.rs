//! Lanes, drawn over the board.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Align2, FontId, Stroke};

use super::state::Lanes;
use crate::building::Ship;
use crate::game::panel::{CellPainter, Context};
use crate::game::theme::size;
use crate::game::theme::style::translucent;
use crate::picture::Rgb;

pub const WHOLE_LANE: RangeInclusive<f64> = f64::NEG_INFINITY..=f64::INFINITY;
const LINE_OPACITY: f32 = 0.6;
/// In points.
const ARROW_SPACING: f32 = 110.0;
const ARROWHEAD: f32 = 8.0;

pub fn show(cells: &CellPainter, cx: &Context) {
    let lanes = cx.get::<Lanes>();
    for (ship, name) in lanes.chosen.iter().zip(["A", "B"]) {
        lane(cells, ship, WHOLE_LANE, cx.palette.gold);
        if cells.view.visible().intersection(ship.bounds()).is_some() && ship.is_on(cx.board.grid()) {
            let corner = cells.rect(ship.bounds()).expand(size::GAP_SMALL).right_top();
            let font = FontId::proportional(size::TEXT_TITLE);
            cells.painter.text(corner, Align2::LEFT_BOTTOM, name, font, cx.palette.gold.into());
        }
    }
    if let Some(ship) = &lanes.pointed {
        lane(cells, ship, WHOLE_LANE, cx.palette.cool);
        cells.outline(ship.bounds(), size::LINE_THIN, cx.palette.cool);
    }
}

/// Draws the stretch of a lane that its spaceship flies in these generations from now.
pub fn lane(cells: &CellPainter, ship: &Ship, generations: RangeInclusive<f64>, colour: Rgb) {
    let view = cells.view;
    let [x, y] = ship.middle_from(view.centre());
    let [dx, dy] = ship.speed();
    let at = |time: f64| cells.point(view.centre(), [x + dx * time, y + dy * time]);
    // The whole view is within this many generations of where the lane passes its middle.
    let crossing_time = f64::from(view.area().size().length()) / view.cell_size() / dx.hypot(dy);
    let nearest = ship.time_to_pass(view.centre());
    let first = (nearest - crossing_time).max(*generations.start());
    let last = (nearest + crossing_time).min(*generations.end());
    if first >= last {
        return;
    }
    let [start, end] = [at(first), at(last)];
    let stroke = Stroke::new(size::LINE, translucent(colour, LINE_OPACITY));
    cells.painter.line_segment([start, end], stroke);
    let arrows = (start.distance(end) / ARROW_SPACING).clamp(1.0, 100.0) as u32;
    for arrow in 1..=arrows {
        cells.arrowhead([start, start.lerp(end, (arrow as f32 - 0.5) / arrows as f32)], ARROWHEAD, stroke);
    }
}
