//! What the ghost's card says and offers about snapping.

use bevy_egui::egui::Ui;

use super::aiming::Aiming;
use super::recognising::Recognition;
use crate::building::Held;
use crate::game::editing::{EditCommand, Hand};
use crate::game::panel::Context;
use crate::game::settings::{SettingsCommand, Switch};

/// What the ghost will do where it has snapped to, or else how to make it snap.
pub fn words(cx: &Context) -> Option<String> {
    if let Some(snap) = cx.get::<Hand>().ghost.as_ref()?.snap_on(cx.board) {
        return Some(snap.words.clone());
    }
    if let Some(refusal) = &cx.get::<Aiming>().refusal {
        return Some(refusal.clone());
    }
    let words = match cx.get::<Recognition>().answer.as_ref()?.held {
        Held::Part(_) if cx.playback.is_running() => "Stop the board, and it snaps to a stream.",
        Held::Part(_) => "It snaps to a stream, or to the lane out of a part.",
        // Most gliders are placed with no part in sight.
        Held::Signal(_) if cx.get::<Aiming>().rays.is_empty() => return None,
        Held::Signal(_) => "It snaps to the lane into a part.",
    };
    Some(words.into())
}

pub fn buttons(ui: &mut Ui, cx: &Context) {
    if cx.get::<Hand>().ghost.as_ref().is_some_and(|ghost| ghost.snap_on(cx.board).is_some()) {
        cx.action_choice(ui, false, EditCommand::NextWay);
    }
    if words(cx).is_some() || !cx.settings.snaps {
        cx.action_choice(ui, cx.settings.snaps, SettingsCommand::Toggle(Switch::Snapping));
    }
}
