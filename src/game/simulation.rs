//! Makes time pass: by `tick` on a fixed timestep, or on another thread when that would hold up a frame.

use std::sync::{Arc, Mutex, PoisonError};
use std::task::Poll;
use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::background::{Reporter, Task};
use super::playback::Pace;
use super::sleep::Alarm;
use super::{Board, Notices, Playback, Step};
use crate::life::{Grid, HaltReason, Halted, RunHandle, Runner, tick};

/// The work that a frame can spare for ticking, in the units of `Grid::weight`: about 2 ms.
const FRAME_BUDGET: u128 = 1000;
/// What a tick costs before it has done any cells, in the same units.
const TICK_OVERHEAD: u128 = 12;
/// How often a background run shows where it has got to.
const REPORT_EVERY: Duration = Duration::from_millis(25);
const DOUBLE_EVERY: Duration = Duration::from_millis(250);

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
    task: Task<Result<Grid, Halted>>,
    /// What was asked for. Once any of it differs, the job's results are worthless.
    order: Order,
}

type Order = (u64, Option<Pace>, Option<(u128, u128)>);

fn order(board: &Board, playback: &Playback) -> Order {
    (board.revision(), playback.pace(), playback.advance())
}

fn tick_board(
    time: Res<Time>,
    mut board: ResMut<Board>,
    mut playback: ResMut<Playback>,
    mut simulation: ResMut<Simulation>,
) {
    simulation.drop_stale_job(order(&board, &playback));
    let Some(pace) = playback.pace() else { return };
    if simulation.was_running {
        playback.accrue(time.delta_secs_f64());
    }
    if simulation.job.is_some() {
        return;
    }
    let due = playback.take_due(board.grid().generation());
    let cost = due.saturating_mul(u128::from(board.grid().weight()) + TICK_OVERHEAD);
    // `tick` cannot fail, so near a limit the runner takes over and says what is wrong.
    if cost <= FRAME_BUDGET - simulation.spent && !is_near_a_limit(board.grid()) {
        simulation.spent += cost;
        for _ in 0..due {
            let next = tick(board.grid());
            board.advance_to(next);
        }
        playback.reached(board.grid().generation());
    } else if due > 0 {
        simulation.start_job(board.grid().clone(), due, pace, order(&board, &playback));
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
    simulation.drop_stale_job(order(&board, &playback));
    while let Some(Poll::Ready(result)) = simulation.job.as_mut().map(|job| job.task.poll()) {
        match result {
            Some(Ok(later)) => board.advance_to(later),
            Some(Err(halted)) => {
                notices.warn(format!("Stopped: {}.", halted.reason));
                board.advance_to(*halted.last_good);
                playback.stop();
            }
            None => simulation.job = None,
        }
        playback.reached(board.grid().generation());
    }
    (simulation.spent, simulation.was_running) = (0, playback.is_running());
    if playback.is_running() {
        alarm.stay_awake();
    }
}

impl Simulation {
    fn drop_stale_job(&mut self, order: Order) {
        // The task is abandoned first, so that a job that has yet to begin cannot undo the cancel.
        if self.job.take_if(|job| job.order != order).map(drop).is_some() {
            self.handle.cancel();
        }
    }

    fn start_job(&mut self, grid: Grid, generations: u128, pace: Pace, order: Order) {
        let runner = Arc::clone(&self.runner);
        let task = Task::spawn(move |reporter| {
            let mut runner = runner.lock().unwrap_or_else(PoisonError::into_inner);
            runner.handle().resume();
            match run(&mut runner, grid, generations, pace, reporter) {
                Err(halted) if halted.reason != HaltReason::Cancelled => reporter.report(Err(halted)),
                _ => {}
            }
        });
        self.job = Some(Job { task, order });
    }
}

fn run(
    runner: &mut Runner,
    mut grid: Grid,
    mut remaining: u128,
    pace: Pace,
    reporter: &Reporter<Result<Grid, Halted>>,
) -> Result<(), Halted> {
    let mut stride: u128 = if pace == Pace::Doubling { 16 } else { remaining };
    let mut doubled = Instant::now();
    while remaining > 0 && !reporter.is_abandoned() {
        let began = Instant::now();
        let later = runner.advance_for(&grid, stride.min(remaining), REPORT_EVERY)?;
        let gained = later.generation() - grid.generation();
        (grid, remaining) = (later, remaining - gained);
        reporter.report(Ok(grid.clone()));
        if pace == Pace::Doubling && gained == stride {
            // The first doublings come at once, so that hyperspeed is never slower than the notch below.
            if stride >= 1 << 15 {
                std::thread::sleep(REPORT_EVERY.saturating_sub(began.elapsed()));
            }
            if stride < 1 << 15 || doubled.elapsed() >= DOUBLE_EVERY {
                (stride, doubled) = (stride.saturating_mul(2), Instant::now());
            }
        }
    }
    Ok(())
}
