//! The card with which Back, at the first generation, offers to find a parent.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Label, Rect, Ui};

use super::choices::SolverTask;
use super::command::SolverCommand;
use super::state::Solver;
use crate::game::document::{Ability, Board};
use crate::game::panel::Context;
use crate::game::simulation::BackAtFirst;
use crate::game::theme::{size, widgets};
use crate::solver::Problem;

pub fn can_offer_a_parent(board: &Board) -> bool {
    let grid = board.grid();
    board.permissions().allows(Ability::Building) && grid.population() > 0 && Problem::suits(grid.rule())
}

pub(super) fn offer_a_parent(_: On<BackAtFirst>, board: Res<Board>, mut solver: ResMut<Solver>) {
    if can_offer_a_parent(&board) {
        solver.offered_for = Some(board.version());
    }
}

/// It stands over the Back button. Returns its frame.
pub fn card(ui: &Ui, room: Rect, cx: &Context) -> Option<Rect> {
    cx.get::<Solver>().offered_for?;
    let card = cx.float(ui, "offer of a parent", Align2::LEFT_BOTTOM, room.left_bottom(), |ui| {
        ui.horizontal(|ui| {
            ui.add_space(size::GAP);
            widgets::announced(&ui.add(Label::new("What came before this?").extend()));
            cx.action_as(ui, SolverCommand::Open(SolverTask::Parent), |_| cx.primary("Find a parent"));
            cx.wire(widgets::close_button(ui, "No parent now"), "", SolverCommand::DeclineOffer);
        });
    });
    Some(card.rect)
}
