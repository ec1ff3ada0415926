//! What a pattern that grows for ever is made of.

use md5::{Digest, Md5};

use crate::analysis::objects::{Cell, Kind, Object};
use crate::life::{Grid, Velocity, WatchedRun, lcm};

/// No code is worked out for a source whose population has a longer period.
const LONGEST_CODED_PERIOD: u64 = 20_000;

/// A pattern that is proved to grow in the same way for ever.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Growth {
    /// Never empty. No two have the same velocity, and none ever affects another.
    pub(crate) sources: Vec<GrowthSource>,
    /// The objects that were left before the growth became steady.
    pub(crate) debris: Vec<Object>,
}

/// A gun, a puffer or a rake, with all that it has made. A switch engine is a puffer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GrowthSource {
    pub velocity: Velocity,
    /// An empty grid with the rule, and the generation of `busy`.
    pub world: Grid,
    /// Its share of the survey's loose cells, which are part of no object.
    pub busy: Vec<Cell>,
    /// The objects that are there again after each period, moved with it: its parts, and most of its streams.
    pub inner: Vec<Object>,
    /// The far ends of its streams. It makes one more of each in every period.
    pub ends: Vec<Object>,
}

impl GrowthSource {
    pub fn kind(&self) -> Kind {
        if !self.velocity.is_moving() {
            Kind::Gun
        } else if self.ends.iter().all(Object::is_spaceship) {
            Kind::Rake
        } else {
            Kind::Puffer
        }
    }

    /// The code under which Catagolue counts it, such as `yl144_1_16_afb5f3db909e60548f086e22ee3353ac`.
    ///
    /// It is made from populations alone. Let `rise(t)` be the population at `t + p` less that at `t`. After `yl` come:
    /// 1. `p`, the least number for which `rise` repeats every `p` generations;
    /// 2. `q`, the least period that `rise` then has;
    /// 3. the sum of `p` consecutive changes in population, each over `q` generations;
    /// 4. the MD5 of the sums of those changes' squares and cubes.
    pub fn code(&self) -> Option<String> {
        let mut periods = self.ends.iter().map(|end| end.velocity().period);
        let multiple =
            periods.try_fold(self.velocity.period, lcm).filter(|&period| period <= LONGEST_CODED_PERIOD)?;
        let multiple = multiple as usize;
        let populations = self.populations(4 * multiple);
        let changes_in = |lag: usize| populations.windows(lag + 1).map(move |window| window[lag] - window[0]);
        let repeats = |lag: usize, period: usize| {
            changes_in(lag).zip(changes_in(lag).skip(period)).all(|(a, b)| a == b)
        };
        let p = (1..=multiple).find(|&p| repeats(p, p))?;
        let q = (1..=p).find(|&q| repeats(p, q))?;
        let sum_of_powers = |power| changes_in(q).take(p).map(|change| change.pow(power)).sum::<i128>();
        let digest = Md5::digest(format!("{}#{}", sum_of_powers(2), sum_of_powers(3)));
        Some(format!("yl{p}_{q}_{}_{:032x}", sum_of_powers(1), u128::from_be_bytes(digest.into())))
    }

    /// Its population at each of so many generations, with nothing else on the grid.
    fn populations(&self, generations: usize) -> Vec<i128> {
        let mut alone = self.world.clone();
        alone.set_cells(self.busy.iter().copied());
        alone.set_cells(self.inner.iter().chain(&self.ends).flat_map(|object| object.cells_on(&self.world)));
        let mut run = WatchedRun::new(&alone, false);
        let mut populations = Vec::with_capacity(generations);
        for _ in 0..generations {
            populations.push(run.summary().population.into());
            run.advance(1);
        }
        populations
    }
}
