//! The card that says how the Label tool works, while it is in hand.

use bevy_egui::egui::{Align2, Label, Rect, RichText, Ui};

use crate::game::editing::{EditCommand, Hand, Tool};
use crate::game::panel::Context;
use crate::game::theme::size;

/// Shows the card in the top left corner of `room`, and returns the room that is left under it.
pub fn show(ui: &Ui, room: Rect, cx: &Context) -> Rect {
    if cx.get::<Hand>().tool != Tool::Label {
        return room;
    }
    let card = cx.float(ui, "label tool", Align2::LEFT_TOP, room.left_top(), |ui| {
        ui.horizontal(|ui| {
            ui.add_space(size::GAP);
            let advice = "Click to add a label. Drag one, or click it.";
            ui.add(Label::new(RichText::new(advice).small().weak()).extend());
            cx.button(ui, "Done", "Draw again", EditCommand::SetTool(Tool::Draw));
        });
    });
    room.with_min_y(card.rect.bottom() + size::GAP)
}
