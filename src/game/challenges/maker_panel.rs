//! The panel in which a level is made, and its marks on the sandbox's board.

use bevy_egui::egui::{Button, DragValue, RichText, ScrollArea, Ui};

use super::command::ChallengeCommand;
use super::maker::Maker;
use crate::challenge::{Aim, Blueprint};
use crate::game::document::Version;
use crate::game::editing::{EditCommand, Tool};
use crate::game::notices::capitalised;
use crate::game::panel::{CellMark, CellPainter, Context};
use crate::game::theme::{size, widgets};
use crate::life::{Edges, Grid, Point, Rect};
use crate::number_text::counted;

/// No more cells than this are taken from a selection.
const MOST_CELLS: usize = 1 << 16;
/// The next step keeps this much room, so that the buttons under it stay put.
const NEXT_STEP_HEIGHT: f32 = 40.0;

/// What is wrong with a blueprint on a board. Finding out is too slow for every frame.
#[derive(Clone, Default)]
struct LastCheck {
    subject: Option<(Blueprint, Version)>,
    fault: Option<String>,
}

pub fn show(ui: &mut Ui, cx: &Context) {
    let Some(before) = &cx.get::<Maker>().0 else { return };
    let mut blueprint = before.clone();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.heading("Make a level");
        let fault = fault(ui, cx, before);
        ui.scope(|ui| {
            ui.set_min_height(NEXT_STEP_HEIGHT);
            match &fault {
                Some(fault) => widgets::fault(ui, capitalised(format!("{fault}."))),
                None => {
                    ui.label("It is ready to try.");
                }
            }
        });
        widgets::button_row(ui, |ui| {
            cx.wire(cx.primary_if(ui, fault.is_none(), "Try it"), "", ChallengeCommand::TryMade);
            cx.button(ui, "Stop making", "", ChallengeCommand::Make(None));
        });
        let walls = if cx.board.grid().edges() == Edges::PLANE { "" } else { " A level has no walls." };
        let how =
            format!("Draw the puzzle with its answer. For each step, drag over cells with Select.{walls}");
        ui.label(RichText::new(how).small().weak());
        places(ui, cx, &mut blueprint);
        goal(ui, cx, &mut blueprint);
        widgets::caption(ui, "4. Name it, and win it once");
        ui.spacing_mut().interact_size.y = size::CONTROL_HEIGHT_SMALL;
        widgets::field(ui, "Title", &mut blueprint.title, "Title", ui.available_width());
        widgets::field(ui, "Hint", &mut blueprint.hint, "A hint, if you like", ui.available_width());
        if blueprint != *before {
            cx.send(ChallengeCommand::Make(Some(Box::new(blueprint.clone()))));
        }
    });
}

fn fault(ui: &mut Ui, cx: &Context, blueprint: &Blueprint) -> Option<String> {
    let mut fault = None;
    widgets::with_form(ui, |_, last: &mut LastCheck| {
        let subject = Some((blueprint.clone(), cx.board.seed_version()));
        if last.subject != subject {
            last.subject = subject;
            last.fault = blueprint.level(cx.board.timeline().seed()).err();
        }
        fault.clone_from(&last.fault);
    });
    fault
}

/// A button that takes the selection. With none, it takes up the Select tool.
fn take_selection(ui: &mut Ui, cx: &Context, label: &str) -> Option<Rect> {
    let selection = cx.board.selection();
    let button = ui.add(Button::new(label).min_size((0.0, size::CONTROL_HEIGHT_SMALL).into()));
    let button = if selection.is_some() {
        cx.wire(button, "", EditCommand::Select(None))
    } else {
        cx.wire(button, "First drag over some cells", EditCommand::SetTool(Tool::Select))
    };
    if button.clicked() { selection } else { None }
}

fn places(ui: &mut Ui, cx: &Context, blueprint: &mut Blueprint) {
    let live_cells =
        |area: Rect| cx.board.timeline().seed().cells_in(area).take(MOST_CELLS).map(|(cell, _)| cell);
    widgets::caption(ui, "1. Where cells may be placed");
    if let Some(area) = take_selection(ui, cx, "Build in the selection") {
        blueprint.area = Some(area);
    }
    widgets::caption(ui, "2. Which cells are your answer");
    let words =
        format!("{} so far. All the others are fixed.", counted(blueprint.loose.len() as u128, "cell"));
    ui.label(RichText::new(words).small().weak());
    if let Some(area) = take_selection(ui, cx, "These are my answer") {
        blueprint.loose.extend(live_cells(area));
        blueprint.budget = blueprint.budget.max(blueprint.loose.len() as u32);
    }
    if let Some(area) = take_selection(ui, cx, "These are fixed") {
        blueprint.loose.retain(|&cell| !area.contains(cell));
    }
}

fn goal(ui: &mut Ui, cx: &Context, blueprint: &mut Blueprint) {
    widgets::caption(ui, "3. The goal");
    let name = Aim::ALL.iter().find(|(aim, _)| *aim == blueprint.aim).map_or("", |(_, name)| name);
    cx.dropdown(ui, "Goal", name, ui.available_width(), |ui| {
        for (aim, name) in Aim::ALL {
            if ui.selectable_value(&mut blueprint.aim, aim, name).clicked() {
                ui.close();
            }
        }
    });
    if blueprint.aim.has_target() {
        blueprint.target = take_selection(ui, cx, "The selection is the target").or(blueprint.target);
    }
    let time = if blueprint.aim == Aim::Oscillator { "Period" } else { "Generations" };
    for (name, value) in [(time, &mut blueprint.generations), ("Most cells", &mut blueprint.budget)] {
        ui.horizontal(|ui| {
            let label = ui.label(name);
            widgets::from_right(ui, |ui| {
                ui.add(DragValue::new(value).range(1..=10_000)).labelled_by(label.id);
            });
        });
    }
}

pub fn marks(cells: &CellPainter, cx: &Context) {
    let Some(blueprint) = &cx.get::<Maker>().0 else { return };
    if let Some(area) = blueprint.area {
        cells.outline(area, size::LINE_THICK, cx.palette.cool);
    }
    if blueprint.aim.has_target()
        && let Some(target) = blueprint.target
    {
        cells.outline(target, size::LINE_THICK, cx.palette.gold);
    }
    let own = blueprint.loose.iter().copied().filter(|&cell| cx.board.grid().is_alive(cell));
    cells.marks(&Grid::from_cells(own), Point::default(), CellMark::Square, cx.palette.cool.into());
}
