//! Shows where and when a soup's find will appear.

use bevy_egui::egui::{Align2, FontId, Label, Rect, Ui, vec2};

use super::soup_tab::{FindMark, SoupTabs};
use crate::game::panel::{CellPainter, Context};
use crate::game::simulation::RunCommand;
use crate::game::theme::size;
use crate::number_text::grouped;

const MARK_MARGIN: u32 = 2;

fn mark<'a>(cx: &Context<'a>) -> Option<&'a FindMark> {
    cx.get::<SoupTabs>().marks.get(&cx.board.seed_version().chapter)
}

/// A frame where the find is, or will be.
pub fn marks(cells: &CellPainter, cx: &Context) {
    let Some(FindMark { name, appearance }) = mark(cx) else { return };
    let area = appearance.area_at(cx.board.grid().generation()).grown(MARK_MARGIN);
    cells.outline(area, size::LINE_THICK, cx.palette.gold);
    let above = cells.rect(area).center_top() - vec2(0.0, size::GAP_SMALL);
    let text = cells.painter.layout_no_wrap(
        name.clone(),
        FontId::proportional(size::TEXT_SMALL),
        cx.palette.text.into(),
    );
    let label = Align2::CENTER_BOTTOM.anchor_size(above, text.size());
    cells.painter.rect_filled(label.expand(size::GAP_TINY), size::RADIUS_SMALL, cx.palette.panel);
    cells.painter.galley(label.min, text, cx.palette.text.into());
}

/// Until the find has appeared, says in the top left corner of `room` when it will. Returns the room that is left.
pub fn card(ui: &Ui, room: Rect, cx: &Context) -> Rect {
    let Some(mark) = mark(cx) else { return room };
    let appears_at = mark.appearance.generation;
    if cx.board.grid().generation() >= appears_at {
        return room;
    }
    let card = cx.float(ui, "find", Align2::LEFT_TOP, room.left_top(), |ui| {
        ui.horizontal(|ui| {
            ui.add_space(size::GAP);
            ui.add(Label::new(format!("It appears at generation {}.", grouped(appears_at))).extend());
            cx.button(ui, "Go there", "Or wait, and watch it form", RunCommand::Seek(appears_at));
        });
    });
    room.with_min_y(card.rect.bottom() + size::GAP)
}
