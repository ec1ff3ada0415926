//! The panel on the right in a duel: the score, the move, the replay, and new games.

use bevy_egui::egui::{Button, Frame, Grid, Panel, RichText, ScrollArea, Ui, WidgetInfo, WidgetType, vec2};

use super::command::DuelCommand;
use super::lesson::advice;
use super::marks::colour_of;
use super::record::{DuelRecord, Opponent};
use super::rules_panel;
use super::table::{Choice, Table};
use crate::duel::{DuelEnd, Effect, Position, Side, Strength, TURNS};
use crate::game::panel::Context;
use crate::game::theme::{icons, size, style, widgets};
use crate::number_text;

const SCORE_TEXT: f32 = 26.0;
/// The words about the move keep this much room, so that the buttons under them stay put.
const STATUS_HEIGHT: f32 = 120.0;
const OPPONENTS: [(Opponent, &str); 5] = [
    (Opponent::Computer(Strength::Easy), "Easy"),
    (Opponent::Computer(Strength::Medium), "Medium"),
    (Opponent::Computer(Strength::Hard), "Hard"),
    (Opponent::Friend, "A friend"),
    (Opponent::Teacher, "Learn"),
];

pub fn show(ui: &mut Ui, cx: &Context) {
    let table = cx.get::<Table>();
    let record = cx.get::<DuelRecord>();
    let position = table.position(record);
    let previewed = table.previewed(record, cx.pointed);
    let effect = Effect::new(position, previewed.applied_to(position));
    // The replay's slider is fixed to the bottom, since all that is above it changes height as it is dragged.
    let foot = Panel::bottom("replay").resizable(false).show_separator_line(false).frame(Frame::NONE);
    if !record.duel.moves().is_empty() {
        foot.show(ui, |ui| replay(ui, cx, position.turn(), record.duel.moves().len()));
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        score(ui, cx, position, effect, previewed != Choice::None);
        ui.separator();
        ui.scope(|ui| {
            ui.set_min_height(STATUS_HEIGHT);
            status(ui, table, record, position);
            if let Some(whole) = previewed.whole() {
                judgement(ui, effect, table.suggested == Some(whole));
            }
        });
        widgets::button_row(ui, |ui| buttons(ui, cx, table, record));
        if record.opponent == Opponent::Teacher && table.replayed.is_none() {
            cx.note(ui, advice(position, &table.choice));
        }
        new_games(ui, cx, record);
        // A wide window has the rules in a panel of their own.
        if !style::is_roomy(ui) {
            ui.separator();
            rules_panel::content(ui, cx);
        }
    });
}

fn judgement(ui: &mut Ui, effect: Effect, is_suggested: bool) {
    let why = if is_suggested { "This looks best for the next generation. " } else { "" };
    let words = RichText::new(format!("{why}{}", effect.sentence())).font(style::bold(size::TEXT_BODY));
    widgets::announced(&ui.label(words));
}

fn replay(ui: &mut Ui, cx: &Context, shown: u8, played: usize) {
    widgets::caption(ui, "Replay");
    let mut turn = usize::from(shown);
    cx.slider(ui, "Replay", &mut turn, played, ui.available_width())
        .on_hover_text("In a replay, Left and Right step");
    if turn != usize::from(shown) {
        cx.send(DuelCommand::Replay(turn as u8));
    }
}

fn new_games(ui: &mut Ui, cx: &Context, record: &DuelRecord) {
    widgets::caption(ui, "A new game");
    widgets::button_row(ui, |ui| {
        for (opponent, name) in OPPONENTS {
            cx.wire(
                ui.add(Button::new(name).selected(opponent == record.opponent)),
                "",
                DuelCommand::New(opponent),
            );
        }
    });
    if record.previous.is_some() {
        cx.wire(ui.link("Back to the game before"), "", DuelCommand::Previous);
    }
}

/// Each side's cells now, and in the next generation without the move and with it.
fn score(ui: &mut Ui, cx: &Context, position: Position, effect: Effect, has_move: bool) {
    const SIDES: [Side; 2] = [Side::Green, Side::Orange];
    let spacing = vec2(size::GAP_LARGE, size::GAP_TINY);
    let names =
        if style::is_roomy(ui) { ["Next, no move", "Next, this move"] } else { ["No move", "This move"] };
    Grid::new("score").spacing(spacing).min_row_height(size::TEXT_ROW_HEIGHT).show(ui, |ui| {
        ui.label(RichText::new("Cells").small().weak());
        for side in SIDES {
            ui.label(RichText::new(format!("{side:?}")).small().weak());
        }
        ui.end_row();
        ui.label("Now");
        for side in SIDES {
            let count = RichText::new(position.population(side).to_string()).font(style::bold(SCORE_TEXT));
            ui.label(count.color(colour_of(cx, side)));
        }
        ui.end_row();
        if position.ending().is_some() {
            return;
        }
        let with_move = if has_move { Some(effect.with_move) } else { None };
        for (name, next) in [(names[0], Some(effect.anyway)), (names[1], with_move)] {
            ui.label(RichText::new(name).small());
            for side in SIDES {
                let count = next.map_or("–".into(), |next| next.population(side).to_string());
                let spoken = format!("{name}, {side:?}: {count}");
                ui.label(count).widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &spoken));
            }
            ui.end_row();
        }
    });
}

fn status(ui: &mut Ui, table: &Table, record: &DuelRecord, position: Position) {
    let is_alone = record.opponent != Opponent::Friend;
    if let Some(ending) = position.ending() {
        return result(ui, position, ending, is_alone);
    }
    let is_you = is_alone && table.is_players_turn(record);
    let mover = if is_you { "you".into() } else { format!("{:?}", position.mover()) };
    let headline = format!("Turn {} of {TURNS}: {mover}", position.turn() + 1);
    let detail = if table.replayed.is_some() {
        "This move was made. Left and Right step through the game."
    } else if table.is_players_turn(record) {
        next_step(&table.choice)
    } else {
        "The computer is moving…"
    };
    widgets::announced(&ui.label(RichText::new(headline).font(style::bold(size::TEXT_HEADING))));
    ui.label(detail);
}

/// What the player should do to finish a move.
fn next_step(choice: &Choice) -> &'static str {
    match choice {
        Choice::None => "Click a cell to kill it, or an empty square to place one.",
        Choice::Place(_, cost) if cost.is_empty() => "Click two of your cells to give up.",
        Choice::Place(_, cost) if cost.len() == 1 => "Click one more of your cells.",
        _ => "Confirm it, or choose another move.",
    }
}

fn result(ui: &mut Ui, position: Position, ending: DuelEnd, is_alone: bool) {
    let headline = match ending {
        DuelEnd::Draw => "A draw".into(),
        DuelEnd::Won(Side::Green) if is_alone => "You win!".into(),
        DuelEnd::Won(_) if is_alone => "You lose".into(),
        DuelEnd::Won(side) => format!("{side:?} wins"),
    };
    let wiped_out: Vec<_> =
        [Side::Green, Side::Orange].into_iter().filter(|&side| position.population(side) == 0).collect();
    let reason = match (&wiped_out[..], ending) {
        ([], DuelEnd::Draw) => "The sides are equal".into(),
        ([], DuelEnd::Won(side)) => format!("{side:?} has more cells"),
        ([side], _) => format!("{side:?} has no cells left"),
        _ => "No cells are left".into(),
    };
    widgets::announced(&ui.label(RichText::new(headline).font(style::bold(SCORE_TEXT))));
    widgets::announced(
        &ui.label(format!("{reason} after {}.", number_text::counted(position.turn().into(), "turn"))),
    );
    ui.weak("Left and Right step through the game.");
}

fn buttons(ui: &mut Ui, cx: &Context, table: &Table, record: &DuelRecord) {
    if table.replayed.is_some() {
        cx.wire(ui.add(cx.primary("Back to the game")), "", DuelCommand::Replay(u8::MAX));
        return;
    }
    let is_players_turn = table.is_players_turn(record);
    if record.duel.position().ending().is_some() {
        cx.wire(ui.add(cx.primary("Play it again")), "From the same start", DuelCommand::Again);
    } else {
        let is_ready = is_players_turn && table.choice.whole().is_some();
        cx.wire(cx.primary_if(ui, is_ready, "Confirm"), "Space does too", DuelCommand::Confirm);
    }
    let can_undo = table.choice != Choice::None || !record.duel.moves().is_empty();
    cx.wire(icons::add(ui, can_undo, Button::new("Undo")), "", DuelCommand::Undo);
    if record.opponent.offers_suggestions() {
        cx.action(ui, DuelCommand::Suggest);
    }
}
