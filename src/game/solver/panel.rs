//! The solver's panel: what to look for, and what was found.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Id, RichText, ScrollArea, Ui};

use super::attempt::Attempt;
use super::choices::{Choices, SolverTask};
use super::command::SolverCommand;
use super::paint::Brush;
use super::state::Solver;
use super::wording;
use crate::game::editing::{Hand, Tool};
use crate::game::export::ExportCommand;
use crate::game::panel::Context;
use crate::game::theme::{size, widgets};
use crate::number_text::{self, counted};
use crate::solver::MOST_GENERATIONS;

/// The panel goes back at most so far at once.
const MOST_BACK: u64 = 6;
const LONGEST_SIDE: i64 = 500;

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
            None if solver.outdated.is_some() => {
                cx.note(
                    ui,
                    "The answer was for the board and the selection as they were. It comes back if they do.",
                );
                search_button(ui, cx, can_search);
            }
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
        cx.button(ui, "Go further back", "Find a parent of this parent", SolverCommand::FurtherBack);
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
    let mut width = area.width() as i64;
    let mut height = area.height() as i64;
    let mut period = choices.velocity.period as i64;
    let mut fields = Fields::default();
    ui.columns_const(|[first, second, third]| {
        fields.number(first, "Width", &mut width, 1..=LONGEST_SIDE);
        fields.number(second, "Height", &mut height, 1..=LONGEST_SIDE);
        fields.number(third, "Period", &mut period, 1..=most);
    });
    ui.columns_const(|[first, second]| {
        fields.number(first, "Move right", &mut choices.velocity.dx, -most..=most);
        fields.number(second, "Move down", &mut choices.velocity.dy, -most..=most);
    });
    if let Some(fault) = &fields.fault {
        widgets::fault(ui, fault);
    }
    choices.velocity.period = period as u64;
    choices.symmetry = cx.symmetry_menu(ui, "Symmetry", choices.symmetry).unwrap_or(choices.symmetry);
    if choices != solver.choices {
        cx.send(SolverCommand::Choose(choices));
    }
    if (width as u64, height as u64) != (area.width(), area.height()) {
        cx.send(SolverCommand::ResizeBox(width as u64, height as u64));
    }
    if fields.is_entered && fields.fault.is_none() {
        cx.send(SolverCommand::Search);
    }
    brushes(ui, cx, solver);
    fields.fault.is_none()
}

/// What has happened in some fields for whole numbers.
#[derive(Default)]
struct Fields {
    fault: Option<String>,
    is_entered: bool,
}

impl Fields {
    fn number(&mut self, ui: &mut Ui, name: &str, value: &mut i64, range: RangeInclusive<i64>) {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(RichText::new(name).small().weak());
        // Only a field that is being typed in has a text of its own.
        let typing = Id::new(("typed in", name));
        let mut text = ui.data_mut(|data| data.remove_temp(typing)).unwrap_or_else(|| value.to_string());
        let field = widgets::field(ui, name, &mut text, "", ui.available_width());
        match number_text::parse_coordinate(&text).ok().filter(|number| range.contains(number)) {
            Some(number) if field.changed() => *value = number,
            Some(_) => {}
            None => self.fault = Some(format!("{name} must be from {} to {}", range.start(), range.end())),
        }
        self.is_entered |= widgets::entered(&field);
        if field.has_focus() {
            ui.data_mut(|data| data.insert_temp(typing, text));
        }
    }
}

fn brushes(ui: &mut Ui, cx: &Context, solver: &Solver) {
    widgets::caption(ui, "Paint cells that must be");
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
        let solver = cx.get::<Solver>();
        if solver.can_accept() {
            cx.action_as(ui, SolverCommand::Accept, |caption| cx.primary(caption));
        }
        if attempt.is_searching() {
            cx.button(ui, "Stop searching", "Esc does too", SolverCommand::Stop);
        } else if solver.can_search_on() {
            cx.action(ui, SolverCommand::Another);
            if !attempt.is_fewest() {
                cx.action(ui, SolverCommand::Fewest);
            }
        } else if attempt.was_stopped() {
            search_button(ui, cx, can_search);
        }
    });
}
