//! The labels on the board. They take clicks only while the Label tool is in hand.

use bevy::math::DVec2;
use bevy_egui::egui::{
    Align, Color32, CursorIcon, FontId, Id, PointerButton, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, WidgetType, text::LayoutJob, vec2,
};

use super::command::LabelCommand;
use crate::game::editing::{Hand, Tool};
use crate::game::panel::{CellPainter, Context};
use crate::game::shortening::shortened;
use crate::game::stage::Stage;
use crate::game::theme::size;
use crate::life::{self, Point};

/// With more labels than this in view none is drawn, since they could not be told apart.
const MOST_IN_VIEW: usize = 500;
const MOST_CHARACTERS: usize = 400;
const WIDEST_TEXT: f32 = 480.0;
const PADDING: Vec2 = vec2(size::PADDING_TINY, size::MARGIN_TINY);

pub fn show(ui: &Ui, cells: &CellPainter, cx: &Context) {
    let hand = cx.get::<Hand>();
    let room = cells.painter.clip_rect();
    let is_editing = hand.tool == Tool::Label && hand.ghost.is_none() && !cx.get::<Stage>().has_menu;
    if is_editing {
        let board = ui.interact(room, Id::new("new label"), Sense::CLICK).on_hover_cursor(CursorIcon::Text);
        if board.clicked()
            && let Some(point) = board.interact_pointer_pos()
        {
            cx.send(LabelCommand::Begin(cell_under(point, ui, cx)));
        }
    }
    let origin = cx.board.label_origin();
    let generation = cx.board.grid().generation();
    let middle_of = |cell: Point| cells.rect(life::Rect::spanning(cell, cell)).center();
    let in_view = cx.board.labels().iter().enumerate().filter_map(|(index, label)| {
        let cell = label.cell_at(generation)?.offset(origin.x, origin.y);
        let is_in_view = life::Rect::EVERYTHING.contains(cell) && room.contains(middle_of(cell));
        is_in_view.then_some((index, label, cell))
    });
    let in_view: Vec<_> = in_view.take(MOST_IN_VIEW + 1).collect();
    if in_view.len() > MOST_IN_VIEW {
        return;
    }
    let mut taken: Vec<Rect> = Vec::new();
    for (index, label, cell) in in_view {
        let text = cells.painter.layout_job(layout(&label.text, cx.palette.text.into()));
        let mut frame = Rect::from_center_size(middle_of(cell), text.size() + PADDING * 2.0);
        if is_editing {
            let (dx, dy) = interact(ui, cx, index, &label.text, frame.intersect(room));
            frame.set_center(middle_of(cell.offset(dx, dy)));
        } else if label.text.trim().is_empty() || taken.iter().any(|other| other.intersects(frame)) {
            // Zoomed out, labels would cover each other and all the cells.
            continue;
        }
        taken.push(frame);
        let outline =
            Stroke::new(size::LINE_THIN, if is_editing { cx.palette.cool } else { cx.palette.outline });
        cells.painter.rect(frame, size::RADIUS_SMALL, cx.palette.panel, outline, StrokeKind::Inside);
        cells.painter.galley(frame.center_top() + vec2(0.0, PADDING.y), text, Color32::PLACEHOLDER);
    }
}

fn layout(text: &str, colour: Color32) -> LayoutJob {
    let text = shortened(text, MOST_CHARACTERS);
    let job = LayoutJob::simple(text, FontId::proportional(size::TEXT_BODY), colour, WIDEST_TEXT);
    LayoutJob { halign: Align::Center, ..job }
}

/// Lets a label be clicked or dragged. Returns by how many cells it has been dragged so far.
fn interact(ui: &Ui, cx: &Context, index: usize, text: &str, frame: Rect) -> (i64, i64) {
    let id = Id::new(("label", index));
    let label = ui.interact(frame, id, Sense::CLICK | Sense::DRAG).on_hover_cursor(CursorIcon::Move);
    label.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, shortened(text, MOST_CHARACTERS)));
    if label.clicked() {
        cx.send(LabelCommand::Open(index));
    }
    // egui forgets where the press was in the frame of the release.
    if label.is_pointer_button_down_on()
        && let Some(press) = ui.input(|input| input.pointer.press_origin())
    {
        ui.data_mut(|data| data.insert_temp(id, press));
    }
    let is_dropped = label.drag_stopped_by(PointerButton::Primary);
    if !is_dropped && !label.dragged_by(PointerButton::Primary) {
        return (0, 0);
    }
    let Some(press) = ui.data(|data| data.get_temp::<Pos2>(id)) else { return (0, 0) };
    let Some(pointer) = label.interact_pointer_pos() else { return (0, 0) };
    let from = cell_under(frame.center(), ui, cx);
    let to = cell_under(frame.center() + (pointer - press), ui, cx);
    let dx = to.x.saturating_sub(from.x);
    let dy = to.y.saturating_sub(from.y);
    if is_dropped {
        cx.send(LabelCommand::Move(index, dx, dy));
    }
    (dx, dy)
}

fn cell_under(point: Pos2, ui: &Ui, cx: &Context) -> Point {
    cx.view.cell_at(DVec2::new(point.x.into(), point.y.into()) * f64::from(ui.pixels_per_point()))
}
