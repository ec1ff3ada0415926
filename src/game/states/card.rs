//! The palette: a card that is there while the rule has more than two states.

use bevy_egui::egui::{Align2, Frame, Label, Rect, RichText, TextWrapMode, Ui, vec2};

use super::command::StateCommand;
use super::replace_dialog::REPLACE;
use super::swatch::{PITCH, Swatches, title};
use crate::game::dialog::DialogCommand;
use crate::game::editing::{EditCommand, Hand, Tool};
use crate::game::panel::Context;
use crate::game::theme::size;

const COLUMNS: u16 = 13;
/// Half a row shows that there is more to scroll to.
const MOST_ROWS: f32 = 2.5;
/// The width kept beside the squares for a state's name.
const NAME_WIDTH: f32 = 150.0;

/// Shows the card in the top left corner of `room`, and returns the room that is left under it.
pub fn show(ui: &Ui, room: Rect, cx: &Context) -> Rect {
    let rule = cx.board.grid().rule();
    let hand = cx.get::<Hand>();
    if !rule.has_many_states() {
        return room;
    }
    let chosen = hand.state_under(rule);
    let columns = COLUMNS.min((room.width() / PITCH) as u16).max(2);
    let has_room_beside = rule.states() <= columns
        && f32::from(rule.states()) * PITCH + NAME_WIDTH < f32::from(COLUMNS) * PITCH;
    // Each rule has a card of its own, since egui would keep the size of the last.
    let card_name = format!("palette of {} states", rule.states());
    let card = cx.float(ui, &card_name, Align2::LEFT_TOP, room.left_top(), |ui| {
        ui.set_max_width(f32::from(columns) * PITCH + size::GAP_LARGE);
        ui.spacing_mut().item_spacing = vec2(size::GAP_TINY, size::GAP_TINY);
        let name = |ui: &mut Ui| {
            Frame::new().inner_margin(vec2(size::PADDING_TINY, 0.0)).show(ui, |ui| {
                ui.add(Label::new(RichText::new(title(rule, chosen)).small()).truncate());
            });
        };
        let swatches = |ui: &mut Ui| {
            let swatches = Swatches { name: "Draw state", rule, chosen, columns, most_rows: MOST_ROWS };
            if let Some(state) = swatches.show(ui, cx.palette) {
                cx.send(StateCommand::Pick(state));
            }
        };
        if has_room_beside {
            ui.horizontal(|ui| {
                ui.vertical(swatches);
                name(ui);
            });
        } else {
            swatches(ui);
            name(ui);
        }
        ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
            ui.spacing_mut().button_padding.x = size::PADDING_TINY;
            cx.action_choice(ui, hand.tool == Tool::Eyedropper, EditCommand::SetTool(Tool::Eyedropper));
            cx.action_choice(ui, false, StateCommand::Fill);
            cx.action_choice(ui, false, DialogCommand::Show(REPLACE));
            if rule.has_annotations() {
                cx.action_choice(ui, false, StateCommand::ClearEnvelope);
            }
        });
    });
    room.with_min_y(card.rect.bottom() + size::GAP)
}
