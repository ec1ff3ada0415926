//! The card itself.

use bevy_egui::egui::{Align2, Button, Frame, Label, Rect, RichText, Ui, vec2};

use super::state::{EndingCard, EndingCommand};
use super::text::EndingText;
use crate::game::panel::{CardPlaces, Context};
use crate::game::simulation::RunCommand;
use crate::game::theme::icons::{self, Caption};
use crate::game::theme::{size, style, widgets};

const WIDTH: f32 = 360.0;
const PLACES: [Align2; 6] = [
    Align2::CENTER_BOTTOM,
    Align2::RIGHT_BOTTOM,
    Align2::LEFT_BOTTOM,
    Align2::CENTER_TOP,
    Align2::RIGHT_TOP,
    Align2::LEFT_TOP,
];

/// Shows the card in a part of `room` that is clear of the cells, and of where they were drawn.
/// Returns its frame.
pub fn show(ui: &Ui, room: Rect, taken: &[Rect], cx: &Context) -> Option<Rect> {
    let text = cx.get::<EndingCard>().shown()?;
    let cells = [cx.board.grid(), cx.board.timeline().seed()];
    let places = CardPlaces { room, places: &PLACES, cells: &cells, taken };
    let card = cx.float_clear(ui, "ending", &places, |ui| {
        Frame::new().inner_margin(vec2(size::MARGIN, size::MARGIN_SMALL)).show(ui, |ui| {
            ui.set_width(WIDTH.min(room.width() - 2.0 * size::MARGIN_HUGE));
            content(ui, cx, text);
        });
    });
    Some(card.rect)
}

fn content(ui: &mut Ui, cx: &Context, text: &EndingText) {
    let headline = RichText::new(&text.headline).font(style::bold(size::TEXT_HEADING));
    widgets::announced(&ui.add(Label::new(headline).wrap()));
    widgets::announced(&ui.add(Label::new(&text.detail).wrap()));
    ui.horizontal(|ui| {
        let label = if cx.board.has_drawing() { "Back to my drawing" } else { "Back to the start" };
        let caption = Caption { icon: icons::ARROW_COUNTER_CLOCKWISE, label };
        let back = if text.has_died { cx.primary(caption) } else { Button::new(caption.atoms()) };
        cx.wire(icons::add(ui, true, back), "", RunCommand::Reset);
        widgets::from_right(ui, |ui| {
            cx.wire(widgets::close_button(ui, "Put the card away"), "Esc does too", EndingCommand::Dismiss);
            if text.has_died {
                ui.label(RichText::new("or click the board to draw").small().weak());
            }
        });
    });
}
