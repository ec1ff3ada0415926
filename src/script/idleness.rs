//! Tells a script that only waits for an event from one that looks for events as it works.

use std::time::{Duration, Instant};

/// A script is waiting once it has done nothing but look for this long.
const PATIENCE: Duration = Duration::from_secs(3);
/// One that computes for longer than this between looks, on average, is working.
const MOST_WORK_FOR_A_LOOK: Duration = Duration::from_micros(500);
/// Unless it sleeps for all but one part in so many of the time. On a busy machine every look takes long.
const PARTS_OF_A_SLEEPERS_TIME: u32 = 4;

/// A stretch of time in which the script has changed nothing and said nothing new.
pub struct Idleness {
    since: Instant,
    /// The session's count of changes when it began.
    changes: u64,
    looks: u32,
    pub slept: Duration,
}

impl Idleness {
    pub fn new(now: Instant, changes: u64) -> Self {
        Self { since: now, changes, looks: 0, slept: Duration::ZERO }
    }

    /// Notes a look that found no event, and returns whether the script is just waiting.
    pub fn is_waiting(&mut self, now: Instant, changes: u64) -> bool {
        self.looks += 1;
        let time = now - self.since;
        if changes == self.changes && time < PATIENCE {
            return false;
        }
        let work = time.saturating_sub(self.slept);
        let most_work = (MOST_WORK_FOR_A_LOOK * self.looks).max(time / PARTS_OF_A_SLEEPERS_TIME);
        let is_waiting = changes == self.changes && work < most_work;
        *self = Self::new(now, changes);
        is_waiting
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether ten seconds of looks, so far apart, are taken for waiting.
    fn is_ended(gap: Duration, sleeps: bool, changes_the_board: bool) -> bool {
        let start = Instant::now();
        let mut idleness = Idleness::new(start, 0);
        (1..10_000_000 / gap.as_micros() as u32).any(|look| {
            idleness.slept += if sleeps { gap * 9 / 10 } else { Duration::ZERO };
            idleness.is_waiting(start + gap * look, if changes_the_board { look.into() } else { 0 })
        })
    }

    #[test]
    fn only_a_script_that_does_nothing_else_is_waiting() {
        let short = Duration::from_micros(50);
        let long = Duration::from_millis(100);
        assert!(is_ended(short, false, false));
        assert!(is_ended(long, true, false));
        assert!(!is_ended(long, false, false));
        assert!(!is_ended(short, false, true));
    }
}
