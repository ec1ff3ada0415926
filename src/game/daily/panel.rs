//! The panel on the right in Backwards: the task, the hint, the result, and why a cell comes out as it does.

use bevy_egui::egui::{Button, Label, RichText, ScrollArea, Ui, Vec2};

use super::command::DailyCommand;
use super::marks::{Sign, flags_all_wrong};
use super::record::{DailyRecord, Which};
use super::solving::Solving;
use crate::analysis::explain;
use crate::backwards::Cell;
use crate::game::panel::Context;
use crate::game::theme::{icons, size, style, widgets};
use crate::game::today::today;
use crate::number_text::counted;

const HOW_TO_BEGIN: &str = "To begin, find a square in a corner or beside given cells, \
    and ask what it needs: a ring takes 3 live neighbours, or 2 if it is alive itself. Hint shows such a square.";
const KEY_SIDE: f32 = 20.0;
/// The explanation keeps this much room, so that nothing jumps as the pointer moves.
const EXPLANATION_HEIGHT: f32 = 88.0;

pub fn show(ui: &mut Ui, cx: &Context) {
    let solving = cx.get::<Solving>();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let title = match solving.which {
            Which::Day(day) => day.strftime("%A %-d %B %Y").to_string(),
            Which::Practice(_, number) => format!("Practice {}", number + 1),
            Which::Lesson => "How to play".into(),
        };
        ui.label(RichText::new(title).font(style::bold(size::TEXT_HEADING)));
        ui.weak(format!("{0} by {0} · {1:?}", solving.puzzle.side(), solving.grade));
        if solving.is_solved() {
            solved(ui, cx, solving);
        } else {
            task(ui, cx, solving);
        }
        ui.separator();
        ui.scope(|ui| {
            ui.set_min_height(EXPLANATION_HEIGHT);
            explanation(ui, cx, solving);
        });
        ui.separator();
        key(ui, cx);
    });
}

fn task(ui: &mut Ui, cx: &Context, solving: &Solving) {
    ui.label("The rings are the next generation. Work out the one before it. It takes no guessing.");
    let is_lesson = solving.which == Which::Lesson;
    widgets::button_row(ui, |ui| {
        if !is_lesson {
            cx.button(ui, "Hint", "The next cell that can be known, and why", DailyCommand::Hint);
        }
        let can_undo = cx.get::<DailyRecord>().can_undo(solving.which);
        cx.wire(icons::add(ui, can_undo, Button::new("Undo")), "", DailyCommand::Undo);
        if is_lesson {
            cx.button(ui, "Skip the lesson", "Go to today's puzzle", DailyCommand::Play(Which::Day(today())));
        } else {
            cx.button(ui, "Start over", "", DailyCommand::StartOver);
        }
    });
    if !is_lesson {
        let wrong = solving.puzzle.wrong_cells(solving.marks).count();
        let label = format!("Show the {} left to match", counted(wrong.into(), "cell"));
        let mut is_wanted = flags_all_wrong(cx);
        widgets::checkbox(ui, &mut is_wanted, &label);
        if is_wanted != flags_all_wrong(cx) {
            cx.send(DailyCommand::FlagAllWrong(is_wanted));
        }
    }
    match &solving.hint {
        Some(hint) => cx.note(ui, &hint.words),
        None if solving.marks == solving.puzzle.given() => cx.note(ui, HOW_TO_BEGIN),
        None => {}
    }
}

fn solved(ui: &mut Ui, cx: &Context, solving: &Solving) {
    let hints = cx.get::<DailyRecord>().work(solving.which).map_or(0, |work| work.hints);
    widgets::announced(
        &ui.label(RichText::new("Solved!").font(style::bold(size::TEXT_TITLE)).color(cx.palette.alive)),
    );
    ui.label(if solving.which == Which::Lesson {
        "Every puzzle goes like that: ask what one square needs of its neighbours.".into()
    } else if hints == 0 {
        "With no hints.".into()
    } else {
        format!("With {}.", counted(hints.into(), "hint"))
    });
    widgets::button_row(ui, |ui| {
        match solving.which {
            Which::Day(_) => cx.wire(
                ui.add(cx.primary("Copy your result")),
                "It gives nothing away",
                DailyCommand::CopyResult,
            ),
            Which::Lesson => {
                cx.wire(ui.add(cx.primary("Today's puzzle")), "", DailyCommand::Play(Which::Day(today())))
            }
            Which::Practice(grade, _) => {
                cx.wire(ui.add(cx.primary("Another")), "", DailyCommand::Practise(grade))
            }
        };
        let label = if cx.board.grid().generation() == 0 { "Watch it happen" } else { "Go back" };
        cx.button(ui, label, "", DailyCommand::Watch);
        cx.button(ui, "Start over", "It stays solved", DailyCommand::StartOver);
    });
}

fn explanation(ui: &mut Ui, cx: &Context, solving: &Solving) {
    widgets::caption(ui, "Explain");
    let pointed =
        cx.pointed.and_then(|point| Some((Cell::at(point.x, point.y)?, explain(&solving.grid(), point)?)));
    let Some((cell, explanation)) = pointed else {
        ui.weak("Point at a cell to see what becomes of it, and why.");
        return;
    };
    let is_wrong = solving.puzzle.wrong_cells(solving.marks).has(cell);
    let need = if solving.puzzle.picture().has(cell) { "alive" } else { "dead" };
    let verdict = if is_wrong {
        format!("{}, but must come out {need}.", explanation.fate)
    } else {
        format!("{} as the board is now, which matches.", explanation.fate)
    };
    ui.label(if is_wrong { style::warning(cx.palette, verdict) } else { RichText::new(verdict) });
    ui.label(RichText::new(explanation.reason).small());
}

fn key(ui: &mut Ui, cx: &Context) {
    ui.label(
        RichText::new(
            "Click a cell to make it alive, and again to mark it surely dead. Beyond the edges all is dead.",
        )
        .small(),
    );
    let signs = [
        (Sign::Picture, "Must be alive next"),
        (Sign::GivenAlive, "Given: alive"),
        (Sign::GivenDead, "Given: dead"),
        (Sign::Dead, "You say it is dead"),
        (Sign::Wrong, "Comes out wrong so far"),
        (Sign::Hopeless, "Your marks rule it out"),
    ];
    let is_in_use = |(sign, _): &(Sign, &str)| flags_all_wrong(cx) || !matches!(sign, Sign::Wrong);
    for (sign, meaning) in signs.into_iter().filter(is_in_use) {
        ui.horizontal(|ui| {
            let square = widgets::reserve(ui, Vec2::splat(KEY_SIDE));
            let fill = if matches!(sign, Sign::GivenAlive) { cx.palette.alive } else { cx.palette.board };
            ui.painter().rect_filled(square, size::RADIUS_SMALL, fill);
            sign.paint(ui.painter(), cx.palette, square);
            ui.add(Label::new(RichText::new(meaning).small().weak()).truncate());
        });
    }
}
