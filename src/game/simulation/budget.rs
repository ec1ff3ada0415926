//! Decides which generations a frame can afford to tick. The rest go to the background.

use bevy::prelude::*;

use super::background::Background;
use super::tick::DueTicks;
use crate::game::document::{Board, Playback};
use crate::game::jobs::Jobs;
use crate::game::notices::Notices;
use crate::game::wake::Wake;
use crate::life::{Grid, Limit, Rect};

/// The work that a frame can spare for ticking, in the units of `Grid::weight`: about 2 ms.
const FRAME_BUDGET: u128 = 1000;
/// What a tick costs before it has done any cells, in the same units.
const TICK_OVERHEAD: u128 = 12;

#[derive(Resource, Default)]
pub(super) struct FrameBudget {
    spent: u128,
    /// Whether the last frame ended with time passing. If not, this frame's timesteps were spent asleep.
    was_running: bool,
}

impl FrameBudget {
    /// Spends on so many ticks of `grid`, unless that is more than is left.
    fn spend_on(&mut self, ticks: u128, grid: &Grid) -> bool {
        let cost = ticks.saturating_mul(u128::from(grid.weight()) + TICK_OVERHEAD);
        // `tick` cannot fail, so near a limit the runner takes over and says what is wrong.
        let is_affordable = cost <= FRAME_BUDGET - self.spent && !is_near_a_limit(grid);
        if is_affordable {
            self.spent += cost;
        }
        is_affordable
    }
}

fn is_near_a_limit(grid: &Grid) -> bool {
    let safe = (1 << 62) - FRAME_BUDGET as i64;
    let is_cramped = |bounds| !Rect::spanning((-safe, -safe), (safe, safe)).covers(bounds);
    grid.generation() > u128::MAX - FRAME_BUDGET || grid.bounds().is_some_and(is_cramped)
}

pub(super) fn share_out_generations(
    (time, board, jobs): (Res<Time>, Res<Board>, Res<Jobs>),
    mut playback: ResMut<Playback>,
    (mut budget, mut ticks, mut background): (ResMut<FrameBudget>, ResMut<DueTicks>, ResMut<Background>),
    mut notices: ResMut<Notices>,
) {
    ticks.0 = 0;
    background.drop_stale_job(&board, &playback);
    if budget.was_running {
        playback.accrue(time.delta_secs_f64());
    }
    if background.is_busy() {
        return;
    }
    if let Some(target) = playback.seeking() {
        return background.seek(target, &board, &playback, &jobs);
    }
    let due = playback.take_due(board.grid().generation());
    if due == 0 || budget.spend_on(due, board.grid()) {
        ticks.0 = due;
    } else if let Some(last) = board.grid().generation().checked_add(due) {
        background.run(last, &board, &playback, &jobs);
    } else {
        notices.warn(format!("Stopped: {}.", Limit::Generation));
        playback.stop();
    }
}

pub(super) fn end_on_arrival(board: Res<Board>, mut playback: ResMut<Playback>) {
    playback.reached(board.grid().generation());
    if playback.is_open_ended() && board.has_died() {
        playback.stop();
    }
}

pub(super) fn end_frame(
    playback: Res<Playback>,
    background: Res<Background>,
    mut budget: ResMut<FrameBudget>,
    mut wake: ResMut<Wake>,
) {
    *budget = FrameBudget { spent: 0, was_running: playback.is_running() };
    // A job wakes the game when it has something to show. Until then the cores are better left to it.
    if playback.is_running() && !background.is_busy() {
        wake.now();
    }
}
