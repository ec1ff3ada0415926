//! Work that is too long for a frame.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::Poll;

/// Work on a thread of its own, which reports any number of results. Dropping the task abandons the work.
///
/// Bevy's pool for this has a single thread on small machines, where one long run would hold up a save.
pub(super) struct Task<T> {
    results: Mutex<Receiver<T>>,
    abandoned: Arc<AtomicBool>,
}

/// The working end of a [`Task`].
pub(super) struct Reporter<T> {
    results: Sender<T>,
    abandoned: Arc<AtomicBool>,
}

impl<T: Send + 'static> Task<T> {
    pub fn spawn(work: impl FnOnce(&Reporter<T>) + Send + 'static) -> Self {
        let (sender, results) = mpsc::channel();
        let abandoned = Arc::new(AtomicBool::new(false));
        let reporter = Reporter { results: sender, abandoned: Arc::clone(&abandoned) };
        std::thread::spawn(move || work(&reporter));
        Self { results: Mutex::new(results), abandoned }
    }

    /// A task with one result.
    pub fn once(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self::spawn(|reporter| reporter.report(work()))
    }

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

    /// Takes the result of a task that has one, and empties the slot when it has ended.
    pub fn take(slot: &mut Option<Self>) -> Option<T> {
        let Poll::Ready(result) = slot.as_mut()?.poll() else { return None };
        *slot = None;
        result
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.abandoned.store(true, Ordering::SeqCst);
    }
}

impl<T> Reporter<T> {
    pub fn report(&self, result: T) {
        // Nobody is listening only if the task was abandoned.
        let _ = self.results.send(result);
    }

    pub fn is_abandoned(&self) -> bool {
        self.abandoned.load(Ordering::SeqCst)
    }
}
