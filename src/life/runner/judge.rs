//! Decides which engine leads, and when the other may have a trial.

use std::time::Duration;

use crate::life::Grid;
use crate::life::tree::LEAF_BYTES;

/// Trials take at most this share of the whole run, as far as its length can be foreseen.
const TRIAL_SHARE: f64 = 1.0 / 40.0;
const SHORTEST_TRIAL: f64 = 0.000_6;
/// Roughly what it takes to move one leaf from an engine to the other, in seconds.
const CONVERSION_PER_LEAF: f64 = 1e-6;
/// No run of tiles makes more generations a second than this.
const FASTEST_TILES: f64 = 4e7;
/// The challenger must be this much faster, so that noise does not swap the engines to and fro.
const MARGIN: f64 = 1.15;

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
    pub rate: f64,
    pub leading: f64,
    /// The time lost on trials since the leader took over.
    pub on_trials: f64,
}

impl Judge {
    pub fn new(leader: Kind) -> Self {
        Self { leader, rate: f64::INFINITY, leading: 0.0, on_trials: 0.0 }
    }

    /// How long a trial should be, if one is due. Each is longer than the last, since HashLife gains speed
    /// only as it goes.
    pub fn trial_due(&self, remaining: u128, leaves: u64) -> Option<Duration> {
        let length = (SHORTEST_TRIAL + 3.0 * CONVERSION_PER_LEAF * leaves as f64).max(self.on_trials / 2.0);
        let to_go = remaining as f64 / self.rate;
        let allowance = (self.leading / 2.0).min((self.leading + to_go) * TRIAL_SHARE);
        let could_win = to_go > 4.0 * length && (self.leader == Kind::Tiles || self.rate < FASTEST_TILES);
        (could_win && self.on_trials + length <= allowance).then(|| Duration::from_secs_f64(length))
    }

    pub fn is_beaten_by(&self, rate: f64) -> bool {
        rate > self.rate * MARGIN
    }
}
