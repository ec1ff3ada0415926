//! Advancing only the selection, or only what is outside it. The generation stays as it is.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Ui};

use super::command::{EditCommand, Part};
use super::hand::Editing;
use crate::building::{PartlyAdvanced, Region, Side, advance_part};
use crate::game::dialog::{Dialog, DialogCommand};
use crate::game::document::{Ability, Version};
use crate::game::jobs::{Job, Jobs};
use crate::game::panel::{Context, Wait};
use crate::game::theme::widgets;
use crate::life::{Grid, Halted, Runner};
use crate::number_text;

pub const ADVANCE_PART: Dialog = Dialog("Advance part of the board");
const WIDTH: f32 = 400.0;
/// Up to this weight of grid times generations, the work is done within the frame.
const QUICK_WORK: u128 = 2000;

type Outcome = Result<PartlyAdvanced, Halted>;

#[derive(Resource, Default)]
pub struct PartRun(pub(super) Option<Job<Outcome, Version>>);

fn advanced(board: &Grid, region: &Region, part: Part, generations: u128, runner: &mut Runner) -> Outcome {
    let side = if part == Part::Inside { Side::Inside } else { Side::Outside };
    advance_part(board, region, side, generations, runner)
}

impl Editing<'_, '_> {
    pub(super) fn advance_part(&mut self, part: Part, generations: u128, run: &mut PartRun, jobs: &Jobs) {
        let Some(region) = self.selection() else { return };
        let board = self.editor.board.grid().clone();
        let version = self.editor.board.version();
        if !self.editor.board.permissions().allows(Ability::Building) {
            return self.editor.notices.tell("Advancing part of the board is for the sandbox.");
        }
        if board.rule().alternates() && generations % 2 == 1 {
            let advice = "Under this rule the background blinks, so advance a part by an even number.";
            return self.editor.notices.tell(advice);
        }
        self.editor.playback.stop();
        if generations.saturating_mul(u128::from(board.weight()) + 1) <= QUICK_WORK {
            return self.finish_part(advanced(&board, &region, part, generations, &mut Runner::new()));
        }
        run.0 = Some(jobs.start("advancing part of the board", version, move |worker| {
            let mut runner = Runner::new();
            runner.set_handle(worker.token());
            advanced(&board, &region, part, generations, &mut runner)
        }));
    }

    fn finish_part(&mut self, outcome: Outcome) {
        match outcome {
            Ok(PartlyAdvanced { grid, lost }) => {
                if self.editor.edit(grid, None) && lost > 0 {
                    let cells = number_text::counted(lost, "cell");
                    self.editor.notices.tell(format!("Lost {cells} over the selection's edge."));
                }
            }
            Err(halted) => self.editor.notices.warn(format!("Cannot advance it: {}.", halted.reason)),
        }
    }
}

pub(super) fn collect_part(mut run: ResMut<PartRun>, mut editing: Editing) {
    run.0.take_if(|job| job.about != editing.editor.board.version());
    if let Some(outcome) = Job::take(&mut run.0) {
        editing.finish_part(outcome);
    }
}

pub fn wait(cx: &Context) -> Option<Wait> {
    cx.get::<PartRun>().0.as_ref()?;
    Some(Wait {
        text: "Advancing part of the board…".into(),
        share: None,
        cancel: EditCommand::StopAdvancingPart.into(),
    })
}

#[derive(Clone)]
struct AdvancePartForm(String);

pub fn dialog(ui: &Ui, cx: &Context) {
    let first = || AdvancePartForm("10".into());
    cx.form_dialog(ui, ADVANCE_PART, WIDTH, first, |ui, AdvancePartForm(text)| fields(ui, cx, text));
}

fn fields(ui: &mut Ui, cx: &Context, text: &mut String) {
    ui.label(
        "The part runs on its own, and keeps only the cells that end on its side of the selection's edge.",
    );
    let field = widgets::parsed_field(ui, "Generations", text, number_text::parse);
    widgets::focus_by_default(&field.response);
    let generations = field.value;
    ui.horizontal(|ui| {
        let inside = cx.primary_if(ui, generations.is_some(), "The selection");
        let wants_inside = inside.clicked() || widgets::entered(&field.response);
        let wants_outside = ui.add_enabled(generations.is_some(), Button::new("All the rest")).clicked();
        let Some(generations) = generations else { return };
        if wants_inside || wants_outside {
            let part = if wants_inside { Part::Inside } else { Part::Outside };
            cx.send(EditCommand::AdvancePart(part, generations));
            cx.send(DialogCommand::Close);
        }
    });
}
