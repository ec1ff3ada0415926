//! The notices, over the bottom of the board.

use bevy_egui::egui::{Align2, Area, Id, Label, Order, Rect, RichText, Sense, Ui, Vec2, vec2};

use crate::game::notices::{NoticeCommand, Notices};
use crate::game::panel::Context;
use crate::game::theme::{size, style, widgets};

const NOTICE_MARGIN: Vec2 = vec2(10.0, 4.0);
const WIDEST_NOTICE: f32 = 520.0;
/// That of a notice of one line.
const NOTICE_HEIGHT: f32 = 34.0;
/// The width kept beside a notice's text for its frame and its button.
const NOTICE_RESERVED_WIDTH: f32 = 70.0;

/// A warning can be dismissed. Any other notice soon goes by itself, and clicks pass through it.
/// They stack upwards, and skip over `card`.
pub fn show(ui: &Ui, area: Rect, card: Option<Rect>, cx: &Context) {
    let mut at = area.center_bottom() - vec2(0.0, size::GAP);
    for notice in cx.get::<Notices>().iter().rev() {
        let place = Align2::CENTER_BOTTOM.anchor_size(at, vec2(WIDEST_NOTICE, NOTICE_HEIGHT));
        if let Some(card) = card.filter(|card| card.intersects(place)) {
            at.y = card.top() - size::GAP;
        }
        let order = if notice.is_warning { Order::Middle } else { Order::Background };
        let card = Area::new(Id::new(notice.id)).order(order).interactable(notice.is_warning);
        let card = card.sense(if notice.is_warning { Sense::CLICK } else { Sense::hover() });
        let card = card.pivot(Align2::CENTER_BOTTOM).fixed_pos(at).fade_in(false).show(ui.ctx(), |ui| {
            style::card(cx.palette, NOTICE_MARGIN.x, NOTICE_MARGIN.y).show(ui, |ui| {
                ui.horizontal(|ui| {
                    let text = RichText::new(&notice.text);
                    let text = if notice.is_warning { style::warning(cx.palette, text) } else { text };
                    ui.scope(|ui| {
                        ui.set_max_width((area.width() - NOTICE_RESERVED_WIDTH).min(WIDEST_NOTICE));
                        widgets::announced(&ui.add(Label::new(text).wrap()));
                    });
                    if notice.is_warning {
                        cx.wire(
                            widgets::close_button(ui, "Dismiss"),
                            "Dismiss",
                            NoticeCommand::Dismiss(notice.id),
                        );
                    }
                });
            });
        });
        at.y -= card.response.rect.height() + size::GAP;
    }
}
