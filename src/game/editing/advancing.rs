//! Advancing only the selection, or only what is outside it. The generation stays as it is.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Ui};

use super::command::{EditCommand, Part};
use super::hand::Editing;
use crate::game::dialog::{Dialog, DialogCommand};
use crate::game::document::{Ability, Version};
use crate::game::jobs::{Job, Jobs};
use crate::game::panel::{Context, Wait};
use crate::game::theme::widgets;
use crate::life::{Grid, Halted, Rect, Runner};
use crate::number_text;

pub const ADVANCE_PART: Dialog = Dialog("Advance part of the board");
const WIDTH: f32 = 400.0;
/// Up to this weight of grid times generations, the work is done within the frame.
const QUICK_WORK: u128 = 2000;

/// The board, and how many cells were lost over the selection's edge.
type Outcome = Result<(Grid, u128), Halted>;

#[derive(Resource, Default)]
pub struct PartRun(pub(super) Option<Job<Outcome, Version>>);

/// The part runs as if the other were empty, and keeps only the cells that end on its own side.
fn advanced(board: &Grid, area: Rect, part: Part, generations: u128, runner: &mut Runner) -> Outcome {
    let own = |grid: &Grid| if part == Part::Inside { grid.cropped(area) } else { grid.erased(area) };
    let later = runner.advance(&own(board), generations)?;
    let kept = own(&later);
    Ok((board.without(&own(board)).overlaid(&kept), later.population() - kept.population()))
}

impl Editing<'_, '_> {
    pub(super) fn advance_part(&mut self, part: Part, generations: u128, run: &mut PartRun, jobs: &Jobs) {
        let Some(area) = self.selection() else { return };
        let (board, version) = (self.editor.board.grid().clone(), self.editor.board.version());
        if !self.editor.board.permissions().allows(Ability::Building) {
            return self.editor.notices.tell("Advancing part of the board is for the sandbox.");
        } else if board.rule().alternates() && generations % 2 == 1 {
            return self
                .editor
                .notices
                .tell("Under this rule the background blinks, so advance a part by an even number.");
        }
        self.editor.playback.stop();
        if generations.saturating_mul(u128::from(board.weight()) + 1) <= QUICK_WORK {
            return self.finish_part(advanced(&board, area, part, generations, &mut Runner::new()));
        }
        run.0 = Some(jobs.start("advancing part of the board", version, move |worker| {
            let mut runner = Runner::new();
            runner.set_handle(worker.token());
            advanced(&board, area, part, generations, &mut runner)
        }));
    }

    fn finish_part(&mut self, outcome: Outcome) {
        match outcome {
            Ok((grid, lost)) => {
                if self.editor.edit(grid, None) && lost > 0 {
                    self.editor.notices.tell(format!(
                        "Lost {} over the selection's edge.",
                        number_text::counted(lost, "cell")
                    ));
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
    cx.form_dialog(ui, ADVANCE_PART, WIDTH, || AdvancePartForm("10".into()), |ui, AdvancePartForm(text)| {
        ui.label("The part runs on its own, and keeps only the cells that end on its side of the selection's edge.");
        let (field, generations) = widgets::parsed_field(ui, "Generations", text, number_text::parse);
        widgets::focus_by_default(&field);
        ui.horizontal(|ui| {
            let inside = cx.primary_if(ui, generations.is_some(), "The selection").clicked() || widgets::entered(&field);
            let outside = ui.add_enabled(generations.is_some(), Button::new("All the rest")).clicked();
            if let Some(generations) = generations.filter(|_| inside || outside) {
                cx.send(EditCommand::AdvancePart(if inside { Part::Inside } else { Part::Outside }, generations));
                cx.send(DialogCommand::Close);
            }
        });
    });
}
