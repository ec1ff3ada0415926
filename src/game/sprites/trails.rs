//! Fades trails out on a stopped board, where they would look like cells that cannot be erased.

use bevy::prelude::*;

use crate::game::document::{Board, Playback};
use crate::game::settings::Settings;
use crate::game::wake::Wake;

/// After the last step, trails stay for so many seconds, and then take so many to fade.
const SECONDS_TO_STAY: f32 = 0.3;
const SECONDS_TO_FADE: f32 = 0.5;
/// The first frame after a sleep is long, and no more of it than this counts.
const LONGEST_FRAME_SECONDS: f32 = 0.1;

/// How strongly trails and newborn cells are drawn, from 0 to 1.
#[derive(Resource, Default, PartialEq)]
pub(super) struct TrailStrength(pub f32);

#[derive(Default)]
pub(super) struct LastStep {
    generation: u128,
    seconds_ago: f32,
}

pub(super) fn fade_trails(
    time: Res<Time>,
    board: Res<Board>,
    playback: Res<Playback>,
    settings: Res<Settings>,
    mut strength: ResMut<TrailStrength>,
    mut last_step: Local<LastStep>,
    mut wake: ResMut<Wake>,
) {
    let generation = board.grid().generation();
    if playback.is_playing() || generation != last_step.generation {
        *last_step = LastStep { generation, seconds_ago: 0.0 };
    } else {
        last_step.seconds_ago += time.delta_secs().min(LONGEST_FRAME_SECONDS);
    }
    let faded = ((last_step.seconds_ago - SECONDS_TO_STAY) / SECONDS_TO_FADE).clamp(0.0, 1.0);
    let has_trails = settings.trails && !board.past().is_empty() && !board.grid().rule().has_many_states();
    strength.set_if_neq(TrailStrength(if has_trails { 1.0 - faded } else { 0.0 }));
    if strength.0 > 0.0 && !playback.is_playing() {
        wake.now();
    }
}
