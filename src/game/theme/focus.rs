//! Shows which control has the keyboard's focus, whatever kind of control it is.

use bevy_egui::egui::accesskit::{Action, ActionRequest, TreeId};
use bevy_egui::egui::{Context, Event, Id, LayerId, Memory, Order, Stroke, StrokeKind};

use super::size;
use super::widgets::remember;
use crate::picture::Palette;

/// The board is a control too, but its cursor shows its focus.
pub fn board_id() -> Id {
    Id::new("the board")
}

/// The control that has the focus, unless that is the board.
pub fn focused_control(context: &Context) -> Option<Id> {
    context.memory(Memory::focused).filter(|&id| id != board_id())
}

/// Scrolls to a control that has just got the focus. Call it before any control is added.
pub fn scroll_into_view(context: &Context) {
    let focused = focused_control(context);
    let before = remember(context, "the focus", focused);
    if focused == before {
        return;
    }
    let Some(control) = focused.and_then(|id| context.read_response(id)) else { return };
    if !control.interact_rect.expand(size::LINE_THIN).contains_rect(control.rect) {
        // egui acts on this request as it adds the control, which is the only time that a list can be scrolled.
        let request = ActionRequest {
            action: Action::ScrollIntoView,
            target_tree: TreeId::ROOT,
            target_node: control.id.accesskit_id(),
            data: None,
        };
        context.input_mut(|input| input.events.push(Event::AccessKitActionRequest(request)));
    }
}

/// Draws a ring around the focused control. Call it after every control is added.
pub fn paint_ring(context: &Context, palette: &Palette) {
    let Some(control) = focused_control(context).and_then(|id| context.read_response(id)) else { return };
    // A field shows its focus itself.
    if context.text_edit_focused() || !control.interact_rect.is_positive() {
        return;
    }
    let painter = context.layer_painter(LayerId::new(Order::Tooltip, Id::new("focus ring")));
    let ring = control.interact_rect.expand(size::GAP_HAIRLINE);
    painter.rect_stroke(ring, size::RADIUS, Stroke::new(size::LINE_THICK, palette.text), StrokeKind::Outside);
}
