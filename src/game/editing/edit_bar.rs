//! The card of things to do with the ghost, or else with the selection.

use bevy_egui::egui::{Align2, Frame, Label, Pos2, Rect, RichText, TextWrapMode, Ui, vec2};

use super::advancing::ADVANCE_PART;
use super::command::{EditCommand, Part};
use super::fill_dialog::FILL;
use super::hand::{Hand, Tool};
use super::place_dialog::PLACE;
use super::tile_dialog::TILE;
use crate::game::dialog::DialogCommand;
use crate::game::document::Ability;
use crate::game::panel::{CellPainter, Context};
use crate::game::theme::{size, widgets};
use crate::life::{self, PasteMode, Transform};
use crate::number_text;

/// Over a board wider than this, the buttons fit in one row.
const ONE_ROW_WIDTH: f32 = 800.0;
const AMENDING_KEYS: &str = " · Shift+drag adds, Ctrl+drag takes away";
const MORE_WIDTH: f32 = 300.0;
const ONE_ROW_HEIGHT: f32 = 56.0;
const TWO_ROW_HEIGHT: f32 = 84.0;

pub const TRANSFORMS: [Transform; 4] =
    [Transform::RotateLeft, Transform::RotateRight, Transform::FlipHorizontal, Transform::FlipVertical];

/// A place in the card for other features' controls.
#[derive(Clone, Copy)]
pub enum Slot {
    GhostButtons,
    SelectionButtons,
    SelectionMenu,
}

/// A `remark` goes under the buttons, and `more` adds other features' controls. Returns the card's frame.
pub fn show(
    ui: &Ui,
    room: Rect,
    cx: &Context,
    remark: Option<String>,
    more: impl Fn(&mut Ui, Slot),
) -> Option<Rect> {
    let hand = cx.get::<Hand>();
    let ghost = hand.ghost.as_ref().filter(|ghost| ghost.source().is_none());
    let work_area = cx.board.permissions().work_area();
    let name;
    let area;
    let population;
    if let Some(ghost) = ghost {
        // In a work area the pattern is aimed at something, so the mode shows `ghost_buttons` beside the board.
        if work_area.is_some() {
            return None;
        }
        name = "Click or press Enter to place, with Shift to place more";
        area = ghost.area();
        population = ghost.grid().population();
    } else if matches!(hand.tool, Tool::Paint | Tool::Lanes) {
        // The selection is then only the solver's box, or the spaceship that was chosen.
        return None;
    } else if let Some(region) = cx.board.region() {
        name = "Selected";
        area = region.bounds();
        population = region.inside(cx.board.grid()).population();
    } else if hand.tool == Tool::Explain {
        return Some(preview_switch(ui, room, cx));
    } else {
        return None;
    }
    let edited_area = if ghost.is_some() { None } else { work_area.or(Some(area)) };
    let edited_frame = edited_area.map(|cells| CellPainter::new(ui, room, cx.view).rect(cells));
    let (pivot, at) = place(room, edited_frame);
    let card = cx.float(ui, name, pivot, at, |ui| {
        ui.set_max_width(room.width() - 2.0 * (size::MARGIN_SMALL + size::LINE_THIN));
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        let spacing = ui.spacing_mut();
        spacing.item_spacing = vec2(size::GAP_HAIRLINE, size::GAP_HAIRLINE);
        spacing.button_padding.x = size::PADDING_TINY;
        Frame::new().inner_margin(vec2(size::PADDING_TINY, size::GAP_TINY)).show(ui, |ui| {
            let keys = if ghost.is_none() && hand.tool == Tool::Select { AMENDING_KEYS } else { "" };
            ui.label(RichText::new(format!("{name}: {}{keys}", dimensions(area, population))).small().weak());
        });
        ui.horizontal_wrapped(|ui| {
            if ghost.is_some() {
                ghost_buttons(ui, cx, |ui| more(ui, Slot::GhostButtons));
            } else {
                selection_buttons(ui, cx, more);
            }
        });
        if let Some(remark) = remark {
            Frame::new().inner_margin(vec2(size::PADDING_TINY, size::GAP_TINY)).show(ui, |ui| {
                widgets::announced(&ui.add(Label::new(remark).wrap()));
            });
        }
    });
    Some(card.rect)
}

/// The card goes at the top. It moves to the bottom if that uncovers the cells being edited.
fn place(room: Rect, edited_area: Option<Rect>) -> (Align2, Pos2) {
    let height = if room.width() > ONE_ROW_WIDTH { ONE_ROW_HEIGHT } else { TWO_ROW_HEIGHT };
    let above_the_zoom = room.left_bottom() - vec2(0.0, size::ZOOM_CLEARANCE);
    match edited_area {
        Some(cells) if cells.top() < room.top() + height && cells.bottom() < above_the_zoom.y - height => {
            (Align2::LEFT_BOTTOM, above_the_zoom)
        }
        _ => (Align2::LEFT_TOP, room.left_top()),
    }
}

fn preview_switch(ui: &Ui, room: Rect, cx: &Context) -> Rect {
    let card = cx.float(ui, "preview", Align2::LEFT_TOP, room.left_top(), |ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        Frame::new().inner_margin(vec2(size::PADDING_TINY, 0.0)).show(ui, |ui| {
            cx.configure(|settings| {
                widgets::checkbox(ui, &mut settings.previews, "Preview births and deaths");
            });
            ui.label(RichText::new("Point at a cell. A click still draws.").small().weak());
        });
    });
    card.rect
}

fn dimensions(area: life::Rect, population: u128) -> String {
    let width = number_text::readable(area.width().into());
    let height = number_text::readable(area.height().into());
    format!("{width} × {height}, {}", number_text::counted(population, "cell"))
}

/// What can be done with the pattern in hand.
pub fn ghost_buttons(ui: &mut Ui, cx: &Context, more: impl FnOnce(&mut Ui)) {
    // A snap decides how it is turned, its phase, and how it lands.
    if cx.get::<Hand>().ghost.as_ref().is_none_or(|ghost| ghost.snap_on(cx.board).is_none()) {
        free_ghost_buttons(ui, cx);
    }
    more(ui);
    cx.action_choice(ui, false, EditCommand::EmptyHand);
}

fn free_ghost_buttons(ui: &mut Ui, cx: &Context) {
    for transform in TRANSFORMS {
        cx.action_choice(ui, false, EditCommand::Transform(transform));
    }
    cx.action_choice(ui, false, EditCommand::RewindGhost);
    cx.action_choice(ui, false, EditCommand::AdvanceGhost);
    if cx.board.permissions().allows(Ability::PasteModes) {
        for mode in [PasteMode::Add, PasteMode::Overwrite, PasteMode::Toggle] {
            cx.action_choice(ui, cx.get::<Hand>().mode == mode, EditCommand::SetPasteMode(mode));
        }
    }
}

fn selection_buttons(ui: &mut Ui, cx: &Context, more: impl Fn(&mut Ui, Slot)) {
    let changes = [EditCommand::Cut, EditCommand::Copy, EditCommand::Delete, EditCommand::Crop];
    for command in changes.into_iter().chain(TRANSFORMS.map(EditCommand::Transform)) {
        cx.action_choice(ui, false, command);
    }
    cx.action_choice(ui, false, DialogCommand::Show(FILL));
    more(ui, Slot::SelectionButtons);
    widgets::popup(&widgets::choice(ui, false, "More…"), |ui| {
        ui.set_width(MORE_WIDTH);
        cx.item(ui, EditCommand::Shrink);
        cx.item(ui, DialogCommand::Show(PLACE));
        cx.item(ui, DialogCommand::Show(TILE));
        cx.item(ui, EditCommand::Invert);
        ui.separator();
        cx.item(ui, EditCommand::AdvancePart(Part::Inside, 1));
        cx.item(ui, EditCommand::AdvancePart(Part::Outside, 1));
        cx.item(ui, DialogCommand::Show(ADVANCE_PART));
        more(ui, Slot::SelectionMenu);
    });
    cx.action_choice(ui, false, EditCommand::Select(None));
}
