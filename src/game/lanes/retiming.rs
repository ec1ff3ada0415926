//! Rewinding and advancing the selected spaceships.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::state::Lanes;
use crate::building::{BuildError, Region, Retimed, Ship, retimed};
use crate::game::document::{Ability, Editor, Version};
use crate::game::editing;
use crate::game::jobs::{Job, Jobs, Worker};
use crate::life::{Rect, RunHandle};

/// Up to these generations and cells, the work is done within the frame.
const QUICK_GENERATIONS: u64 = 64;
const QUICK_CELLS: u128 = 2000;
/// So many spaceships stay selected each by itself. More are selected by one rectangle.
const MOST_SELECTED_APART: usize = 100;

type Outcome = Result<Retimed, BuildError>;

/// The job, with the board that it is for and the number of generations.
#[derive(Resource, Default)]
pub struct Retiming(pub(super) Option<Job<Outcome, (Version, i64)>>);

#[derive(SystemParam)]
pub struct Retimer<'w, 's> {
    editor: Editor<'w, 's>,
    jobs: Res<'w, Jobs>,
    pub(super) retiming: ResMut<'w, Retiming>,
    pub(super) lanes: ResMut<'w, Lanes>,
}

impl Retimer<'_, '_> {
    pub(super) fn start(&mut self, generations: i64) {
        let Editor { board, notices, playback, .. } = &mut self.editor;
        if !board.permissions().allows(Ability::Building) {
            return notices.tell("That is for the sandbox.");
        }
        let Some(region) = editing::selection(board, notices) else { return };
        playback.stop();
        let grid = board.grid().clone();
        let nearby = grid.cropped(region.bounds().grown(4 * QUICK_GENERATIONS as u32));
        if generations.unsigned_abs() <= QUICK_GENERATIONS && nearby.population() <= QUICK_CELLS {
            return self.finish(retimed(&grid, &region, generations, &RunHandle::default()), generations);
        }
        let work = move |worker: &Worker<Outcome>| retimed(&grid, &region, generations, &worker.token());
        self.retiming.0 = Some(self.jobs.start("moving spaceships", (board.version(), generations), work));
    }

    fn finish(&mut self, outcome: Outcome, generations: i64) {
        let verb = if generations < 0 { "rewind" } else { "advance" };
        let Retimed { grid, ships } = match outcome {
            Ok(done) => done,
            Err(error) => {
                return self.editor.notices.tell(format!("Cannot {verb}: {error}. Nothing has changed."));
            }
        };
        let edges = grid.edges();
        if !self.editor.edit(grid, None) {
            return;
        }
        // The selection goes with them, so that the next press moves them again.
        let on_board = |ship: &Ship| {
            Rect::around(ship.cells().into_iter().filter_map(|(place, _)| edges.resolve(place)))
        };
        let boxes = ships.iter().filter_map(on_board);
        let region = if ships.len() <= MOST_SELECTED_APART {
            Region::of(boxes)
        } else {
            Region::of(boxes.reduce(Rect::union))
        };
        self.editor.board.select_region(region);
        self.lanes.retime(&ships, generations, &self.editor.board);
        if self
            .editor
            .board
            .region()
            .is_some_and(|region| region.within(self.editor.view.visible()).is_none())
        {
            self.editor.notices.tell("The spaceships are now out of view, and still selected. Z shows them.");
        }
    }
}

pub(super) fn collect(mut retimer: Retimer) {
    let version = retimer.editor.board.version();
    retimer.retiming.0.take_if(|job| job.about.0 != version);
    let generations = retimer.retiming.0.as_ref().map_or(0, |job| job.about.1);
    if let Some(outcome) = Job::take(&mut retimer.retiming.0) {
        retimer.finish(outcome, generations);
    }
}
