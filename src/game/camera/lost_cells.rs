//! The arrow that points to the cells when none is in view.

use std::f32::consts::TAU;

use bevy_egui::egui::{Align2, Button, Rect, TextWrapMode, Ui, Vec2, vec2};

use super::command::ViewCommand;
use crate::game::document::View;
use crate::game::panel::Context;
use crate::game::theme::icons::{self, Caption};
use crate::life::Grid;

/// From the right, clockwise.
const ARROWS: [&str; 8] = [
    icons::ARROW_RIGHT,
    icons::ARROW_DOWN_RIGHT,
    icons::ARROW_DOWN,
    icons::ARROW_DOWN_LEFT,
    icons::ARROW_LEFT,
    icons::ARROW_UP_LEFT,
    icons::ARROW_UP,
    icons::ARROW_UP_RIGHT,
];
/// To find the nearest cells, each side of the pattern is cut into about `2 ^ BLOCKS_EXPONENT` blocks.
const BLOCKS_EXPONENT: u32 = 6;
const CARD_SIZE: Vec2 = vec2(160.0, 36.0);

/// Shows the arrow at the edge of `room`, and returns its frame.
pub fn show(ui: &Ui, room: Rect, cx: &Context) -> Option<Rect> {
    let direction = direction_of_lost(cx.board.grid(), cx.view)?;
    let reach = (room.size() - CARD_SIZE).max(Vec2::ZERO) / 2.0;
    let at = room.center() + direction * (reach / direction.abs()).min_elem();
    let eighths = (direction.angle() / TAU * 8.0).round() as i32;
    let caption = Caption { icon: ARROWS[eighths.rem_euclid(8) as usize], label: "Follow the cells" };
    let card = cx.float(ui, "lost cells", Align2::CENTER_CENTER, at, |ui| {
        let button = Button::new(caption.atoms()).frame_when_inactive(false).wrap_mode(TextWrapMode::Extend);
        cx.wire(icons::add(ui, true, button), "They have left the view", ViewCommand::Follow);
    });
    Some(card.rect)
}

/// The way from the middle of the view to the nearest cells, if there are cells and none is in view.
fn direction_of_lost(grid: &Grid, view: &View) -> Option<Vec2> {
    let bounds = grid.bounds()?;
    if view.is_moving_to_cells() || view.visible().covers(bounds) || view.cells_under(grid, view.area()) > 0 {
        return None;
    }
    let scale = bounds.longer_side().ilog2().saturating_sub(BLOCKS_EXPONENT);
    let half_a_block = (1 << scale) / 2;
    let middle = view.area().center().as_dvec2();
    let blocks = grid.density(bounds, scale);
    let ways = blocks
        .occupied(scale)
        .map(|corner| view.middle_of(corner.offset(half_a_block, half_a_block)) - middle);
    let nearest =
        ways.filter(|way| way.length() > 0.0).min_by(|a, b| a.length().total_cmp(&b.length()))?.normalize();
    Some(vec2(nearest.x as f32, nearest.y as f32))
}
