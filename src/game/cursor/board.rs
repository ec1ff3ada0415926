//! The board as a control: it takes the focus, draws the cursor, and says the cursor's cell.

use bevy_egui::egui::accesskit::Role;
use bevy_egui::egui::{EventFilter, FocusDirection, Key, Memory, Popup, Sense, Ui, WidgetInfo, WidgetType};

use super::command::CursorCommand;
use super::state::Cursor;
use crate::game::dialog::OpenDialog;
use crate::game::panel::{CellPainter, Context};
use crate::game::theme::focus::{board_id, focused_control};
use crate::game::theme::widgets;
use crate::life::{Point, Rect};

const NAME: &str = "Cells. The arrow keys move, and Enter clicks";
const LINE: f32 = 3.0;
/// A line of the board's colour keeps the cursor clear of a live cell.
const BACKING_LINE: f32 = 6.0;

/// `remarks` gives whatever a mode has to say about a cell.
pub fn show(ui: &Ui, cells: &CellPainter, cx: &Context, remarks: impl Fn(Point) -> Vec<&'static str>) {
    take_focus(ui, cells, cx);
    let Some(cell) = cx.get::<Cursor>().cell() else { return };
    if focused_control(ui.ctx()).is_some() {
        return;
    }
    cells.outline(Rect::at(cell, 1, 1), BACKING_LINE, cx.palette.board);
    cells.outline(Rect::at(cell, 1, 1), LINE, cx.palette.text);

    let grid = cx.board.grid();
    let mut words = vec![format!("x {}, y {}", cell.x, cell.y)];
    // On a running board the state would be said again in every generation.
    if !cx.playback.is_playing() {
        words.push(grid.rule().state_name(grid.state(cell)).into());
    }
    words.extend(remarks(cell).into_iter().map(String::from));
    if cx.board.region().is_some_and(|region| region.contains(cell)) {
        words.push("selected".into());
    }
    widgets::announce(ui, "the cursor's cell", &words.join(", "));
}

/// The board has the focus while the cursor is shown and no other control has it.
fn take_focus(ui: &Ui, cells: &CellPainter, cx: &Context) {
    let cursor = cx.get::<Cursor>();
    let board = ui.interact(cells.painter.clip_rect(), board_id(), Sense::FOCUSABLE);
    board.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, NAME));
    // This role has a screen reader pass the arrow keys on.
    ui.ctx().accesskit_node_builder(board.id, |node| node.set_role(Role::Application));

    let requests_seen = widgets::remember(ui.ctx(), "the cursor's focus requests", cursor.focus_requests);
    let was_shown = widgets::remember(ui.ctx(), "the cursor is shown", cursor.is_shown);
    let has_new_request = requests_seen != cursor.focus_requests && !ui.ctx().text_edit_focused();
    let is_covered = cx.get::<OpenDialog>().0.is_some() || Popup::is_any_open(ui.ctx());
    let focused = ui.memory(Memory::focused);
    let wants_focus = if focused.is_some() { has_new_request } else { cursor.is_shown };
    // Tab takes the focus away for the rest of the pass, on its way to the next control.
    let is_tabbing = ui.input(|input| input.key_pressed(Key::Tab));
    if wants_focus && !is_covered && !is_tabbing {
        board.request_focus();
    }
    if !ui.memory(|memory| memory.has_focus(board.id)) {
        return;
    }
    if was_shown && !cursor.is_shown {
        return board.surrender_focus();
    }
    if !cursor.is_shown {
        cx.send(CursorCommand::Show);
    }
    // A menu that Tab has left would keep the arrow keys from the board.
    if board.gained_focus() {
        Popup::close_all(ui.ctx());
    }
    ui.memory_mut(|memory| {
        let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
        memory.set_focus_lock_filter(board.id, arrows);
        // The filter holds only from the second frame with the focus.
        memory.move_focus(FocusDirection::None);
    });
}
