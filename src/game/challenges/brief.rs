//! The panel on the right in Challenges: the level's goal and limits.

use bevy_egui::egui::{Align2, Button, Label, Rect, RichText, ScrollArea, TextWrapMode, Ui, Vec2};

use super::attempt::Attempt;
use super::command::ChallengeCommand;
use super::own_levels::OwnLevels;
use super::progress::Progress;
use super::verdict;
use super::visits::{Visits, next_level};
use crate::challenge::{Goal, Level};
use crate::game::editing::{EditCommand, Hand, edit_bar};
use crate::game::panel::Context;
use crate::game::simulation::RunCommand;
use crate::game::theme::thumbnail::Row;
use crate::game::theme::{size, style, widgets};
use crate::number_text;

const STAMP_PICTURE_SIZE: f32 = 40.0;

const ABOUT_WIRES: &str = "You place wire. A signal is a head with a tail behind it, and runs along any wire that \
    touches it, even at a corner. For three stars, none may run round for ever.";
const HINTS: u8 = 3;

pub fn show(ui: &mut Ui, cx: &Context) {
    let attempt = cx.get::<Attempt>();
    let scroll_id = (&attempt.level.id, attempt.outcome().is_some());
    ScrollArea::vertical().id_salt(scroll_id).auto_shrink(false).show(ui, |ui| {
        let level = &attempt.level;
        verdict::card(ui, cx);
        goal_and_limits(ui, cx, attempt);
        truth_table(ui, cx, attempt);
        stamp(ui, cx, level);
        widgets::button_row(ui, |ui| buttons(ui, cx, level));
        hints(ui, cx, level);
        ui.separator();
        instructions(ui, level);
    });
}

fn goal_and_limits(ui: &mut Ui, cx: &Context, attempt: &Attempt) {
    let level = &attempt.level;
    ui.label(RichText::new(&level.title).font(style::bold(size::TEXT_TITLE)));
    widgets::announced(&ui.label(&level.task));
    if level.is_tutorial() && level.goal.is_about_a_moment() {
        ui.weak("Only the ring counts: your own cells may die.");
    }
    ui.add_space(size::GAP_TINY);
    let used = level.cost(&attempt.answer).unwrap_or(0);
    fact(ui, "Placed", format!("{used} of {}", level.pieces(level.budget)));
    if let Goal::Last { at_least } = level.goal {
        fact(ui, "To win", level.score_in_words(at_least));
    }
    fact(ui, "Par, for three stars", level.score_in_words(level.par));
    fact(ui, "Time", number_text::counted(level.generations.into(), "generation"));
    if let Some(best) = cx.get::<Progress>().best(level) {
        fact(ui, "Your best", level.score_in_words(best.score));
    }
}

/// The level's stamp to pick up, or the buttons for the one that is held.
fn stamp(ui: &mut Ui, cx: &Context, level: &Level) {
    if cx.get::<Hand>().is_holding() {
        hand_buttons(ui, cx);
    } else if let Some(stamp) = &level.stamp {
        let row = Row {
            is_chosen: true,
            ..Row::of(&stamp.grid, &stamp.name, "Click to pick up", STAMP_PICTURE_SIZE)
        };
        if row.show(ui, cx.palette).clicked() {
            cx.send(RunCommand::Reset);
            cx.send(EditCommand::Hold(Box::new(stamp.grid.with_rule(*level.fixed.rule()).into())));
        }
    }
}

fn buttons(ui: &mut Ui, cx: &Context, level: &Level) {
    if cx.get::<Visits>().being_made.as_ref() == Some(&level.id) {
        cx.button(ui, "Change the level", "", ChallengeCommand::BeginMaking);
    }
    if cx.get::<OwnLevels>().has(level) {
        cx.button(ui, "Remove", "Take it off your list", ChallengeCommand::Remove);
    }
    if next_level(level).is_some() {
        cx.button(ui, "Skip", "Go on to the next level", ChallengeCommand::Next);
    }
    if let Some(best) = cx.get::<Progress>().best(level) {
        cx.button(ui, "My best", "Put back your best answer", ChallengeCommand::Place(best.answer()));
    }
    // It comes last, so that no other button takes its place after the last hint.
    let asked = hints_asked(cx, level);
    let available = if level.solution.is_empty() { 1 } else { HINTS };
    if asked < available {
        let label = match asked {
            0 => "Hint",
            1 => "Show where",
            _ => "Show a part",
        };
        cx.button(ui, label, "There are three hints", ChallengeCommand::Hint);
    }
}

/// The hints that have been asked for.
fn hints(ui: &mut Ui, cx: &Context, level: &Level) {
    let first = if level.hint.is_empty() { "Its maker left no words." } else { &level.hint };
    let hints =
        [first, "Part of an answer lies in the dashed frame.", "The blue marks are part of an answer."];
    for hint in hints.into_iter().take(hints_asked(cx, level).into()) {
        cx.note(ui, hint);
    }
}

fn instructions(ui: &mut Ui, level: &Level) {
    let how = if level.stamp.is_some() {
        "Pick up the stamp, turn it with R or flip it with X or Y, and click it down in the tinted area. Click it again to move it. Then press Start."
    } else {
        "Click in the tinted area to place or remove a cell. Then press Start."
    };
    ui.label(RichText::new(how).small().weak());
    if level.is_wireworld() {
        ui.label(RichText::new(ABOUT_WIRES).small().weak());
    } else if level.must_be_clean {
        ui.label(RichText::new("For three stars, leave no wreckage from a crash.").small().weak());
    }
    if level.fixed.population() > 0 {
        ui.label(RichText::new("Cells with a dot are fixed.").small().weak());
    }
}

fn hand_buttons(ui: &mut Ui, cx: &Context) {
    let frame = style::card(cx.palette, size::MARGIN_TINY, size::MARGIN_TINY).fill(cx.palette.board.into());
    frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        ui.spacing_mut().item_spacing = Vec2::splat(size::GAP_HAIRLINE);
        ui.spacing_mut().button_padding.x = size::PADDING_TINY;
        ui.horizontal_wrapped(|ui| edit_bar::ghost_buttons(ui, cx, |_| {}));
    });
}

pub(super) fn hints_asked(cx: &Context, level: &Level) -> u8 {
    cx.get::<Visits>().hints_asked(level).min(HINTS)
}

/// A gate's cases. A click puts one on the board.
fn truth_table(ui: &mut Ui, cx: &Context, attempt: &Attempt) {
    let level = &attempt.level;
    let Goal::Gate { outputs, .. } = &level.goal else { return };
    if !outputs.contains(&true) {
        return;
    }
    widgets::caption(ui, "What must reach the target");
    for (case, &output) in outputs.iter().enumerate() {
        let result = match attempt.cases().map(|cases| cases[case]) {
            Some(true) => RichText::new("right").color(cx.palette.alive),
            Some(false) => style::warning(cx.palette, "wrong"),
            None => RichText::new(""),
        };
        let words = format!("{}: {}", level.case_in_words(case), if output { "a signal" } else { "nothing" });
        let row = Button::selectable(case == level.case, words).right_text(result.small());
        let row = ui.add(row.min_size((ui.available_width(), 0.0).into()));
        cx.wire(row, "Put this case on the board", ChallengeCommand::Play(level.with_case(case).into()));
    }
}

fn fact(ui: &mut Ui, name: &str, value: String) {
    ui.horizontal(|ui| {
        ui.weak(name);
        widgets::from_right(ui, |ui| {
            ui.label(value);
        });
    });
}

/// Offers the tutorial in the top right corner of `room`, on the first launch. Returns the card's frame.
pub fn offer_tutorial(ui: &Ui, room: Rect, cx: &Context) -> Rect {
    let card = cx.float(ui, "tutorial", Align2::RIGHT_TOP, room.right_top(), |ui| {
        ui.horizontal(|ui| {
            ui.add_space(size::GAP);
            ui.add(Label::new("New to Life?").extend());
            cx.button(ui, "Tutorial", "Learn its rules in five minutes", ChallengeCommand::Enter);
            if widgets::choice(ui, false, "Not now").on_hover_text("It stays under Challenges").clicked() {
                cx.configure(|settings| settings.offers_tutorial = false);
            }
        });
    });
    card.rect
}
