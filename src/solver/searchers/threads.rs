//! Runs a task's searchers, and reports to the caller while they work.

use std::panic::resume_unwind;
use std::thread::{self, ScopedJoinHandle};
use std::time::{Duration, Instant};

use super::backtracking::{Backtracking, Branches};
use super::cores::Cores;
use super::descent::Descent;
use super::local_search::LocalSearch;
use super::narrow::Narrow;
use super::plan::{MOST_THREADS, Share, Task};
use super::shared::{Searcher, Shared, Turn, UNBOUNDED, Work};
use crate::life::Point;
use crate::solver::question::Method;

/// How often the caller hears from a search, and memory is looked at.
const REPORT_EVERY: Duration = Duration::from_millis(10);
const LONGEST_TURN: Duration = Duration::from_secs(2);

pub(in crate::solver) enum Event {
    /// The first generation of an answer with fewer cells than any before.
    Found(Vec<Point>),
    Working,
    /// The searchers that grow are being ended.
    ShortOfMemory,
    /// No searcher is left.
    OutOfMemory,
}

/// Searches until the aim is reached, it is proved that it cannot be, or `listen` fails.
pub(in crate::solver) fn run<Fault>(
    task: &Task,
    mut listen: impl FnMut(Event) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let shared = &Shared::new(task.aim, task.fewer_than);
    let plan = task.plan();
    let backtrackers = plan.iter().flatten().filter(|share| share.method == Method::Backtracking);
    let branches = &Branches::new(backtrackers.count());
    thread::scope(|scope| {
        let workers: Vec<_> = (0..)
            .zip(&plan)
            .map(|(number, methods)| scope.spawn(move || take_turns(task, methods, number, shared, branches)))
            .collect();
        let _stop = StopOnDrop(shared);
        let outcome = watch(task, shared, &workers, &mut listen);
        shared.stop();
        for worker in workers {
            worker.join().unwrap_or_else(|panic| resume_unwind(panic));
        }
        // A searcher may have found something after the last look.
        shared.take_found().map_or(Ok(()), |cells| listen(Event::Found(cells)))?;
        outcome
    })
}

/// The threads must end even if the listener panics.
struct StopOnDrop<'a>(&'a Shared);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}

fn watch<Fault>(
    task: &Task,
    shared: &Shared,
    workers: &[ScopedJoinHandle<()>],
    listen: &mut impl FnMut(Event) -> Result<(), Fault>,
) -> Result<(), Fault> {
    loop {
        thread::park_timeout(REPORT_EVERY);
        let have_ended = workers.iter().all(ScopedJoinHandle::is_finished);
        if shared.is_concluded() {
            return Ok(());
        }
        if let Some(cells) = shared.take_found() {
            listen(Event::Found(cells))?;
        }
        if task.memory.is_spent() {
            shared.stop_growth();
            listen(Event::ShortOfMemory)?;
        }
        listen(if have_ended { Event::OutOfMemory } else { Event::Working })?;
    }
}

fn take_turns<'a>(
    task: &Task<'a>,
    methods: &[Share],
    thread: u64,
    shared: &'a Shared,
    branches: &'a Branches,
) {
    let model = task.model;
    let seed = task.budget.seed.wrapping_mul(MOST_THREADS as u64).wrapping_add(thread / 2);
    let start = |method| -> Option<Box<dyn Searcher<'a> + 'a>> {
        Some(match method {
            Method::Descent => Box::new(Descent::new(model, shared, seed)),
            Method::Cores => Box::new(Cores::new(model, shared, seed)),
            Method::Narrow => Box::new(Narrow::new(model, seed)),
            Method::LocalSearch => Box::new(LocalSearch::new(model, seed)),
            Method::Backtracking => Box::new(Backtracking::new(model, branches)?),
        })
    };
    // Each is set up at its first turn, which may never come.
    let mut searchers: Vec<_> = methods.iter().map(|share| (share.method, share.first_turn, None)).collect();
    while !searchers.is_empty() {
        let is_alone = searchers.len() == 1;
        searchers.retain_mut(|(method, length, searcher)| {
            if shared.is_stopped() {
                return false;
            }
            let Some(searcher) = searcher.get_or_insert_with(|| start(*method)) else {
                shared.prove_at_least(UNBOUNDED);
                return false;
            };
            let ends = (!is_alone).then(|| Instant::now() + *length);
            *length = LONGEST_TURN.min(*length * 2);
            searcher.work(Turn { shared, ends }) == Work::Paused
        });
    }
}
