//! The card with a thing to try, which the tutorial leaves in the sandbox.

use bevy_egui::egui::{Align2, Frame, Label, Rect, RichText, Ui, Vec2};

use super::command::ChallengeCommand;
use super::visits::Visits;
use crate::game::dialog::DialogCommand;
use crate::game::document::Tabs;
use crate::game::panel::{CardPlaces, Context};
use crate::game::text::WRITE_TEXT;
use crate::game::theme::{size, style, widgets};

const WORDS_WIDTH: f32 = 250.0;
const PICTURE_SIDE: f32 = 72.0;
const R_PENTOMINO: [(f32, f32); 5] = [(1.0, 0.0), (2.0, 0.0), (0.0, 1.0), (1.0, 1.0), (1.0, 2.0)];

pub fn show(ui: &Ui, room: Rect, cx: &Context) {
    let is_its_tab = cx.get::<Visits>().first_idea_tab == Some(cx.get::<Tabs>().current());
    if !is_its_tab || cx.board.grid().generation() > 0 {
        return;
    }
    let places = [Align2::RIGHT_TOP, Align2::RIGHT_BOTTOM, Align2::LEFT_BOTTOM];
    let choice = CardPlaces { room, places: &places, cells: &[cx.board.grid()], taken: &[] };
    cx.float_clear(ui, "first idea", &choice, |ui| {
        Frame::new().inner_margin(size::MARGIN).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                picture(ui, cx);
                ui.vertical(|ui| words(ui, cx));
            });
        });
    });
}

fn picture(ui: &mut Ui, cx: &Context) {
    let frame = widgets::reserve(ui, Vec2::splat(PICTURE_SIDE));
    let side = PICTURE_SIDE / 3.0;
    for cell in R_PENTOMINO {
        let square = Rect::from_min_size(frame.min + Vec2::from(cell) * side, Vec2::splat(side));
        ui.painter().rect_filled(square.shrink(size::GAP_HAIRLINE), size::RADIUS_SMALL, cx.palette.alive);
    }
}

fn words(ui: &mut Ui, cx: &Context) {
    ui.set_width(WORDS_WIDTH);
    ui.label(RichText::new("Your turn").font(style::bold(size::TEXT_HEADING)));
    let idea = "Draw these five cells, and press Start. They keep going for over a thousand generations.";
    widgets::announced(&ui.add(Label::new(idea).wrap()));
    ui.horizontal(|ui| {
        cx.button(ui, "Or write your name", "", DialogCommand::Show(WRITE_TEXT));
        widgets::from_right(ui, |ui| {
            cx.wire(widgets::close_button(ui, "Put the idea away"), "", ChallengeCommand::DismissFirstIdea);
        });
    });
}
