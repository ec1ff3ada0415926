//! One piece of work on a thread of its own.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::task::Poll;
use std::time::{Duration, Instant};

use bevy::prelude::*;

use crate::format::Progress;
use crate::game::notices::Notices;
use crate::game::wake::Wake;
use crate::life::RunHandle;

/// While a job is at work there is a frame this often, to show its progress.
const PROGRESS_EVERY: Duration = Duration::from_millis(200);

/// Starts jobs, each on a thread of its own. Bevy's pool has a single thread on small machines, where one long
/// run would hold up a save.
#[derive(Resource, Clone, Default)]
pub struct Jobs(Arc<Shared>);

#[derive(Default)]
struct Shared {
    wake_game: OnceLock<Box<dyn Fn() + Send + Sync>>,
    running: AtomicUsize,
    /// For each job that has ended since the last frame, a message if it panicked.
    ended: Mutex<Vec<Option<String>>>,
}

/// Work in progress that reports results of type `T`. Dropping it cancels the work.
///
/// `About` says what the results hold for, such as a version of the board, so that stale ones can be dropped.
pub struct Job<T, About = ()> {
    /// What the results hold for.
    pub about: About,
    results: Mutex<Receiver<T>>,
    token: RunHandle,
    progress: Progress,
}

/// The working end of a [`Job`].
pub struct Worker<T> {
    results: Sender<T>,
    token: RunHandle,
    progress: Progress,
    jobs: Jobs,
}

impl Jobs {
    /// Starts work that has one result. `name` completes "Petri failed while ...".
    pub fn start<T: Send + 'static, About>(
        &self,
        name: &'static str,
        about: About,
        work: impl FnOnce(&Worker<T>) -> T + Send + 'static,
    ) -> Job<T, About> {
        self.stream(name, about, |worker| worker.report(work(worker)))
    }

    /// Starts work that reports any number of results.
    pub fn stream<T: Send + 'static, About>(
        &self,
        name: &'static str,
        about: About,
        work: impl FnOnce(&Worker<T>) + Send + 'static,
    ) -> Job<T, About> {
        let (sender, results) = mpsc::channel();
        let token = RunHandle::default();
        let jobs = self.clone();
        let progress = Progress::cancelled_by(token.clone());
        let worker =
            Worker { results: sender, token: token.clone(), progress: progress.clone(), jobs: self.clone() };
        self.0.running.fetch_add(1, Ordering::SeqCst);
        std::thread::spawn(move || {
            let outcome = panic::catch_unwind(AssertUnwindSafe(move || work(&worker)));
            let failure =
                outcome.err().map(|cause| format!("Petri failed while {name}: {}.", panic_text(&*cause)));
            jobs.0.ended.lock().unwrap_or_else(PoisonError::into_inner).push(failure);
            jobs.0.running.fetch_sub(1, Ordering::SeqCst);
            jobs.wake_game();
        });
        Job { about, results: Mutex::new(results), token, progress }
    }

    /// Whether no job is at work.
    pub fn are_idle(&self) -> bool {
        self.0.running.load(Ordering::SeqCst) == 0
    }

    /// Sets how another thread ends the game's sleep.
    pub(in crate::game) fn wake_by(&self, wake_game: impl Fn() + Send + Sync + 'static) {
        self.0.wake_game.get_or_init(|| Box::new(wake_game));
    }

    pub(in crate::game) fn wake_game(&self) {
        if let Some(wake_game) = self.0.wake_game.get() {
            wake_game();
        }
    }
}

/// The message that a panic was raised with.
pub(in crate::game) fn panic_text(cause: &(dyn std::any::Any + Send)) -> &str {
    let text = cause.downcast_ref::<String>().map(String::as_str);
    text.or(cause.downcast_ref::<&str>().copied()).unwrap_or("no cause was given")
}

impl<T, About> Job<T, About> {
    /// The next result, or `Ready(None)` once the work has ended.
    pub fn poll(&mut self) -> Poll<Option<T>> {
        match self.results.get_mut().unwrap_or_else(PoisonError::into_inner).try_recv() {
            Ok(result) => Poll::Ready(Some(result)),
            Err(TryRecvError::Disconnected) => Poll::Ready(None),
            Err(TryRecvError::Empty) => Poll::Pending,
        }
    }

    /// Blocks until there is a result, or the work has ended.
    pub fn wait(&mut self) -> Option<T> {
        self.results.get_mut().unwrap_or_else(PoisonError::into_inner).recv().ok()
    }

    /// Takes the result of a job that has one, and empties the slot when the job has ended.
    pub fn take(slot: &mut Option<Self>) -> Option<T> {
        let Poll::Ready(result) = slot.as_mut()?.poll() else { return None };
        *slot = None;
        result
    }

    /// Tells the work to stop. It still reports whatever it has.
    pub fn cancel(&self) {
        self.token.cancel();
    }

    /// The cancel token, through which a runner also says how far it has got.
    pub fn token(&self) -> &RunHandle {
        &self.token
    }

    /// How far the work has got, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.progress.fraction()
    }
}

impl<T, About> Drop for Job<T, About> {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl<T> Worker<T> {
    /// Hands a result to the game, and wakes it.
    pub fn report(&self, result: T) {
        if self.results.send(result).is_ok() {
            self.jobs.wake_game();
        }
    }

    /// Where the work says how far it has got.
    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }

    /// The cancel token, in the form that the core takes.
    pub fn token(&self) -> RunHandle {
        self.token.clone()
    }

    /// Whether the work should stop.
    pub fn is_cancelled(&self) -> bool {
        self.token.is_cancelled()
    }
}

pub(super) fn report_ended_jobs(jobs: Res<Jobs>, mut notices: ResMut<Notices>, mut wake: ResMut<Wake>) {
    if !jobs.are_idle() {
        wake.at(Instant::now() + PROGRESS_EVERY);
    }
    for failure in jobs.0.ended.lock().unwrap_or_else(PoisonError::into_inner).drain(..) {
        wake.now();
        if let Some(message) = failure {
            notices.warn(message);
        }
    }
}
