//! Decides which engine leads, and when the other may have a trial.

use std::time::Duration;

use crate::life::Grid;
use crate::life::tree::LEAF_BYTES;

/// Trials take at most this share of the whole run, as far as its length can be foreseen.
const TRIAL_SHARE: f64 = 1.0 / 40.0;
/// In shortest trials.
const FAR_OFF: f64 = 400.0;
const SHORTEST_TRIAL: f64 = 0.000_6;
/// Roughly what it takes to move one leaf from an engine to the other, in seconds.
const CONVERSION_PER_LEAF: f64 = 1e-6;
/// No run of tiles makes more generations a second than this.
const FASTEST_TILES: f64 = 4e7;
/// The challenger must be this much faster, so that noise does not swap the engines to and fro.
const MARGIN: f64 = 1.15;

/// A challenger that is this much faster after two strides may have this share of the time that is left.
const GAIN: f64 = 1.8;
const PROMISING_SHARE: f64 = 1.0 / 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Tiles,
    HashLife,
}

impl Kind {
    pub fn other(self) -> Self {
        if self == Self::Tiles { Self::HashLife } else { Self::Tiles }
    }

    /// The engine to start with: tiles, unless the grid is large and repeats itself.
    pub fn likely_for(grid: &Grid) -> Self {
        let leaves = grid.tree.leaves();
        if leaves > 256 && leaves / 3 > (grid.tree.bytes() / LEAF_BYTES) as u64 {
            Self::HashLife
        } else {
            Self::Tiles
        }
    }
}

/// The score so far, in seconds.
pub(super) struct Judge {
    pub leader: Kind,
    /// The leader's latest generations a second.
    rate: f64,
    pub leading: f64,
    /// The time lost on trials since the leader took over.
    on_trials: f64,
    leading_at_last_trial: f64,
}

impl Judge {
    pub fn new(leader: Kind) -> Self {
        Self { leader, rate: f64::INFINITY, leading: 0.0, on_trials: 0.0, leading_at_last_trial: 0.0 }
    }

    pub fn taking_over(leader: Kind, rate: f64) -> Self {
        Self { rate, ..Self::new(leader) }
    }

    /// Tiles change speed slowly, so one slow spell is the machine's doing, and must not lose them the lead.
    pub fn note_rate(&mut self, rate: f64) {
        let is_steady = self.leader == Kind::Tiles && self.rate.is_finite();
        self.rate = if is_steady { rate.max(0.8 * self.rate) } else { rate };
    }

    pub fn note_lost_trial(&mut self, length: Duration) {
        self.on_trials += length.as_secs_f64();
        self.leading_at_last_trial = self.leading;
    }

    /// How long a trial should be, if one is due. Each is longer than the last, since HashLife gains speed
    /// only as it goes.
    pub fn trial_due(&self, remaining: u128, leaves: u64) -> Option<Duration> {
        let shortest = SHORTEST_TRIAL + 3.0 * CONVERSION_PER_LEAF * leaves as f64;
        let (length, to_go) = (shortest.max(self.on_trials / 2.0), remaining as f64 / self.rate);
        // The start of a run is when a trial is least likely to win, so it is tried early only if the end is far off.
        let eagerness = if to_go > FAR_OFF * shortest { 1.0 / 2.0 } else { 1.0 / 12.0 };
        let allowance = (self.leading * eagerness).min((self.leading + to_go) * TRIAL_SHARE);
        if self.leader == Kind::HashLife && self.rate >= FASTEST_TILES {
            return None;
        }
        if to_go > 4.0 * length && self.on_trials + length <= allowance {
            return Some(Duration::from_secs_f64(length));
        }
        // What was chaos at the last trial may be ash by now, so a short one is due whenever the time has doubled.
        let has_doubled = self.leading > 2.0 * self.leading_at_last_trial + shortest / eagerness;
        let affordable = (to_go * TRIAL_SHARE).min(self.leading / 4.0).min(5.0 * shortest);
        (has_doubled && shortest < affordable).then(|| Duration::from_secs_f64(affordable))
    }

    /// Whether a trial that has taken `spent` should go on. On order, each of HashLife's strides is twice as long
    /// as the last and takes no longer, so a challenger whose last three `rates` rise can be foreseen to win.
    pub fn deserves_longer(
        &self,
        rates: [f64; 3],
        stride: Duration,
        spent: Duration,
        remaining: u128,
    ) -> bool {
        let [earlier, _, latest] = rates;
        let strides_to_win = (self.rate * MARGIN / latest).log2().ceil();
        let cost = self.on_trials + spent.as_secs_f64() + strides_to_win * stride.as_secs_f64();
        latest > GAIN * earlier && cost < PROMISING_SHARE * remaining as f64 / self.rate
    }

    pub fn is_beaten_by(&self, rate: f64) -> bool {
        rate > self.rate * MARGIN
    }
}
