//! Chooses the searchers for a task, and runs them.

use std::panic::resume_unwind;
use std::thread::{self, ScopedJoinHandle};
use std::time::{Duration, Instant};

use super::backtracking::{Backtracking, Subtrees};
use super::cores::Cores;
use super::descent::Descent;
use super::formula::Tuning;
use super::local_search::LocalSearch;
use super::memory::MemoryWatch;
use super::shared::{Aim, Searcher, Shared, Turn, Work};
use crate::life::Point;
use crate::solver::model::Model;
use crate::solver::question::Budget;

const MOST_THREADS: usize = 64;
/// How often the caller hears from a search, and memory is looked at.
const REPORT_EVERY: Duration = Duration::from_millis(10);
/// Searchers that share a thread take turns, which start this short and grow.
const FIRST_TURN: Duration = Duration::from_millis(10);

pub(in crate::solver) struct Task<'a> {
    pub model: &'a Model,
    pub aim: Aim,
    /// Only an answer with fewer cells than this is wanted.
    pub fewer_than: Option<u32>,
    /// Whether it is for a pattern that repeats, and not for a parent.
    pub repeats: bool,
    pub budget: Budget,
    pub memory: MemoryWatch,
}

pub(in crate::solver) enum Event {
    /// The first generation of an answer with fewer cells than any before.
    Found(Vec<Point>),
    Working,
    /// Every searcher has given up.
    OutOfMemory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Descent(Tuning),
    Cores,
    LocalSearch,
    Backtracking,
}

pub(super) fn tune(name: &str, usual: f64) -> f64 {
    std::env::var(name).ok().and_then(|text| text.parse().ok()).unwrap_or(usual)
}

/// For each thread, the searchers that take turns on it.
fn plan(task: &Task) -> Vec<Vec<Kind>> {
    let finder = Kind::Descent(Tuning::Finding);
    let prover = Kind::Descent(Tuning::Balanced);
    if let Ok(plan) = std::env::var("PLAN") {
        let kind = |c| match c {
            'f' => finder,
            'p' => prover,
            'u' => Kind::Descent(Tuning::Proving),
            'c' => Kind::Cores,
            'l' => Kind::LocalSearch,
            _ => Kind::Backtracking,
        };
        return plan.split(',').map(|thread| thread.chars().map(kind).collect()).collect();
    }
    let threads = task
        .budget
        .threads
        .get()
        .min(MOST_THREADS)
        .min(task.memory.most_searches(task.model.steps.len()).max(2));
    (0..threads)
        .map(|n| {
            vec![if n % 2 == 0 {
                finder
            } else if task.repeats {
                Kind::Backtracking
            } else {
                Kind::LocalSearch
            }]
        })
        .collect()
}

/// Searches until the aim is reached, it is proved that it cannot be, or `listen` fails.
pub(in crate::solver) fn run<Fault>(
    task: &Task,
    mut listen: impl FnMut(Event) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let shared = &Shared::new(task.aim, task.fewer_than);
    let plan = plan(task);
    let subtrees = &Subtrees::new(plan.iter().flatten().filter(|&&kind| kind == Kind::Backtracking).count());
    thread::scope(|scope| {
        let workers: Vec<_> = (0..)
            .zip(&plan)
            .map(|(number, kinds)| scope.spawn(move || take_turns(task, kinds, number, shared, subtrees)))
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
        }
        listen(if have_ended { Event::OutOfMemory } else { Event::Working })?;
    }
}

fn take_turns<'a>(task: &Task<'a>, kinds: &[Kind], thread: u64, shared: &'a Shared, subtrees: &'a Subtrees) {
    let model = task.model;
    let seed = task.budget.seed.wrapping_mul(MOST_THREADS as u64).wrapping_add(thread);
    let start = |kind| -> Box<dyn Searcher<'a> + 'a> {
        match kind {
            Kind::Descent(tuning) => Box::new(Descent::new(model, shared, tuning, seed)),
            Kind::Cores => Box::new(Cores::new(model, shared, seed)),
            Kind::LocalSearch => Box::new(LocalSearch::new(model, seed)),
            Kind::Backtracking => Box::new(Backtracking::new(model, subtrees)),
        }
    };
    let mut searchers: Vec<_> = kinds.iter().map(|&kind| (kind, None)).collect();
    let mut length = FIRST_TURN;
    while !searchers.is_empty() {
        let is_alone = searchers.len() == 1;
        searchers.retain_mut(|(kind, searcher)| {
            if shared.is_stopped() {
                return false;
            }
            let searcher = searcher.get_or_insert_with(|| start(*kind));
            let ends = (!is_alone).then(|| Instant::now() + length);
            searcher.work(Turn { shared, ends }) == Work::Paused
        });
        length += length / 2;
    }
}
