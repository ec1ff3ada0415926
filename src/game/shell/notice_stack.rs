//! The notices, over the bottom of the board.

use bevy_egui::egui::{Align2, Area, Id, Label, Order, Pos2, Rect, RichText, Sense, Ui, Vec2, vec2};

use crate::game::notices::{Notice, NoticeCommand, Notices};
use crate::game::panel::Context;
use crate::game::theme::{size, style, widgets};

const NOTICE_MARGIN: Vec2 = vec2(10.0, 4.0);
const WIDEST_NOTICE: f32 = 520.0;
/// That of a notice of one line.
const NOTICE_HEIGHT: f32 = 34.0;
/// The width kept beside a notice's text for its frame and its button.
const NOTICE_RESERVED_WIDTH: f32 = 70.0;

/// The notices stack upwards, and skip over `card`.
pub fn show(ui: &Ui, area: Rect, card: Option<Rect>, cx: &Context) {
    let mut at = area.center_bottom() - vec2(0.0, size::GAP);
    for notice in cx.get::<Notices>().iter().rev() {
        let place = Align2::CENTER_BOTTOM.anchor_size(at, vec2(WIDEST_NOTICE, NOTICE_HEIGHT));
        if let Some(card) = card
            && card.intersects(place)
        {
            at.y = card.top() - size::GAP;
        }
        let frame = notice_card(ui, cx, notice, at, area.width());
        at.y -= frame.height() + size::GAP;
    }
}

/// A warning can be dismissed. Any other notice soon goes by itself, and clicks pass through it. Returns its frame.
fn notice_card(ui: &Ui, cx: &Context, notice: &Notice, at: Pos2, room: f32) -> Rect {
    let area = Area::new(Id::new(notice.id)).interactable(notice.is_warning);
    let area = if notice.is_warning {
        area.order(Order::Middle).sense(Sense::CLICK)
    } else {
        area.order(Order::Background).sense(Sense::hover())
    };
    let shown = area.pivot(Align2::CENTER_BOTTOM).fixed_pos(at).fade_in(false).show(ui.ctx(), |ui| {
        style::card(cx.palette, NOTICE_MARGIN.x, NOTICE_MARGIN.y).show(ui, |ui| {
            ui.horizontal(|ui| content(ui, cx, notice, room));
        });
    });
    shown.response.rect
}

fn content(ui: &mut Ui, cx: &Context, notice: &Notice, room: f32) {
    let text = RichText::new(&notice.text);
    let text = if notice.is_warning { style::warning(cx.palette, text) } else { text };
    ui.scope(|ui| {
        ui.set_max_width((room - NOTICE_RESERVED_WIDTH).min(WIDEST_NOTICE));
        widgets::announced(&ui.add(Label::new(text).wrap()));
    });
    if notice.is_warning {
        cx.wire(widgets::close_button(ui, "Dismiss"), "Dismiss", NoticeCommand::Dismiss(notice.id));
    }
}
