//! Measures how fast the generations really pass.

use std::time::Duration;

use bevy::prelude::*;

use super::background::Request;
use crate::game::document::{Board, Playback};

/// A measurement spans at least this long, from one generation's arrival to another's.
const SHORTEST_SPAN: Duration = Duration::from_secs(1);
/// A speed within this factor of the chosen one counts as the same, since generations arrive with frames.
const TOLERANCE: f64 = 1.2;

#[derive(Resource, Default)]
pub(super) struct RealSpeed {
    /// The run that is being measured.
    request: Option<Request>,
    /// The generation that was on show in the last frame.
    last_seen: u128,
    /// When the span began, and at which generation.
    span: Option<(Duration, u128)>,
    per_second: Option<f64>,
}

impl RealSpeed {
    /// The generations a second, unless they are what the speed control says or are not known yet.
    pub fn unless_as_chosen(&self, playback: &Playback) -> Option<f64> {
        let differs = |real: f64, chosen: f64| real * TOLERANCE < chosen || real > chosen * TOLERANCE;
        self.per_second.filter(|&real| playback.chosen_rate().is_none_or(|chosen| differs(real, chosen)))
    }
}

pub(super) fn measure(
    time: Res<Time<Real>>,
    board: Res<Board>,
    playback: Res<Playback>,
    mut speed: ResMut<RealSpeed>,
) {
    let now = time.elapsed();
    let generation = board.grid().generation();
    let request = Some(Request::of(&board, &playback));
    if speed.request != request || !playback.is_playing() {
        *speed = RealSpeed { request, last_seen: generation, ..default() };
        return;
    }
    if speed.last_seen == generation {
        return;
    }
    speed.last_seen = generation;
    let Some((began, first)) = speed.span else {
        speed.span = Some((now, generation));
        return;
    };
    if now >= began + SHORTEST_SPAN {
        let seconds = now.saturating_sub(began).as_secs_f64();
        speed.per_second = Some(generation.saturating_sub(first) as f64 / seconds);
        speed.span = Some((now, generation));
    }
}
