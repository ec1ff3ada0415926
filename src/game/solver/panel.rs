//! The solver's panel: what to look for, and what was found.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Id, RichText, ScrollArea, Ui};

use super::attempt::Attempt;
use super::choices::{Choices, SolverTask};
use super::command::SolverCommand;
use super::paint::Brush;
use super::state::Solver;
use super::wording;
use crate::game::editing::{EditCommand, Hand, Tool};
use crate::game::export::ExportCommand;
use crate::game::panel::Context;
use crate::game::theme::{size, widgets};
use crate::life::Rect;
use crate::number_text::{self, counted};
use crate::solver::MOST_GENERATIONS;

/// The panel goes back at most so far at once.
const MOST_BACK: u64 = 6;
const LONGEST_SIDE: i64 = 500;
const FIELD_WIDTH: f32 = 52.0;
const NAME_WIDTH: f32 = 52.0;

pub fn show(ui: &mut Ui, cx: &Context) {
    let solver = cx.get::<Solver>();
    let Some(task) = solver.task else { return };
    ui.separator();
    ui.horizontal(|ui| {
        ui.heading(match task {
            SolverTask::Parent => "Find a parent",
            SolverTask::Still => "Make it still",
            SolverTask::Pattern => "Find a pattern",
        });
        widgets::from_right(ui, |ui| {
            cx.wire(widgets::close_button(ui, "Close"), "Close. Esc does too.", SolverCommand::Close);
        });
    });
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let subject = if cx.board.selection().is_some() { "the selection" } else { "the board" };
        let can_search = match task {
            SolverTask::Parent => parent_choices(ui, cx, solver, subject),
            SolverTask::Still => {
                ui.weak(format!("The fewest cells to add, so that {subject} never changes."));
                true
            }
            SolverTask::Pattern => pattern_choices(ui, cx, solver),
        };
        ui.add_space(size::GAP_SMALL);
        match &solver.attempt {
            Some(attempt) => status(ui, cx, task, attempt, can_search),
            None if task == SolverTask::Parent && cx.board.goal().is_some() => after_going_back(ui, cx),
            None => search_button(ui, cx, can_search),
        }
    });
}

fn search_button(ui: &mut Ui, cx: &Context, can_search: bool) {
    if cx.primary_if(ui, can_search, "Search").clicked() {
        cx.send(SolverCommand::Search);
    }
}

/// Returns whether a search can begin.
fn parent_choices(ui: &mut Ui, cx: &Context, solver: &Solver, subject: &str) -> bool {
    ui.weak(format!("Cells that become {subject}, after so many generations:"));
    widgets::button_row(ui, |ui| {
        ui.spacing_mut().item_spacing.x = size::GAP_TINY;
        for generations in 1..=MOST_BACK {
            let choice =
                widgets::choice(ui, generations == solver.choices.generations, generations.to_string());
            if choice.clicked() {
                cx.send(SolverCommand::Choose(Choices { generations, ..solver.choices }));
                cx.send(SolverCommand::Search);
            }
        }
    });
    true
}

fn after_going_back(ui: &mut Ui, cx: &Context) {
    let left = cx.board.goal().and_then(|goal| goal.checked_sub(cx.board.grid().generation()));
    let words = match left {
        Some(0) => "Here it is. Reset goes back to the parent.".into(),
        Some(1) => "Press Step once to see it appear.".into(),
        Some(steps) => format!("Press Step {steps} times to see it appear."),
        None => "It has come and gone. Reset goes back to the parent.".into(),
    };
    cx.note(ui, &words);
    widgets::button_row(ui, |ui| {
        cx.button(ui, "Export the GIF…", "An animation of it appearing", ExportCommand::PreviewAnimation);
        cx.button(ui, "Go further back", "Find a parent of what is on the board now", SolverCommand::Search);
    });
}

/// Returns whether a search can begin.
fn pattern_choices(ui: &mut Ui, cx: &Context, solver: &Solver) -> bool {
    let Some(area) = cx.board.selection() else {
        ui.label("Choose Select, and drag over the box that the pattern is to fit.");
        return false;
    };
    ui.spacing_mut().interact_size.y = size::CONTROL_HEIGHT_SMALL;
    let mut choices = solver.choices;
    let most = MOST_GENERATIONS as i64;
    let mut size = [area.width() as i64, area.height() as i64];
    let mut period = [choices.velocity.period as i64];
    let mut shift = [choices.velocity.dx, choices.velocity.dy];
    let are_valid = [
        numbers(ui, "Box", ["Width of the box", "Height of the box"], &mut size, 1..=LONGEST_SIDE),
        numbers(ui, "Period", ["Period"], &mut period, 1..=most),
        numbers(ui, "Move", ["Cells right in a period", "Cells down in a period"], &mut shift, -most..=most),
    ];
    choices.velocity.period = period[0] as u64;
    [choices.velocity.dx, choices.velocity.dy] = shift;
    choices.symmetry = cx.symmetry_menu(ui, "Symmetry", choices.symmetry).unwrap_or(choices.symmetry);
    if choices != solver.choices {
        cx.send(SolverCommand::Choose(choices));
    }
    let resized = Rect::at(area.min(), size[0] as u64, size[1] as u64);
    if resized != area {
        cx.send(EditCommand::Select(Some(resized)));
    }
    brushes(ui, cx, solver);
    !are_valid.contains(&false)
}

/// A row of fields for whole numbers. Returns whether all that is typed in them is valid.
fn numbers<const COUNT: usize>(
    ui: &mut Ui,
    title: &str,
    names: [&str; COUNT],
    values: &mut [i64; COUNT],
    range: RangeInclusive<i64>,
) -> bool {
    let mut are_valid = true;
    ui.horizontal(|ui| {
        let label = ui.label(title);
        ui.add_space(NAME_WIDTH - label.rect.width());
        for (name, value) in names.into_iter().zip(values) {
            // Only a field that is being typed in has a text of its own.
            let typing = Id::new(("typed in", name));
            let mut text = ui.data_mut(|data| data.remove_temp(typing)).unwrap_or_else(|| value.to_string());
            let field = widgets::field(ui, name, &mut text, "", FIELD_WIDTH).on_hover_text(name);
            match number_text::parse_coordinate(&text).ok().filter(|number| range.contains(number)) {
                Some(number) if field.changed() => *value = number,
                Some(_) => {}
                None => are_valid = false,
            }
            if field.has_focus() {
                ui.data_mut(|data| data.insert_temp(typing, text));
            }
        }
    });
    if !are_valid {
        widgets::fault(ui, format!("Must be from {} to {}", range.start(), range.end()));
    }
    are_valid
}

fn brushes(ui: &mut Ui, cx: &Context, solver: &Solver) {
    widgets::caption(ui, "Paint cells as surely");
    widgets::button_row(ui, |ui| {
        ui.spacing_mut().item_spacing.x = size::GAP_TINY;
        for (brush, label) in [(Brush::Alive, "Alive"), (Brush::Dead, "Dead")] {
            let is_in_hand = cx.get::<Hand>().tool == Tool::Paint && solver.paint.brush == brush;
            let tip = "In the first generation. Paint a cell again to wipe it.";
            cx.wire(widgets::choice(ui, is_in_hand, label), tip, SolverCommand::TakeBrush(brush));
        }
        if !solver.paint.is_empty() {
            cx.wire(widgets::choice(ui, false, "Wipe"), "Remove all the paint", SolverCommand::WipePaint);
        }
    });
}

fn status(ui: &mut Ui, cx: &Context, task: SolverTask, attempt: &Attempt, can_search: bool) {
    let found = attempt.best().and_then(|best| wording::found(task, &attempt.question, best));
    if let Some(ending) = &attempt.ending {
        cx.note(ui, &wording::ending(task, attempt, ending));
    } else {
        let looking = match &found {
            Some(found) if attempt.question.wants_fewest => format!("{found} Looking for fewer…"),
            Some(_) => "Looking for another…".into(),
            None => format!("{}…", attempt.progress),
        };
        cx.note(ui, &looking);
        let seconds = attempt.began.elapsed().as_secs();
        ui.label(RichText::new(format!("{} so far", counted(seconds.into(), "second"))).small().weak());
    }
    widgets::button_row(ui, |ui| {
        if found.is_some() {
            cx.wire(ui.add(cx.primary("Accept")), "Put it on the board", SolverCommand::Accept);
        }
        if attempt.is_searching() {
            cx.button(ui, "Stop searching", "Esc does too", SolverCommand::Stop);
        } else if found.is_some() && task != SolverTask::Still {
            cx.button(ui, "Another", "Look for a different answer", SolverCommand::Another);
            if !attempt.is_fewest() {
                cx.button(
                    ui,
                    "Fewest cells",
                    "Look for the answer with the fewest cells",
                    SolverCommand::Fewest,
                );
            }
        } else if attempt.was_stopped() {
            search_button(ui, cx, can_search);
        }
    });
}
