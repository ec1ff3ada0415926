//! The card that celebrates a win, or says why an answer lost.

use bevy_egui::egui::{
    Align2, Frame, Id, Pos2, Rect, RichText, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::brief::next_level;
use super::{Game, stars, style};
use crate::challenge::{Level, Outcome};
use crate::game::Command;

const SECONDS_TO_A_STAR: f32 = 0.22;
const CONFETTI_SECONDS: f32 = 1.6;
const WIDTH: f32 = 250.0;

pub(super) fn show(ui: &Ui, area: Rect, game: &Game) {
    let shown =
        game.challenges.attempt.as_ref().and_then(|attempt| Some((&attempt.level, attempt.outcome()?)));
    let (now, key) = (ui.input(|input| input.time), Id::new("verdict since"));
    let Some((level, outcome)) = shown else { return ui.data_mut(|data| data.remove::<f64>(key)) };
    let age = (now - ui.data_mut(|data| *data.get_temp_mut_or(key, now))) as f32;
    // Beside the zoom buttons if there is room, and otherwise above them.
    let at = area.center_bottom() - vec2(0.0, if area.width() > WIDTH + 420.0 { 0.0 } else { 42.0 });
    let card = game.float(
        ui,
        if matches!(outcome, Outcome::Won { .. }) { "won" } else { "lost" },
        Align2::CENTER_BOTTOM,
        at,
        |ui| {
            Frame::new().inner_margin(8).show(ui, |ui| {
                ui.set_width(WIDTH);
                match outcome {
                    &Outcome::Won { score, stars } => won(ui, game, level, score, stars, age),
                    Outcome::Lost(why) => lost(ui, game, why),
                }
            });
        },
    );
    if matches!(outcome, Outcome::Won { .. }) && age < CONFETTI_SECONDS {
        confetti(ui, area, game, card.rect.center_top(), age);
        ui.ctx().request_repaint();
    }
}

fn won(ui: &mut Ui, game: &Game, level: &Level, score: u32, stars: u8, age: f32) {
    ui.horizontal(|ui| {
        let (frame, row) = ui.allocate_exact_size(vec2(100.0, 30.0), Sense::hover());
        row.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, format!("{stars} of 3 stars")));
        stars::paint_row(
            ui.painter(),
            game,
            frame.center(),
            14.0,
            (age / SECONDS_TO_A_STAR).min(stars.into()),
        );
        let cheer = if level.is_better(score, level.par) {
            "Better than par!"
        } else {
            ["Solved!", "Well done!", "Perfect!"][usize::from(stars - 1)]
        };
        ui.label(RichText::new(cheer).font(style::bold(17.0)));
    });
    ui.label(format!("{}. Par is {}.", level.score_in_words(score), crate::count::grouped(level.par.into())));
    ui.horizontal(|ui| {
        match next_level(level) {
            Some(next) => game.wire(ui.add(game.primary("Next level")), "", Command::Play(next)),
            None => game.wire(ui.add(game.primary("To the sandbox")), "", Command::ShowSandbox),
        };
        game.button(ui, "Retry", "Go back to what you placed", Command::Reset);
    });
}

fn lost(ui: &mut Ui, game: &Game, why: &str) {
    ui.label(RichText::new("Not yet").font(style::bold(15.0)).color(game.palette.warm));
    ui.label(why);
    game.wire(ui.add(game.primary("Retry")), "Go back to what you placed", Command::Reset);
}

/// Cells that fly up from the card and fall.
fn confetti(ui: &Ui, area: Rect, game: &Game, from: Pos2, age: f32) {
    let (painter, mut random) = (ui.painter().with_clip_rect(area), fastrand::Rng::with_seed(1970));
    for colour in [game.palette.gold, game.palette.alive, game.palette.cool].into_iter().cycle().take(72) {
        let velocity = Vec2::angled(-0.5 - random.f32() * 2.14) * (250.0 + random.f32() * 450.0);
        let at = from + velocity * age + vec2(0.0, 330.0 * age * age);
        let side = (5.0 + random.f32() * 6.0) * (1.0 - age / CONFETTI_SECONDS).sqrt();
        painter.rect_filled(Rect::from_center_size(at, Vec2::splat(side)), 2, colour);
    }
}
