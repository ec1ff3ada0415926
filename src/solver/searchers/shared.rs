//! What the searchers of one model tell each other.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{Mutex, PoisonError};
use std::thread::Thread;
use std::time::Instant;

use crate::life::Point;

/// When a search is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solver) enum Aim {
    /// At the first answer.
    Any,
    /// When no answer can have fewer cells.
    Fewest,
}

/// As a bound on the population, none.
pub(super) const UNBOUNDED: u32 = u32::MAX;

pub(super) struct Shared {
    aim: Aim,
    /// An answer that the caller has not taken yet.
    found: Mutex<Option<Vec<Point>>>,
    fewer_than: AtomicU32,
    at_least: AtomicU32,
    is_concluded: AtomicBool,
    is_stopped: AtomicBool,
    is_short_of_memory: AtomicBool,
    caller: Thread,
}

impl Shared {
    pub fn new(aim: Aim, fewer_than: Option<u32>) -> Self {
        Self {
            aim,
            found: Mutex::new(None),
            fewer_than: AtomicU32::new(fewer_than.unwrap_or(UNBOUNDED)),
            at_least: AtomicU32::new(0),
            is_concluded: AtomicBool::new(false),
            is_stopped: AtomicBool::new(false),
            is_short_of_memory: AtomicBool::new(false),
            caller: std::thread::current(),
        }
    }

    /// Only an answer with fewer cells than this is wanted.
    pub fn fewer_than(&self) -> u32 {
        self.fewer_than.load(SeqCst)
    }

    pub fn offer(&self, cells: Vec<Point>) {
        let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);
        let population = cells.len() as u32;
        if self.fewer_than.fetch_min(population, SeqCst) > population {
            *found = Some(cells);
            if self.aim == Aim::Any || population <= self.at_least.load(SeqCst) {
                self.conclude();
            }
        }
    }

    /// Tells of a proof that every answer has at least so many cells. [`UNBOUNDED`] means that there is none.
    pub fn prove_at_least(&self, population: u32) {
        self.at_least.fetch_max(population, SeqCst);
        if population >= self.fewer_than() {
            self.conclude();
        }
    }

    fn conclude(&self) {
        self.is_concluded.store(true, SeqCst);
        self.stop();
        self.caller.unpark();
    }

    pub fn take_found(&self) -> Option<Vec<Point>> {
        self.found.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    pub fn is_concluded(&self) -> bool {
        self.is_concluded.load(SeqCst)
    }

    pub fn stop(&self) {
        self.is_stopped.store(true, SeqCst);
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(SeqCst)
    }

    /// Ends the searchers that grow as they work.
    pub fn stop_growth(&self) {
        self.is_short_of_memory.store(true, SeqCst);
    }

    pub fn can_grow(&self) -> bool {
        !self.is_short_of_memory.load(SeqCst)
    }
}

/// The time that a searcher has before the next one on its thread.
#[derive(Clone, Copy)]
pub(super) struct Turn<'a> {
    pub shared: &'a Shared,
    pub ends: Option<Instant>,
}

impl Turn<'_> {
    pub fn is_over(self) -> bool {
        self.shared.is_stopped() || self.ends.is_some_and(|ends| Instant::now() >= ends)
    }
}

/// Whether a searcher wants another turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Work {
    Paused,
    Ended,
}

/// One way of searching a model, which can be paused.
pub(super) trait Searcher<'a> {
    fn work(&mut self, turn: Turn<'a>) -> Work;
}
