//! Shares the soups of a search among threads.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::findings::Findings;
use super::searcher::Searcher;
use super::soups::Soups;

/// A search of one series of soups. It keeps what it has learnt from one run to the next.
pub struct Search {
    soups: Soups,
    searchers: Vec<Searcher>,
}

impl Search {
    /// It works on so many threads, and at least one. The findings are the same on any number.
    pub fn new(soups: Soups, threads: usize) -> Self {
        Self { searchers: (0..threads.max(1)).map(|_| Searcher::new(soups.clone())).collect(), soups }
    }

    /// Searches the soups of these numbers in order, for as long as it may `go_on`, which is told how many are begun.
    /// After the first run, a soup is among the longest-lived only if it could be so among all the runs together.
    pub fn run(&mut self, numbers: Range<u64>, go_on: impl Fn(u64) -> bool + Sync) -> Findings {
        let count = numbers.end.saturating_sub(numbers.start);
        let begun = AtomicU64::new(0);
        // A number that is taken is always searched, so those that are done have no gaps.
        let next_number = || {
            let take = |begun| (begun < count && go_on(begun)).then(|| begun + 1);
            Some(numbers.start + begun.fetch_update(Relaxed, Relaxed, take).ok()?)
        };
        let mut findings = Findings::none(&self.soups, numbers.start);
        std::thread::scope(|scope| {
            let mut threads = Vec::new();
            for searcher in &mut self.searchers {
                threads.push(scope.spawn(|| searcher.search(std::iter::from_fn(next_number))));
            }
            for thread in threads {
                findings.add(thread.join().unwrap_or_else(|cause| std::panic::resume_unwind(cause)));
            }
        });
        findings.soups = begun.into_inner();
        if findings.soups > 0 {
            findings.ranges = vec![(numbers.start, findings.soups)];
        }
        findings
    }
}
