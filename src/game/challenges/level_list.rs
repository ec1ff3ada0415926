//! The panel on the left in Challenges: the levels, chapter by chapter.

use std::sync::Arc;

use bevy_egui::egui::{Button, RichText, ScrollArea, Ui, WidgetInfo, WidgetType, vec2};

use super::attempt::Attempt;
use super::command::{ChallengeCommand, OPEN_LEVEL};
use super::own_levels::OwnLevels;
use super::progress::Progress;
use super::stars;
use crate::challenge::{Level, levels};
use crate::game::panel::Context;
use crate::game::picker::PickerCommand;
use crate::game::theme::{size, widgets};
use crate::number_text::counted;

const ROW_HEIGHT: f32 = 28.0;
const GAP_UNDER_CHAPTER: f32 = 3.0;
const STAR_RADIUS: f32 = 6.0;
/// From a row's right end to the centre of its stars.
const STARS_INSET: f32 = 26.0;

pub fn show(ui: &mut Ui, cx: &Context) {
    ui.heading("Challenges");
    let stars_of = |level: &Arc<Level>| usize::from(cx.get::<Progress>().stars(level));
    let (classic, current): (Vec<_>, Vec<_>) = levels().iter().partition(|level| level.is_classic());
    let won: usize = current.iter().copied().map(stars_of).sum();
    let won_in_classic: usize = classic.iter().copied().map(stars_of).sum();
    let more = if won_in_classic > 0 { format!(", and {won_in_classic} in Classic") } else { String::new() };
    ui.label(RichText::new(format!("{won} of {} stars{more}", stars::COUNT * current.len())).small().weak());
    ScrollArea::vertical().id_salt("levels").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = size::GAP_HAIRLINE;
        ui.spacing_mut().button_padding.x = size::PADDING_SMALL;
        let own: Vec<_> = cx.get::<OwnLevels>().iter().cloned().collect();
        if !own.is_empty() {
            section(ui, cx, "Your own, and shared", &own);
        }
        for chapter in levels().chunk_by(|a, b| a.chapter == b.chapter) {
            section(ui, cx, &chapter[0].chapter, chapter);
        }
        ui.add_space(size::GAP_HUGE);
        ui.spacing_mut().item_spacing.y = size::GAP_SMALL;
        cx.action(ui, ChallengeCommand::BeginMaking);
        cx.action(ui, ChallengeCommand::OpenClipboard);
        cx.action(ui, PickerCommand::Ask(OPEN_LEVEL));
    });
}

fn section(ui: &mut Ui, cx: &Context, title: &str, levels: &[Arc<Level>]) {
    let in_play = &cx.get::<Attempt>().level;
    widgets::caption(ui, title);
    ui.add_space(GAP_UNDER_CHAPTER);
    for level in levels {
        row(ui, cx, level, level.id == in_play.id);
    }
}

fn row(ui: &mut Ui, cx: &Context, level: &Arc<Level>, is_in_play: bool) {
    // The spaces keep room for the stars.
    let button = Button::selectable(is_in_play, level.title.as_str()).right_text("          ").truncate();
    let row = ui.add(button.min_size(vec2(ui.available_width(), ROW_HEIGHT)));
    row.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &level.title));
    let won = cx.get::<Progress>().stars(level);
    ui.ctx().accesskit_node_builder(row.id, |node| node.set_description(counted(won.into(), "star")));
    stars::paint_row(
        ui.painter(),
        cx.palette,
        row.rect.right_center() - vec2(STARS_INSET, 0.0),
        STAR_RADIUS,
        won.into(),
    );
    // Scroll to the level in play when it changes, as after Next or Skip.
    if is_in_play && widgets::remember(ui.ctx(), "level in view", level.id.clone()) != level.id {
        row.scroll_to_me(None);
    }
    cx.wire(row, "", ChallengeCommand::Play(Arc::clone(level)));
}
