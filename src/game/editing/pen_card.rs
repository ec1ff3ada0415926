//! The card that chooses lines, rectangles and symmetry. It is there only when asked for.

use bevy_egui::egui::{Align2, Rect, TextWrapMode, Ui};

use super::command::EditCommand;
use super::fill_dialog::symmetries;
use super::hand::{Hand, Tool};
use super::pen::Pen;
use crate::game::panel::Context;
use crate::game::theme::{size, widgets};
use crate::life::Symmetry;

const SYMMETRY_WIDTH: f32 = 136.0;

/// Shows the card in the top left corner of `room`, and returns the room that is left under it.
pub fn show(ui: &Ui, room: Rect, cx: &Context) -> Rect {
    let hand = cx.get::<Hand>();
    if !hand.shows_pens && hand.tool != Tool::Flood {
        return room;
    }
    let card = cx.float(ui, "pens", Align2::LEFT_TOP, room.left_top(), |ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        ui.spacing_mut().item_spacing.x = size::GAP_TINY;
        ui.spacing_mut().button_padding.x = size::PADDING_TINY;
        ui.horizontal(|ui| {
            for pen in [Pen::Freehand, Pen::Line, Pen::Rectangle] {
                cx.action_choice(ui, hand.pen == pen && hand.tool != Tool::Flood, EditCommand::SetPen(pen));
            }
            cx.action_choice(ui, hand.tool == Tool::Flood, EditCommand::SetTool(Tool::Flood));
            let chosen = hand.mirror.map_or(Symmetry::None, |mirror| mirror.symmetry);
            let symmetries = symmetries(cx.view.lattice());
            let name = match symmetries.iter().find(|(_, symmetry)| *symmetry == chosen) {
                Some((name, _)) if chosen != Symmetry::None => name,
                _ => "No symmetry",
            };
            cx.dropdown(ui, "Symmetry", name, SYMMETRY_WIDTH, |ui| {
                let has_selection = cx.board.selection().is_some();
                let about =
                    if has_selection { "About the selection's middle" } else { "About the view's middle" };
                widgets::caption(ui, about);
                for (name, symmetry) in symmetries {
                    cx.item_as(ui, name, EditCommand::SetSymmetry(symmetry));
                }
            });
            cx.wire(
                widgets::close_button(ui, "Put the pens away"),
                "Draw freehand again, with no symmetry",
                EditCommand::TogglePens,
            );
        });
    });
    room.with_min_y(card.rect.bottom() + size::GAP)
}
