//! Hands long runs and seeks to a job, and shows what it reports.

use std::sync::{Arc, Mutex, PoisonError};
use std::task::Poll;
use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::memory;
use super::route::{Engine, Route, RouteReport};
use crate::game::document::{Arrival, Board, Pace, Playback};
use crate::game::jobs::{Job, Jobs};
use crate::game::notices::Notices;
use crate::game::settings::Settings;
use crate::life::{HaltReason, Halted, Limit, Runner, Stride};

/// A seek that has taken this long says so, and is given up if the player has moved on to another.
const SLOW_SEEK: Duration = Duration::from_millis(300);
/// A run that has shown nothing new for this long says what it is working on.
const SLOW_STEP: Duration = Duration::from_millis(700);

#[derive(Resource)]
pub(super) struct Background {
    memory_mib: usize,
    /// Shared with the job.
    engine: Arc<Mutex<Engine>>,
    job: Option<Job<RouteReport, Request>>,
    /// What the job is to show next.
    awaited: Awaited,
}

#[derive(Clone, Copy)]
struct Awaited {
    /// The generation that the work starts from.
    from: u128,
    /// A run may go further than this before it shows anything.
    generation: u128,
    is_sought: bool,
    since: Instant,
}

/// A generation that is taking a while to compute.
pub(super) struct SlowWork {
    pub generation: u128,
    pub is_sought: bool,
    /// The last generation that has been computed.
    pub reached: u128,
    /// How much is done, from 0 to 1.
    pub share: f32,
    pub time: Duration,
}

/// What a job was asked for. Once any of it differs, the job's results are of no use.
///
/// A seek's target is no part of it, or a drag along the timeline would cancel every job before it showed anything.
#[derive(PartialEq)]
pub(super) struct Request {
    revision: u64,
    pace: Option<Pace>,
    step: u128,
    advance: Option<(u128, u128)>,
}

impl Request {
    pub fn of(board: &Board, playback: &Playback) -> Self {
        Self {
            revision: board.revision(),
            pace: playback.pace(),
            step: playback.step(),
            advance: playback.advance(),
        }
    }
}

impl Awaited {
    fn next_step(board: &Board, playback: &Playback) -> Self {
        let from = board.grid().generation();
        let last = playback.advance().map_or(u128::MAX, |(_, last)| last);
        let generation = from.saturating_add(playback.step()).min(last);
        Self { from, generation, is_sought: false, since: Instant::now() }
    }
}

impl FromWorld for Background {
    fn from_world(world: &mut World) -> Self {
        Self::new(memory::limit_mib(&world.get_resource_or_init::<Settings>()))
    }
}

impl Background {
    fn new(memory_mib: usize) -> Self {
        let engine =
            Engine { runner: Runner::new().with_memory_mib(memory_mib), since_counting: Duration::ZERO };
        let awaited = Awaited { from: 0, generation: 0, is_sought: false, since: Instant::now() };
        Self { memory_mib, engine: Arc::new(Mutex::new(engine)), job: None, awaited }
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn run(&mut self, last: u128, board: &Board, playback: &Playback, jobs: &Jobs) {
        self.awaited = Awaited::next_step(board, playback);
        if playback.pace() == Some(Pace::Doubling) {
            self.start(board, playback, jobs, move |route| route.run_ever_faster(last));
        } else {
            self.start(board, playback, jobs, move |route| route.run(last));
        }
    }

    pub fn seek(&mut self, target: u128, board: &Board, playback: &Playback, jobs: &Jobs) {
        let from = board.timeline().nearest_or(target, board.grid()).generation();
        self.awaited = Awaited { from, generation: target, is_sought: true, since: Instant::now() };
        self.start(board, playback, jobs, move |route| route.seek(target));
    }

    pub fn drop_stale_job(&mut self, board: &Board, playback: &Playback) {
        let is_overtaken = self
            .slow_work()
            .is_some_and(|work| work.is_sought && playback.seeking() != Some(work.generation));
        self.job.take_if(|job| is_overtaken || job.about != Request::of(board, playback));
    }

    /// What is being computed, once it has taken long enough to mention.
    pub fn slow_work(&self) -> Option<SlowWork> {
        let Awaited { from, generation, is_sought, since } = self.awaited;
        let patience = if is_sought { SLOW_SEEK } else { SLOW_STEP };
        let job = self.job.as_ref()?;
        if since.elapsed() <= patience {
            return None;
        }
        let token = job.token();
        let stride = token.stride();
        let generation = match stride {
            Some(stride) if !is_sought => generation.max(stride.first + stride.length),
            _ => generation,
        };
        let done = stride.map_or(token.generation(), Stride::estimate).saturating_sub(from);
        let share = (done as f64 / generation.saturating_sub(from).max(1) as f64) as f32;
        Some(SlowWork {
            generation,
            is_sought,
            reached: token.generation().max(from),
            share,
            time: since.elapsed(),
        })
    }

    fn start(
        &mut self,
        board: &Board,
        playback: &Playback,
        jobs: &Jobs,
        go: impl FnOnce(Route) -> Result<(), Halted> + Send + 'static,
    ) {
        let engine = Arc::clone(&self.engine);
        let step = playback.step();
        let stops_at_death = playback.is_open_ended();
        let timeline = board.timeline().clone();
        let grid = board.grid().clone();
        self.job = Some(jobs.stream("running the board", Request::of(board, playback), move |worker| {
            let engine = &mut engine.lock().unwrap_or_else(PoisonError::into_inner);
            engine.runner.set_handle(worker.token());
            match go(Route { engine, timeline, grid, step, stops_at_death, worker }) {
                Err(halted) if halted.reason != HaltReason::Cancelled => {
                    worker.report(RouteReport::Halted(halted));
                }
                _ => worker.report(RouteReport::Done),
            }
        }));
    }
}

/// A new limit frees all that the engine holds. A run goes on from the generation on show.
pub(super) fn follow_memory_limit(settings: Res<Settings>, mut background: ResMut<Background>) {
    if background.memory_mib != memory::limit_mib(&settings) {
        *background = Background::new(memory::limit_mib(&settings));
    }
}

pub(super) fn collect_generations(
    mut board: ResMut<Board>,
    mut playback: ResMut<Playback>,
    mut background: ResMut<Background>,
    mut notices: ResMut<Notices>,
) {
    background.drop_stale_job(&board, &playback);
    while let Some(Poll::Ready(report)) = background.job.as_mut().map(Job::poll) {
        match report {
            Some(RouteReport::Reached(arrivals)) => {
                for arrival in arrivals {
                    board.arrive(arrival);
                }
                background.awaited = Awaited::next_step(&board, &playback);
            }
            Some(RouteReport::Done) => background.job = None,
            Some(RouteReport::Halted(halted)) => {
                let is_memory = matches!(halted.reason, HaltReason::Limit(Limit::Memory { .. }));
                let advice = if is_memory { " The limit is in Edit, under Memory." } else { "" };
                notices.warn(format!("Stopped: {}.{advice}", halted.reason));
                let arrival = Arrival::after(board.grid(), *halted.last_good);
                board.arrive(arrival);
            }
            // The job halted or panicked, and would do so again.
            None => {
                *background = Background::new(background.memory_mib);
                playback.stop();
            }
        }
        playback.reached(board.grid().generation());
    }
}
