//! The panel on the left in the Challenges tab: the levels, chapter by chapter.

use std::sync::Arc;

use bevy_egui::egui::{Button, RichText, ScrollArea, Ui, vec2};

use super::{Game, stars, widgets};
use crate::challenge::{Level, levels};
use crate::game::{Command, Purpose};

pub(super) fn show(ui: &mut Ui, game: &Game, in_play: &Level) {
    ui.heading("Challenges");
    let won: usize = levels().iter().map(|level| usize::from(game.progress.stars(level))).sum();
    ui.label(RichText::new(format!("{won} of {} stars", 3 * levels().len())).small().weak());
    ScrollArea::vertical().id_salt("levels").auto_shrink(false).show(ui, |ui| {
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().button_padding.x) = (1.0, 8.0);
        let own = Some(game.challenges.own_levels.as_slice())
            .filter(|own| !own.is_empty())
            .map(|own| ("From your files", own));
        let chapters = levels()
            .chunk_by(|a, b| a.chapter == b.chapter)
            .map(|chapter| (chapter[0].chapter.as_str(), chapter));
        for (title, chapter) in own.into_iter().chain(chapters) {
            widgets::caption(ui, title);
            ui.add_space(3.0);
            chapter.iter().for_each(|level| row(ui, game, level, level.id == in_play.id));
        }
        ui.add_space(10.0);
        game.button(ui, "Open a level…", "Play a level from a file", Command::AskForPath(Purpose::Level));
    });
}

fn row(ui: &mut Ui, game: &Game, level: &Arc<Level>, is_in_play: bool) {
    let button = Button::selectable(is_in_play, level.title.as_str()).right_text("          ").truncate();
    let row = ui.add(button.min_size(vec2(ui.available_width(), 28.0)));
    row.widget_info(|| {
        bevy_egui::egui::WidgetInfo::labeled(bevy_egui::egui::WidgetType::Button, true, &level.title)
    });
    stars::paint_row(
        ui.painter(),
        game,
        row.rect.right_center() - vec2(26.0, 0.0),
        6.0,
        game.progress.stars(level).into(),
    );
    // The list follows Next and Skip.
    if is_in_play
        && ui.data_mut(|data| {
            std::mem::replace(
                data.get_temp_mut_or_default::<String>("level in view".into()),
                level.id.clone(),
            )
        }) != level.id
    {
        row.scroll_to_me(None);
    }
    game.wire(row, "", Command::Play(Arc::clone(level)));
}
