//! Decides which engine leads.
//!
//! The leader is timed as it works. Whenever the run has doubled in age, the other engine may have a trial on a copy,
//! and takes over as soon as it is faster. A trial lasts the geometric mean of the run's age and the cost of copying
//! the grid. So trials grow long enough for any engine to warm up, while their share of the run shrinks to nothing.
//! One is held only if it is short beside the run to come, and also beside the run so far unless the end is far off.
//! An engine that is still gaining speed is never interrupted, whether it leads or is on trial: that is HashLife finding
//! order, and it ends soon.

use std::time::Duration;

/// The cost of copying a grid to the other engine, in seconds: so much, and so much more for each leaf.
const COPYING: f64 = 0.000_1;
const COPYING_A_LEAF: f64 = 3e-6;
/// A trial is at most one part in this many of the run so far, and of the run to come.
const PARTS_OF_THE_PAST: f64 = 4.0;
const PARTS_OF_THE_FUTURE: f64 = 48.0;
/// Where the run to come is so many times as long as a trial, the trial may take as long as the run so far. It may also
/// be lengthened to this, which is time for HashLife to learn a machine's parts.
const PARTS_OF_A_FAR_FUTURE: f64 = 400.0;
const LONG_TRIAL: f64 = 0.02;
/// A pattern that fills the plane takes time as this power of its generations.
const STEEPEST_POWER: f64 = 3.0;
/// A caller that comes back for more is expected to go on for this many times as long again.
const FUTURE_IN_AGES: f64 = 4.0;
/// One rate beats another only by this factor, since timings are noisy.
const MARGIN: f64 = 1.25;

/// An engine's last three speeds, in generations a second.
#[derive(Clone, Copy, Default)]
pub(super) struct Rates {
    oldest: f64,
    previous: f64,
    newest: f64,
}

impl Rates {
    pub fn add(&mut self, rate: f64) {
        *self = Self { oldest: self.previous, previous: self.newest, newest: rate };
    }

    /// The better of the last two, so that one slow moment on a busy machine counts for nothing.
    fn best(self) -> f64 {
        self.previous.max(self.newest)
    }

    pub fn is_known(self) -> bool {
        self.oldest > 0.0
    }

    pub fn is_gaining(self) -> bool {
        self.newest > MARGIN * MARGIN * self.oldest
    }

    pub fn beats(self, other: Self) -> bool {
        self.newest > MARGIN * other.best()
    }
}

/// The leader's record. Times are in seconds.
#[derive(Default)]
pub(super) struct Chooser {
    pub rates: Rates,
    /// Whether the caller has reached a target and gone on, so that the next is probably not the end either.
    pub is_open_ended: bool,
    age: f64,
    /// As far as they were timed.
    generations: f64,
    age_at_last_trial: f64,
}

impl Chooser {
    pub fn note_work(&mut self, time: Duration, rate: Option<f64>) {
        self.age += time.as_secs_f64();
        if let Some(rate) = rate {
            self.rates.add(rate);
            self.generations += rate * time.as_secs_f64();
        }
    }

    pub fn is_new(&self) -> bool {
        self.age == 0.0
    }

    pub fn note_trial(&mut self) {
        self.age_at_last_trial = self.age;
    }

    /// How long a trial should be, if one is due.
    pub fn trial_due(&self, remaining: u128, leaves: u64) -> Option<Duration> {
        if self.age <= 2.0 * self.age_at_last_trial || self.rates.is_gaining() || self.rates.best() == 0.0 {
            return None;
        }
        let copying = COPYING + COPYING_A_LEAF * leaves as f64;
        let length = (self.age * copying).sqrt();
        let future = self.time_to_come(remaining as f64);
        let is_short = length < (self.age / PARTS_OF_THE_PAST).min(future / PARTS_OF_THE_FUTURE)
            || length < self.age.min(future / PARTS_OF_A_FAR_FUTURE);
        let affordable = LONG_TRIAL.min(self.age / PARTS_OF_THE_PAST).min(future / PARTS_OF_A_FAR_FUTURE);
        is_short.then(|| Duration::from_secs_f64(length.max(affordable)))
    }

    /// A leader that has been slowing down is expected to go on doing so, since its pattern grows.
    fn time_to_come(&self, remaining: f64) -> f64 {
        let power = (self.generations / self.age / self.rates.best()).clamp(1.0, STEEPEST_POWER);
        let slowing = (1.0 + remaining / self.generations).powf(power - 1.0);
        let beyond_target = if self.is_open_ended { FUTURE_IN_AGES * self.age } else { 0.0 };
        (remaining / self.rates.best() * slowing).max(beyond_target)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The share of a run at a steady speed that goes on trials.
    fn share_of_trials(seconds: u32, generations_left: impl Fn(u32) -> u128) -> f64 {
        let mut chooser = Chooser::default();
        let mut on_trials = Duration::ZERO;
        for millisecond in 0..1000 * seconds {
            chooser.note_work(Duration::from_millis(1), Some(1000.0));
            if let Some(length) = chooser.trial_due(generations_left(millisecond), 1000) {
                on_trials += length;
                chooser.note_trial();
            }
        }
        on_trials.as_secs_f64() / f64::from(seconds)
    }

    #[test]
    fn trials_are_a_small_and_shrinking_share_of_a_run() {
        assert!(share_of_trials(1, |done| (1000 - done).into()) < 0.05);
        let endless = [1, 10, 100].map(|seconds| share_of_trials(seconds, |_| u128::MAX));
        assert!(
            endless[0] < 0.2 && endless[1] < 0.07 && 0.0 < endless[2] && endless[2] < 0.02,
            "{endless:?}"
        );
    }

    /// A leader that has made 1,000 generations a second for so many milliseconds.
    fn steady_for(milliseconds: u32) -> Chooser {
        let mut chooser = Chooser::default();
        (0..milliseconds).for_each(|_| chooser.note_work(Duration::from_millis(1), Some(1000.0)));
        chooser
    }

    #[test]
    fn a_small_grid_has_a_trial_in_a_run_of_a_tenth_of_a_second() {
        assert!(steady_for(7).trial_due(93, 100).is_some());
    }

    #[test]
    fn a_trial_is_longer_if_the_end_is_far_off() {
        let length = |remaining| steady_for(100).trial_due(remaining, 100).unwrap();
        assert!(length(1000) < Duration::from_millis(10));
        assert_eq!(length(100_000), Duration::from_millis(20));
    }

    #[test]
    fn a_pattern_that_fills_the_plane_has_a_trial_before_it_is_too_large_to_copy() {
        let mut chooser = Chooser::default();
        let has_trial = (1..2000_u32).any(|generation| {
            let leaves = 1 + u64::from(generation).pow(2) / 4000;
            let seconds = 2e-8 * leaves as f64;
            chooser.note_work(Duration::from_secs_f64(seconds), Some(1.0 / seconds));
            chooser.trial_due((20_000 - generation).into(), leaves).is_some()
        });
        assert!(has_trial);
    }
}
