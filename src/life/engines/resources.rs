//! What the engines may use.

use std::any::Any;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::ThreadPool;

use super::handle::RunHandle;

use crate::life::kernel::Cpu;

/// What an engine has learnt, kept between the runs that use it. Only that engine knows the type of the contents.
pub(in crate::life) struct Cache {
    pub(super) bytes: usize,
    pub(super) contents: Box<dyn Any + Send + Sync>,
}

pub(in crate::life) struct Resources {
    pub cpu: Cpu,
    pub handle: RunHandle,
    /// `None` is one for each core.
    pub threads: Option<NonZeroUsize>,
    /// For tests: every thread is used on any work, however small, and however few cores there are.
    pub is_stressed: bool,
    /// Started when first there is enough work for it.
    pub pool: Option<ThreadPool>,
    pub cache: Option<Cache>,
}

impl Resources {
    pub fn with_every_core() -> Self {
        Self {
            cpu: Cpu::best(),
            handle: RunHandle::default(),
            threads: None,
            is_stressed: false,
            pool: None,
            cache: None,
        }
    }

    pub fn single_threaded() -> Self {
        Self { threads: Some(NonZeroUsize::MIN), ..Self::with_every_core() }
    }

    /// The threads, if the work `is_large` and there are any.
    pub(super) fn pool_if(&mut self, is_large: bool) -> Option<&ThreadPool> {
        if !is_large && !self.is_stressed {
            return None;
        }
        if self.pool.is_none() && self.threads != Some(NonZeroUsize::MIN) {
            self.start_threads();
        }
        self.pool.as_ref()
    }

    /// Starts the threads if there can be more than one. If that fails, the run uses one.
    fn start_threads(&mut self) {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = match self.threads {
            None => cores,
            Some(threads) if self.is_stressed => threads.get(),
            Some(threads) => threads.get().min(cores),
        };
        if threads > 1 {
            self.pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok();
        }
        if self.pool.is_none() {
            self.threads = Some(NonZeroUsize::MIN);
        }
    }

    pub(super) fn drop_cache_if_over(&mut self, most_bytes: usize) {
        self.cache.take_if(|cache| cache.bytes > most_bytes);
    }
}

/// Does `work` in the pool, and keeps so many `threads` in all awake to share it. Waking a thread that has gone to
/// sleep would take as long as a step of the tiles.
pub(super) fn with_threads_awake<T: Send>(
    pool: &ThreadPool,
    threads: usize,
    work: impl FnOnce() -> T + Send,
) -> T {
    /// The threads must be let go even if the work panics.
    struct SetOnDrop<'a>(&'a AtomicBool);
    impl Drop for SetOnDrop<'_> {
        fn drop(&mut self) {
            self.0.store(true, Ordering::Relaxed);
        }
    }
    let is_done = &AtomicBool::new(false);
    pool.scope(|scope| {
        let _done = SetOnDrop(is_done);
        let leader = rayon::current_thread_index().unwrap_or(0);
        scope.spawn_broadcast(move |_, thread| {
            let place = (thread.index() + thread.num_threads() - leader) % thread.num_threads();
            while (1..threads).contains(&place) && !is_done.load(Ordering::Relaxed) {
                if rayon::yield_now() == Some(rayon::Yield::Idle) {
                    std::thread::yield_now();
                }
            }
        });
        work()
    })
}
