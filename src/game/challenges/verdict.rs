//! The card that celebrates a win, or says why an answer lost.

use bevy_egui::egui::{
    Id, Label, Pos2, Rect, Response, RichText, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::attempt::Attempt;
use super::command::ChallengeCommand;
use super::own_levels::OwnLevels;
use super::stars;
use super::visits::next_level;
use crate::challenge::Outcome;
use crate::game::cursor::Cursor;
use crate::game::panel::Context;
use crate::game::simulation::RunCommand;
use crate::game::theme::{size, style, widgets};

const SECONDS_TO_A_STAR: f32 = 0.22;
const CONFETTI_SECONDS: f32 = 1.6;
const STARS_SIZE: Vec2 = vec2(100.0, 30.0);
const STAR_RADIUS: f32 = 14.0;
const CHEER_TEXT: f32 = 16.0;
/// How far above the bottom of the board the confetti starts.
const CONFETTI_RAISE: f32 = 80.0;

/// The outcome, and the seconds since it was first shown. `None` until there is an outcome.
fn revealed<'a>(ui: &Ui, cx: &Context<'a>) -> Option<(&'a Outcome, f32)> {
    let now = ui.input(|input| input.time);
    let key = Id::new("verdict since");
    let Some(outcome) = cx.get::<Attempt>().outcome() else {
        ui.data_mut(|data| data.remove::<f64>(key));
        return None;
    };
    let since = ui.data_mut(|data| *data.get_temp_mut_or(key, now));
    // With less motion, every animation is over before it begins.
    let age = if cx.settings.less_motion { f32::INFINITY } else { (now - since) as f32 };
    Some((outcome, age))
}

/// The confetti of a win. The card itself is in the panel, so that it hides no cell.
pub fn celebrate(ui: &Ui, area: Rect, cx: &Context) {
    if let Some((Outcome::Won { .. }, age)) = revealed(ui, cx)
        && age < CONFETTI_SECONDS
    {
        confetti(ui, area, cx, area.center_bottom() - vec2(0.0, CONFETTI_RAISE), age);
        ui.ctx().request_repaint();
    }
}

pub fn card(ui: &mut Ui, cx: &Context) {
    let revealed = revealed(ui, cx);
    let is_fresh = !widgets::remember(ui.ctx(), "a verdict is shown", revealed.is_some());
    let Some((outcome, age)) = revealed else { return };
    let frame = style::card(cx.palette, size::MARGIN, size::MARGIN).fill(cx.palette.board.into());
    frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().interact_size.y = size::CONTROL_HEIGHT_SMALL;
        ui.spacing_mut().button_padding.x = size::PADDING_COMPACT;
        match outcome {
            &Outcome::Won { score, stars } => won(ui, cx, score, stars, age, is_fresh),
            Outcome::Lost(why) => lost(ui, cx, why, is_fresh),
        }
    });
}

fn won(ui: &mut Ui, cx: &Context, score: u32, stars: u8, age: f32, is_fresh: bool) {
    let level = &cx.get::<Attempt>().level;
    ui.horizontal_wrapped(|ui| {
        let row = ui.allocate_response(STARS_SIZE, Sense::hover());
        let frame = row.rect;
        row.widget_info(|| {
            WidgetInfo::labeled(WidgetType::Image, true, format!("{stars} of {} stars", stars::COUNT))
        });
        widgets::announced(&row);
        stars::paint_row(
            ui.painter(),
            cx.palette,
            frame.center(),
            STAR_RADIUS,
            (age / SECONDS_TO_A_STAR).min(stars.into()),
        );
        let cheer = match stars {
            1 => "Solved!",
            2 => "Well done!",
            _ if level.is_better(score, level.par) => "Superb!",
            _ => "Perfect!",
        };
        widgets::announced(&ui.add(Label::new(RichText::new(cheer).font(style::bold(CHEER_TEXT))).extend()));
    });
    let is_made_here = cx.get::<OwnLevels>().is_made_here(level);
    let par = if is_made_here {
        "That is its par when you share it".into()
    } else {
        format!("Par is {}", crate::number_text::grouped(level.par.into()))
    };
    ui.label(format!("{}. {par}.", level.score_in_words(score)));
    if cx.get::<Attempt>().has_left_debris() {
        widgets::announced(&ui.label("It leaves debris behind. Three stars take a win that leaves none."));
    } else if score == level.par && level.is_par_the_best() {
        ui.label(RichText::new("That is proved to be the best.").small().weak());
    }
    if is_made_here && score == 0 {
        widgets::fault(ui, "It is won with nothing placed, so it is no puzzle yet.");
    }
    ui.horizontal_wrapped(|ui| {
        let next = next_level(level);
        let ends_tutorial = level.is_tutorial() && next.as_ref().is_some_and(|next| !next.is_tutorial());
        if ends_tutorial {
            ui.label("That is the tutorial: you know all of Life's rules.");
        }
        let button = if is_made_here {
            cx.wire(
                cx.primary_if(ui, score > 0, "Copy the level"),
                "As text, to share",
                ChallengeCommand::Share,
            )
        } else if ends_tutorial {
            cx.wire(
                cx.primary_if(ui, true, "Make your own"),
                "In the sandbox",
                ChallengeCommand::TryFirstIdea,
            )
        } else if next.is_some() {
            cx.wire(cx.primary_if(ui, true, "Next level"), "", ChallengeCommand::Next)
        } else {
            cx.wire(cx.primary_if(ui, true, "To the sandbox"), "", ChallengeCommand::Leave)
        };
        offer_to_enter(&button, cx, is_fresh);
        if ends_tutorial {
            cx.button(ui, "Next level", "On to the puzzles", ChallengeCommand::Next);
        }
        cx.button(ui, "Retry", "Go back to what you placed", RunCommand::Reset);
    });
}

/// For whoever is playing by keys, a new verdict's main button takes the focus.
fn offer_to_enter(button: &Response, cx: &Context, is_fresh: bool) {
    if is_fresh && cx.get::<Cursor>().cell().is_some() {
        button.request_focus();
    }
}

fn lost(ui: &mut Ui, cx: &Context, why: &str, is_fresh: bool) {
    widgets::announced(
        &ui.label(style::warning(cx.palette, "Not yet").font(style::bold(size::TEXT_HEADING))),
    );
    widgets::announced(&ui.label(why));
    let attempt = cx.get::<Attempt>();
    if let Some(fault) = attempt.fault() {
        ui.label(style::warning(cx.palette, format!("Marked on the board: {}.", fault.words)).small());
        cx.wire(
            ui.link(format!("At generation {}", fault.generation)),
            "Go there",
            RunCommand::Seek(fault.generation),
        );
    }
    ui.horizontal_wrapped(|ui| {
        let retry = cx.wire(ui.add(cx.primary("Retry")), "Go back to what you placed", RunCommand::Reset);
        offer_to_enter(&retry, cx, is_fresh);
        // The case on the board is right, so the loss is in another.
        if let Some(cases) = attempt.cases()
            && cases[attempt.level.case]
            && let Some(failed) = cases.iter().position(|is_right| !is_right)
        {
            let level = attempt.level.with_case(failed);
            cx.button(ui, "Show that case", "", ChallengeCommand::Play(level.into()));
        }
    });
}

/// Cells that fly up from the card and fall.
fn confetti(ui: &Ui, area: Rect, cx: &Context, from: Pos2, age: f32) {
    const SEED: u64 = 1970;
    const PIECES: usize = 72;
    // Directions, in radians anticlockwise from the right.
    const LEAST_ANGLE: f32 = 0.5;
    const ANGLE_SPREAD: f32 = 2.14;
    // Speeds are in points per second.
    const LEAST_SPEED: f32 = 250.0;
    const SPEED_SPREAD: f32 = 450.0;
    const GRAVITY: f32 = 660.0;
    const LEAST_SIDE: f32 = 5.0;
    const SIDE_SPREAD: f32 = 6.0;
    const CORNER_RADIUS: f32 = 2.0;

    let painter = ui.painter().with_clip_rect(area);
    let mut random = fastrand::Rng::with_seed(SEED);
    for colour in [cx.palette.gold, cx.palette.alive, cx.palette.cool].into_iter().cycle().take(PIECES) {
        let direction = Vec2::angled(-LEAST_ANGLE - random.f32() * ANGLE_SPREAD);
        let velocity = direction * (LEAST_SPEED + random.f32() * SPEED_SPREAD);
        let at = from + velocity * age + vec2(0.0, GRAVITY / 2.0 * age * age);
        let side = (LEAST_SIDE + random.f32() * SIDE_SPREAD) * (1.0 - age / CONFETTI_SECONDS).sqrt();
        painter.rect_filled(Rect::from_center_size(at, Vec2::splat(side)), CORNER_RADIUS, colour);
    }
}
