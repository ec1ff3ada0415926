//! The stretches of lanes that are shown while something is in hand.

use crate::building::parts::{Route, Signal};
use crate::building::pose::Pose;

/// A stretch of a lane that ends at a part, or begins at one or at the source of a stream.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ray {
    /// The signal, where it enters or leaves.
    pub signal: Signal,
    /// Whether it enters.
    pub is_input: bool,
    /// The generations that a spaceship takes along it, unless it has no end.
    pub length: Option<i64>,
}

impl Ray {
    /// The same ray, ended at the nearest of `others` that its lane joins it to.
    pub(super) fn up_to(mut self, others: &[Self]) -> Self {
        let Some(ship) = self.signal.ship() else { return self };
        let sign = if self.is_input { -1 } else { 1 };
        let ends = others.iter().filter(|other| other.is_input != self.is_input);
        let times = ends.filter_map(|other| Some(sign * ship.time_to(other.signal.ship()?)?));
        self.length = times.filter(|&time| time >= 0).min().or(self.length);
        self
    }

    pub(super) fn shares_lane_with(&self, other: &Self) -> bool {
        self.signal
            .ship()
            .zip(other.signal.ship())
            .is_some_and(|(ours, theirs)| ours.time_to(theirs).is_some())
    }
}

/// The way into a part in this pose, and then the ways out.
pub(super) fn rays_of(route: &Route, pose: Pose) -> impl Iterator<Item = Ray> {
    let ray = move |signal: &Signal, is_input| Ray { signal: signal.posed(pose), is_input, length: None };
    [ray(&route.input, true)]
        .into_iter()
        .chain(route.outputs.iter().map(move |output| ray(&output.signal, false)))
}
