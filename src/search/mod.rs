//! Runs random soups by the thousand, and counts what they leave.

mod collection;
mod findings;
mod searcher;
mod soups;
mod symmetry;

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

pub use self::collection::{Collection, Entry, Shelf, Source};
pub use self::findings::{Findings, MergeError};
use self::searcher::Searcher;
pub use self::searcher::{Appearance, appearance};
pub use self::soups::{SoupId, Soups};
pub use self::symmetry::{SearchError, SoupSymmetry};

/// A search of one series of soups. It keeps what it has learnt from one run to the next.
pub struct Search {
    soups: Soups,
    searchers: Vec<Searcher>,
}

impl Search {
    /// It works on so many threads, or on one.
    pub fn new(soups: Soups, threads: usize) -> Self {
        Self { searchers: (0..threads.max(1)).map(|_| Searcher::new(soups.clone())).collect(), soups }
    }

    /// Searches the soups of these numbers in order, for as long as it may `go_on`, which is told how many are begun.
    /// After the first run, a soup is among the longest-lived only if it could be so among all the runs together.
    pub fn run(&mut self, numbers: Range<u64>, go_on: impl Fn(u64) -> bool + Sync) -> Findings {
        let (begun, count) = (AtomicU64::new(0), numbers.end.saturating_sub(numbers.start));
        // A number that is taken is always searched, so those that are done have no gaps.
        let next = || {
            let take = |begun| (begun < count && go_on(begun)).then(|| begun + 1);
            Some(numbers.start + begun.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take).ok()?)
        };
        let mut findings = Findings::none(&self.soups, numbers.start);
        std::thread::scope(|scope| {
            let threads: Vec<_> = (self.searchers.iter_mut())
                .map(|searcher| scope.spawn(|| searcher.search(std::iter::from_fn(next))))
                .collect();
            for thread in threads {
                findings.add(thread.join().unwrap_or_else(|cause| std::panic::resume_unwind(cause)));
            }
        });
        findings.soups = begun.into_inner();
        findings.ranges = Vec::from_iter((findings.soups > 0).then_some((numbers.start, findings.soups)));
        findings
    }
}
