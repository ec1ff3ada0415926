//! The card with the lanes' numbers, and the difference between two.

use bevy_egui::egui::{Align2, Frame, Rect, RichText, Ui, vec2};

use super::command::LaneCommand;
use super::retime_dialog::RETIME;
use super::state::Lanes;
use crate::building::Ship;
use crate::game::dialog::DialogCommand;
use crate::game::editing::{Hand, Tool};
use crate::game::panel::Context;
use crate::game::theme::{size, widgets};

const WIDTH: f32 = 400.0;
/// From the right, clockwise.
const COMPASS: [&str; 8] =
    ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];

/// Shows the card in the top left corner of `room`, and returns the room that is left under it.
pub fn show(ui: &Ui, room: Rect, cx: &Context) -> Rect {
    let lanes = cx.get::<Lanes>();
    if cx.get::<Hand>().tool != Tool::Lanes && lanes.chosen.is_empty() {
        return room;
    }
    let card = cx.float(ui, "lanes", Align2::LEFT_TOP, room.left_top(), |ui| {
        Frame::new().inner_margin(vec2(size::PADDING_TINY, size::GAP_SMALL)).show(ui, |ui| {
            ui.set_width(WIDTH.min(room.width() - 2.0 * size::MARGIN_LARGE));
            ui.spacing_mut().item_spacing.y = size::GAP_SMALL;
            rows(ui, cx, lanes);
            widgets::button_row(ui, |ui| buttons(ui, cx, lanes));
        });
    });
    room.with_min_y(card.rect.bottom() + size::GAP)
}

/// There are always three rows, so that the card does not move from under the pointer.
fn rows(ui: &mut Ui, cx: &Context, lanes: &Lanes) {
    let is_new = |ship: &&Ship| lanes.chosen.iter().all(|known| known.time_to(ship) != Some(0));
    let pointed = lanes.pointed.as_ref().filter(is_new);
    let first = lanes.chosen.first().or(pointed);
    let second = pointed.or(lanes.chosen.get(1)).filter(|_| !lanes.chosen.is_empty());
    for (name, ship, advice) in
        [("A", first, "Point at a spaceship or a stream, and click."), ("B", second, "Then choose another.")]
    {
        match ship {
            Some(ship) if pointed != Some(ship) && !ship.is_on(cx.board.grid()) => {
                ui.weak(format!("{name}: It is not there at this generation. It had {}.", ship.lane()));
            }
            Some(ship) => widgets::announced(&ui.label(format!("{name}: {}", in_words(ship, cx)))),
            None => {
                ui.weak(format!("{name}: {advice}"));
            }
        }
    }
    let relation = first.zip(second).map(|(first, second)| first.relation_to(second).to_string());
    widgets::announced(&ui.label(RichText::new(relation.unwrap_or_default()).color(cx.palette.gold)));
}

fn in_words(ship: &Ship, cx: &Context) -> String {
    let [x, y] = cx.view.lattice().displacement(ship.speed());
    let eighths = (y.atan2(x) / std::f64::consts::TAU * 8.0).round() as i32;
    let phase = ship.phase().map(|phase| format!(", phase {phase}")).unwrap_or_default();
    format!("{}, flying {}, {}{phase}", ship.name(), COMPASS[eighths.rem_euclid(8) as usize], ship.lane())
}

fn buttons(ui: &mut Ui, cx: &Context, lanes: &Lanes) {
    cx.action(ui, LaneCommand::Retime(-1));
    cx.action(ui, LaneCommand::Retime(1));
    cx.action(ui, DialogCommand::Show(RETIME));
    if !lanes.chosen.is_empty() {
        cx.button(ui, "New pair", "Choose A again", LaneCommand::Forget);
    }
    cx.wire(widgets::close_button(ui, "Hide the lanes"), "Hide the lanes", LaneCommand::Close);
}
