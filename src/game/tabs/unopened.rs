//! A tab whose cells cannot be read: the card that says why, and the tries to read them again.

use std::time::{Duration, Instant};

use bevy::prelude::{Local, Res, ResMut};
use bevy_egui::egui::{Align2, Frame, Label, Rect, RichText, Ui};

use super::command::TabCommand;
use crate::game::document::{Documents, Tabs};
use crate::game::panel::Context;
use crate::game::shortening::shortened;
use crate::game::theme::{size, style};
use crate::game::wake::Wake;

const RETRY_EVERY: Duration = Duration::from_secs(2);
const WIDTH: f32 = 440.0;
/// In characters.
const LONGEST_REASON: usize = 400;

pub(super) fn may_open_later(tabs: Res<Tabs>) -> bool {
    tabs.failure().is_some_and(|failure| failure.may_pass)
}

pub(super) fn retry_when_due(
    mut documents: Documents,
    mut wake: ResMut<Wake>,
    mut due: Local<Option<Instant>>,
) {
    let now = Instant::now();
    if due.take_if(|due| *due <= now).is_some() {
        documents.retry();
        wake.now();
    }
    wake.at(*due.get_or_insert(now + RETRY_EVERY));
}

pub fn card(ui: &Ui, area: Rect, cx: &Context) {
    let Some(failure) = cx.get::<Tabs>().failure() else { return };
    cx.float(ui, "unopened tab", Align2::CENTER_CENTER, area.center(), |ui| {
        Frame::new().inner_margin(size::MARGIN_LARGE).show(ui, |ui| {
            ui.set_width(WIDTH.min(area.width() - 4.0 * size::MARGIN_LARGE));
            ui.label(RichText::new("This tab cannot be opened").font(style::bold(size::TEXT_TITLE)));
            ui.add(Label::new(shortened(&failure.message, LONGEST_REASON)).wrap());
            if failure.may_pass {
                let note = RichText::new("Nothing is deleted. It opens as soon as it can.").weak();
                ui.add(Label::new(note).wrap());
            }
            ui.horizontal(|ui| {
                cx.wire(ui.add(cx.primary("Try again")), "", TabCommand::Retry);
                cx.action(ui, TabCommand::New);
                cx.action(ui, TabCommand::CloseCurrent);
            });
        });
    });
}
