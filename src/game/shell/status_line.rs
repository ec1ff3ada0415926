//! The words along the bottom of the board: the pointer's cell, the cursor's keys, and the first hint.

use bevy_egui::egui::{Align2, FontId, Rect, Ui, Vec2, vec2};

use crate::game::cursor::Cursor;
use crate::game::editing::Hand;
use crate::game::mode::Mode;
use crate::game::panel::Context;
use crate::game::stage::Stage;
use crate::game::theme::size;

/// Over a board wider than this, the hint fits beside the zoom buttons.
const HINT_BESIDE_ZOOM_WIDTH: f32 = 800.0;
/// Likewise for the cursor's keys.
const KEYS_BESIDE_ZOOM_WIDTH: f32 = 660.0;
const STATUS_PADDING: Vec2 = vec2(8.0, 5.0);

/// Painted without widgets, so that clicks reach the board under it.
pub fn show(ui: &Ui, area: Rect, cx: &Context, mode: Mode) {
    let paint_label = |text: String, pivot: Align2, at, colour: crate::picture::Rgb| {
        let text = ui.painter().layout(
            text,
            FontId::proportional(size::TEXT_SMALL),
            colour.into(),
            area.width() - STATUS_PADDING.x * 2.0,
        );
        let frame = pivot.anchor_size(at, text.size() + STATUS_PADDING * 2.0);
        ui.painter().rect_filled(frame, size::RADIUS, cx.palette.panel);
        ui.painter().galley(frame.min + STATUS_PADDING, text, colour.into());
    };
    if let Some(cell) = cx.pointed {
        let dragged = cx.get::<Hand>().dragged_by().filter(|&offset| offset != (0, 0));
        let offset = dragged.map(|(dx, dy)| format!("   moved {dx:+}, {dy:+}")).unwrap_or_default();
        let has_room = area.width() > KEYS_BESIDE_ZOOM_WIDTH || !mode.has_controls();
        let keys = if has_room { cursor_keys(cx, mode) } else { "" };
        paint_label(
            format!("x {}   y {}{offset}{keys}", cell.x, cell.y),
            Align2::LEFT_BOTTOM,
            area.left_bottom(),
            cx.palette.quiet_text,
        );
    }
    if mode == Mode::Sandbox && has_done_nothing(cx) {
        let at = if area.width() > HINT_BESIDE_ZOOM_WIDTH {
            area.center_bottom() - vec2(0.0, size::GAP_SMALL)
        } else {
            area.center_bottom() - vec2(0.0, size::ZOOM_CLEARANCE)
        };
        paint_label(
            "Click cells to bring them to life, then press Start.".into(),
            Align2::CENTER_BOTTOM,
            at,
            cx.palette.text,
        );
    }
}

/// Whether the player has yet to draw, open or run anything on this board.
fn has_done_nothing(cx: &Context) -> bool {
    cx.get::<Hand>().ghost.is_none()
        && cx.get::<Cursor>().cell().is_none()
        && !cx.board.can_undo()
        && !cx.board.can_redo()
        && !cx.board.has_unsaved_work()
        && cx.board.file().is_none()
        && cx.board.grid().generation() == 0
}

/// What Enter and Space do, while the cursor is shown.
fn cursor_keys(cx: &Context, mode: Mode) -> &'static str {
    let cursor = cx.get::<Cursor>();
    if cursor.cell().is_none() || cx.get::<Stage>().has_focus {
        return "";
    }
    if cursor.is_dragging() {
        return "      Arrows drag · Enter lets go";
    }
    if cx.get::<Hand>().is_holding() {
        return "      Enter places it · Esc cancels";
    }
    if cursor.is_stretching() {
        return "      Enter finishes selecting";
    }
    if cx.board.selection().is_some() {
        return "      Shift+arrows move the selected cells · Esc deselects";
    }
    match mode {
        Mode::Sandbox => "      Enter clicks · Shift+arrows select · Space starts and stops",
        Mode::Challenges => "      Enter clicks · Space starts and stops",
        Mode::Duel => "      Enter clicks · Space confirms",
        Mode::Daily => "      Enter clicks",
        Mode::Discover => "",
    }
}
