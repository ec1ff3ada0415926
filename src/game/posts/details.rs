//! What Details says about the pattern's script.

use bevy_egui::egui::{RichText, Ui};

use super::command::PostCommand;
use crate::game::panel::Context;
use crate::game::shortening::shortened;
use crate::game::theme::widgets;
use crate::number_text::grouped;

const MOST_CHARACTERS: usize = 600;

pub fn show(ui: &mut Ui, cx: &Context) {
    let followed: Vec<String> = cx
        .playback
        .cues
        .iter()
        .flat_map(|cues| {
            [
                cues.presentation.track.map(|_| "The view moves with the pattern.".into()),
                cues.loops_at().map(|end| format!("It begins again at generation {}.", grouped(end))),
                cues.stops_at().map(|end| format!("It stops at generation {}.", grouped(end))),
            ]
        })
        .flatten()
        .collect();
    let unfollowed = &cx.board.script().unfollowed;
    if followed.is_empty() && unfollowed.is_empty() {
        return;
    }
    ui.separator();
    ui.heading("LifeViewer script");
    if !followed.is_empty() {
        ui.label(RichText::new(followed.join(" ")).small());
        widgets::button_row(ui, |ui| {
            cx.action(ui, PostCommand::StopFollowing);
        });
    }
    if !unfollowed.is_empty() {
        let names = shortened(&unfollowed.join(", "), MOST_CHARACTERS);
        ui.label(RichText::new(format!("Not followed, but saved with it: {names}.")).small().weak());
    }
}
