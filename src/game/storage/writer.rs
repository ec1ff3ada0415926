//! The thread that writes, so that no frame waits for a disk.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::Duration;

const RETRY_EVERY: Duration = Duration::from_secs(3);

/// What is being saved, in words, and how to save it.
type Job = (&'static str, Box<dyn Fn() -> io::Result<()> + Send>);

/// Runs the latest job for each thing, and keeps trying those that fail. Dropping it waits for the last.
pub(super) struct Writer {
    thread: Option<(Sender<Job>, JoinHandle<()>)>,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    untried: AtomicUsize,
    problems: Mutex<Vec<String>>,
}

impl Writer {
    pub fn new() -> Self {
        let (shared, (sender, jobs)) = (Arc::<Shared>::default(), mpsc::channel());
        let theirs = Arc::clone(&shared);
        Self { thread: Some((sender, std::thread::spawn(move || work(&jobs, &theirs)))), shared }
    }

    pub fn submit(&self, what: &'static str, write: impl Fn() -> io::Result<()> + Send + 'static) {
        let Some((jobs, _)) = &self.thread else { return };
        self.shared.untried.fetch_add(1, Ordering::SeqCst);
        // The thread listens for as long as there is a sender.
        let _ = jobs.send((what, Box::new(write)));
    }

    pub fn is_idle(&self) -> bool {
        self.shared.untried.load(Ordering::SeqCst) == 0
            && self.shared.problems.lock().is_ok_and(|list| list.is_empty())
    }

    /// A message for each thing that has begun to fail since the last call.
    pub fn problems(&self) -> impl Iterator<Item = String> + use<> {
        std::mem::take(&mut *self.shared.problems.lock().unwrap_or_else(PoisonError::into_inner)).into_iter()
    }

    pub fn finish(&mut self) {
        if let Some((jobs, thread)) = self.thread.take() {
            drop(jobs);
            let _ = thread.join();
        }
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.finish();
    }
}

fn work(jobs: &Receiver<Job>, shared: &Shared) {
    let (mut waiting, mut failing) = (BTreeMap::new(), BTreeSet::new());
    loop {
        let first = jobs.recv_timeout(if waiting.is_empty() { Duration::MAX } else { RETRY_EVERY });
        let is_last_try = matches!(first, Err(RecvTimeoutError::Disconnected));
        let new: Vec<Job> = first.into_iter().chain(jobs.try_iter()).collect();
        let count = new.len();
        waiting.extend(new);
        waiting.retain(|&what, write| {
            let Err(error) = write() else {
                failing.remove(what);
                return false;
            };
            if failing.insert(what) {
                let message = format!("Cannot save {what} for next time: {error}. Petri keeps trying.");
                shared.problems.lock().unwrap_or_else(PoisonError::into_inner).push(message);
            }
            true
        });
        shared.untried.fetch_sub(count, Ordering::SeqCst);
        if is_last_try {
            return;
        }
    }
}
