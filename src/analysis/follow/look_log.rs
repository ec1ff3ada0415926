//! The figures that short steps have taken, and what they suggest.

use super::rise::rises_evenly;
use crate::analysis::objects::Effort;

/// The population is also compared with that of so many looks ago, for periods 5, 15 and 30.
const LONG_LAG: usize = 5;
/// A rise is even if it has repeated at so many looks, and throughout one of its periods.
const FEWEST_EVEN_LOOKS: usize = 12;

#[derive(Clone, Default)]
pub(super) struct LookLog {
    /// One for each look, with the spaceships that are taken out.
    populations: Vec<u64>,
    /// The hash of the running cells and the generation, back to when a spaceship last left or joined them.
    hashes: Vec<(u64, u128)>,
}

impl LookLog {
    pub fn clear(&mut self) {
        self.populations.clear();
        self.hashes.clear();
    }

    pub fn looks(&self) -> usize {
        self.populations.len()
    }

    /// Notes a look, and returns how many generations ago the running cells were last the same, if they ever were.
    pub fn add(&mut self, generation: u128, population: u64, hash: u64) -> Option<u128> {
        let same = self.hashes.iter().rfind(|&&(earlier, _)| earlier == hash);
        let generations_ago = same.map(|&(_, then)| generation - then);
        self.populations.push(population);
        self.hashes.push((hash, generation));
        generations_ago
    }

    pub fn forget_hashes(&mut self) {
        self.hashes.clear();
    }

    /// How hard it is worth looking for objects now. One match is often chance, and a thorough survey that fails is slow.
    pub fn worthwhile_effort(&self, may_be_calm: impl Fn() -> bool) -> Option<Effort> {
        if self.repeats(LONG_LAG, 2) && self.looks().is_multiple_of(LONG_LAG) {
            Some(Effort::LOW)
        } else if self.repeats(1, 2) {
            Some(Effort::LOWEST)
        } else if (self.looks() == 1 || self.repeats(1, 1)) && may_be_calm() {
            Some(Effort::GLANCE)
        } else {
            None
        }
    }

    /// The same when there will be no other chance.
    pub fn last_effort(&self) -> Effort {
        if self.repeats(LONG_LAG, 1) { Effort::LOW } else { Effort::LOWEST }
    }

    /// The fewest looks after which the population has lately risen by the same amount each time.
    pub fn lag_of_rise(&self) -> Option<usize> {
        (1..=self.looks() / 3).find(|&lag| {
            let start = self.looks().checked_sub(2 * lag + lag.max(FEWEST_EVEN_LOOKS));
            start.is_some_and(|start| rises_evenly(&self.populations[start..], lag))
        })
    }

    /// Whether each of the last so many populations is that of `lag` looks before it.
    fn repeats(&self, lag: usize, times: usize) -> bool {
        let latest = self.populations.iter().rev();
        self.looks() >= lag + times && latest.clone().zip(latest.skip(lag)).take(times).all(|(a, b)| a == b)
    }
}
