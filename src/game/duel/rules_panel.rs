//! The duel's rules, and the key to its marks.

use bevy_egui::egui::{Label, Rect, RichText, ScrollArea, Ui, Vec2};

use super::marks::{DOT, HOLE, badge, colour_of, cross};
use crate::duel::{Side, TURNS};
use crate::game::panel::Context;
use crate::game::theme::{size, widgets};

const A_TURN: &str = "In your turn, kill any cell, or give up two of yours to place a new one. \
    Then Life goes on by one generation.";
const KEY_SIDE: f32 = 32.0;
/// The marks are larger in the key than in a cell of its size.
const KEY_ENLARGEMENT: f32 = 1.7;

pub fn show(ui: &mut Ui, cx: &Context) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| content(ui, cx));
}

pub(super) fn content(ui: &mut Ui, cx: &Context) {
    ui.heading("How to duel");
    ui.label(A_TURN);
    ui.label(format!("A side with no cells loses. After {TURNS} turns, the larger side wins."));
    let green = colour_of(cx, Side::Green);
    let side = KEY_SIDE * KEY_ENLARGEMENT;
    widgets::caption(ui, "What the move changes");
    key(ui, "Killed, or given up", |ui, at| cross(ui.painter(), cx, at));
    key(ui, "This colour gains a cell here", |ui, at| {
        badge(ui.painter(), cx, at.center(), side, green, true);
    });
    key(ui, "This colour loses a cell here", |ui, at| {
        badge(ui.painter(), cx, at.center(), side, green, false);
    });
    widgets::caption(ui, "What happens anyway");
    let middle = |at: Rect, share: f32| Rect::from_center_size(at.center(), Vec2::splat(side * share));
    key(ui, "About to die", |ui, at| {
        ui.painter().rect_filled(at, size::RADIUS, green);
        ui.painter().rect_filled(middle(at, HOLE), size::RADIUS_SMALL, cx.palette.board);
    });
    key(ui, "About to be born", |ui, at| {
        ui.painter().rect_filled(middle(at, DOT), size::RADIUS_SMALL, green);
    });
    cx.configure(|settings| widgets::checkbox(ui, &mut settings.duel_shows_all_changes, "Mark these too"));
}

fn key(ui: &mut Ui, meaning: &str, paint: impl FnOnce(&Ui, Rect)) {
    ui.horizontal(|ui| {
        let frame = widgets::reserve(ui, Vec2::splat(KEY_SIDE));
        paint(ui, frame);
        ui.add(Label::new(RichText::new(meaning).small()).wrap());
    });
}
