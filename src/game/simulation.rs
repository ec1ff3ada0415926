//! Makes time pass: by `tick` on a fixed timestep, or on another thread when that would hold up a frame.

use std::sync::{Arc, Mutex, PoisonError};
use std::task::Poll;
use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::background::Task;
use super::history::Arrival;
use super::journey::{Journey, Report};
use super::playback::Pace;
use super::sleep::Alarm;
use super::{Board, Notices, Playback, Step};
use crate::life::{Grid, HaltReason, Halted, Limit, RunHandle, Runner, tick};

/// The work that a frame can spare for ticking, in the units of `Grid::weight`: about 2 ms.
const FRAME_BUDGET: u128 = 1000;
/// What a tick costs before it has done any cells, in the same units.
const TICK_OVERHEAD: u128 = 12;
/// A seek that has taken this long says so, and is given up if the player has moved on to another.
const SLOW_SEEK: Duration = Duration::from_millis(300);
/// Ticking leaves a snapshot every so many generations.
const SNAPSHOT_EVERY: u128 = 64;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(60.0));
    app.init_resource::<Simulation>();
    app.add_systems(FixedUpdate, tick_board);
    app.add_systems(Update, collect_generations.in_set(Step::Collect));
}

#[derive(Resource)]
struct Simulation {
    /// Shared with the job, and kept between jobs for its caches.
    runner: Arc<Mutex<Runner>>,
    handle: RunHandle,
    job: Option<Job>,
    /// What this frame has spent of its budget.
    spent: u128,
    /// Whether the last frame ended with time passing. If not, this frame's steps are time spent asleep.
    was_running: bool,
}

impl Default for Simulation {
    fn default() -> Self {
        let runner = Runner::new();
        Self {
            handle: runner.handle(),
            runner: Arc::new(Mutex::new(runner)),
            job: None,
            spent: 0,
            was_running: false,
        }
    }
}

/// Generations being computed in the background.
struct Job {
    task: Task<Report>,
    /// What was asked for. Once any of it differs, the job's results are worthless.
    order: Order,
    /// For a seek, its target and when it began.
    seek: Option<(u128, Instant)>,
}

/// A seek's target is no part of it: a drag along the timeline would cancel every job before it showed anything.
type Order = (u64, Option<Pace>, Option<(u128, u128)>);

fn order(board: &Board, playback: &Playback) -> Order {
    (board.revision(), playback.pace(), playback.advance())
}

fn tick_board(
    time: Res<Time>,
    mut board: ResMut<Board>,
    mut playback: ResMut<Playback>,
    mut simulation: ResMut<Simulation>,
    mut notices: ResMut<Notices>,
) {
    simulation.drop_stale_job(&board, &playback);
    let Some(pace) = playback.pace() else { return };
    if simulation.was_running {
        playback.accrue(time.delta_secs_f64());
    }
    if simulation.job.is_some() {
        return;
    }
    if let Some(target) = playback.seeking() {
        return simulation.start_job(&board, &playback, move |journey| journey.seek(target));
    }
    let due = playback.take_due(board.grid().generation());
    let cost = due.saturating_mul(u128::from(board.grid().weight()) + TICK_OVERHEAD);
    // `tick` cannot fail, so near a limit the runner takes over and says what is wrong.
    if cost <= FRAME_BUDGET - simulation.spent && !is_near_a_limit(board.grid()) {
        simulation.spent += cost;
        for _ in 0..due {
            let next = board.timeline().with_its_edit(tick(board.grid()));
            if next.generation().is_multiple_of(SNAPSHOT_EVERY) {
                // A leaf takes the runner about a tenth of a microsecond a generation.
                board.timeline().record(&next, Duration::from_micros(6 * next.weight() + 10));
            }
            let arrival = Arrival::after(board.grid(), next);
            board.arrive(arrival);
        }
        playback.reached(board.grid().generation());
    } else if due > 0 {
        let Some(last) = board.grid().generation().checked_add(due) else {
            notices.warn(format!("Stopped: {}.", Limit::Generation));
            return playback.stop();
        };
        simulation.start_job(&board, &playback, move |journey| journey.run(last, pace == Pace::Doubling));
    }
}

fn is_near_a_limit(grid: &Grid) -> bool {
    let safe = (1 << 62) - FRAME_BUDGET as i64;
    let is_cramped = |bounds| !crate::Rect::spanning((-safe, -safe), (safe, safe)).covers(bounds);
    grid.generation() > u128::MAX - FRAME_BUDGET || grid.bounds().is_some_and(is_cramped)
}

fn collect_generations(
    mut board: ResMut<Board>,
    mut playback: ResMut<Playback>,
    mut simulation: ResMut<Simulation>,
    mut notices: ResMut<Notices>,
    mut alarm: ResMut<Alarm>,
) {
    simulation.drop_stale_job(&board, &playback);
    while let Some(Poll::Ready(result)) = simulation.job.as_mut().map(|job| job.task.poll()) {
        match result {
            Some(Ok(arrivals)) => arrivals.into_iter().for_each(|arrival| board.arrive(arrival)),
            Some(Err(halted)) => {
                notices.warn(format!("Stopped: {}.", halted.reason));
                let arrival = Arrival::after(board.grid(), *halted.last_good);
                board.arrive(arrival);
                playback.stop();
            }
            None => simulation.job = None,
        }
        playback.reached(board.grid().generation());
    }
    let slow_seek =
        simulation.job.as_ref().and_then(|job| job.seek).filter(|(_, began)| began.elapsed() > SLOW_SEEK);
    playback.slow_seek = slow_seek.map(|(_, began)| began.elapsed());
    (simulation.spent, simulation.was_running) = (0, playback.is_running());
    if playback.is_running() {
        alarm.stay_awake();
    }
}

impl Simulation {
    fn drop_stale_job(&mut self, board: &Board, playback: &Playback) {
        let is_overtaken = |(target, began): (u128, Instant)| {
            playback.seeking() != Some(target) && began.elapsed() > SLOW_SEEK
        };
        let is_stale =
            |job: &mut Job| job.order != order(board, playback) || job.seek.is_some_and(is_overtaken);
        // The task is abandoned first, so that a job that has yet to begin cannot undo the cancel.
        if self.job.take_if(is_stale).map(drop).is_some() {
            self.handle.cancel();
        }
    }

    fn start_job(
        &mut self,
        board: &Board,
        playback: &Playback,
        go: impl FnOnce(Journey) -> Result<(), Halted> + Send + 'static,
    ) {
        let (runner, timeline, grid) =
            (Arc::clone(&self.runner), board.timeline().clone(), board.grid().clone());
        let order = order(board, playback);
        let task = Task::spawn(move |reporter| {
            let runner = &mut runner.lock().unwrap_or_else(PoisonError::into_inner);
            runner.handle().resume();
            if reporter.is_abandoned() {
                return;
            }
            match go(Journey { runner, timeline, grid, reporter }) {
                Err(halted) if halted.reason != HaltReason::Cancelled => reporter.report(Err(halted)),
                _ => {}
            }
        });
        self.job = Some(Job { task, order, seek: playback.seeking().map(|target| (target, Instant::now())) });
    }
}
