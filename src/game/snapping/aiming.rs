//! Keeps the ghost's snap up to date with the pointer.

use std::sync::Arc;
use std::task::Poll;
use std::time::{Duration, Instant};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::recognising::Recognition;
use crate::building::{Aim, PartSet, Ray, Snapper};
use crate::game::document::{Board, Playback, Version, View};
use crate::game::editing::{AboutToLand, Hand};
use crate::game::wake::Wake;

/// The time in a frame after which no further trial is begun.
const TIME_FOR_TRIALS: Duration = Duration::from_millis(3);
/// A ghost snaps from this many pixels away, but from no fewer and no more cells than these.
const REACH_PIXELS: f64 = 24.0;
const LEAST_REACH: f64 = 3.0;
const MOST_REACH: f64 = 16.0;

#[derive(Resource, Default)]
pub(super) struct Aiming {
    /// With the board that it is for, and the parts, which are new for each thing in hand.
    snapper: Option<(Version, Arc<PartSet>, Snapper)>,
    /// The aim that the ghost's snap is for.
    answered: Option<Aim>,
    /// The ways into and out of the parts on the board.
    pub rays: Vec<Ray>,
    /// Why the ghost has not snapped to the lane that it is on.
    pub refusal: Option<String>,
}

#[derive(SystemParam)]
pub(super) struct Aimer<'w> {
    aiming: ResMut<'w, Aiming>,
    hand: ResMut<'w, Hand>,
    recognition: Res<'w, Recognition>,
    board: Res<'w, Board>,
    view: Res<'w, View>,
    playback: Res<'w, Playback>,
}

impl Aimer<'_> {
    /// Returns whether the snap is up to date.
    fn aim(&mut self, deadline: Option<Instant>) -> bool {
        let Self { aiming, hand, recognition, board, view, playback } = self;
        // On a running board the place would be another in each generation.
        let recognised = recognition.answer.as_ref().filter(|_| !playback.is_running());
        let (Some(ghost), Some(recognised)) = (&mut hand.ghost, recognised) else {
            **aiming = Aiming::default();
            hand.ghost.iter_mut().for_each(|ghost| ghost.set_snap(None, board));
            return true;
        };
        let Aiming { snapper, answered, rays, refusal } = &mut **aiming;
        snapper.take_if(|(version, parts, _)| {
            *version != board.version() || !Arc::ptr_eq(parts, &recognised.parts)
        });
        let (.., snapper) = snapper.get_or_insert_with(|| {
            *answered = None;
            let grid = ghost
                .picked_from(board)
                .map_or_else(|| board.grid().clone(), |own| board.grid().without(own));
            let parts = &recognised.parts;
            (
                board.version(),
                Arc::clone(parts),
                Snapper::new(&grid, Arc::clone(parts), recognised.held.clone()),
            )
        });
        let reach = (REACH_PIXELS / view.cell_size()).clamp(LEAST_REACH, MOST_REACH);
        let aim = Aim { pointer: ghost.area().centre(), reach, way: ghost.way(), insists: ghost.insists() };
        // A ghost that has been taken in hand again has lost its snap.
        if *answered == Some(aim) && ghost.snap_on(board).is_some() {
            return true;
        }
        let Poll::Ready(snap) = snapper.snap(aim, deadline) else { return false };
        ghost.set_snap(snap, board);
        *answered = Some(aim);
        *refusal = snapper.refusal().map(String::from);
        *rays = snapper.rays_nearby();
        true
    }
}

pub(super) fn follow_pointer(mut aimer: Aimer, mut wake: ResMut<Wake>) {
    if !aimer.aim(Some(Instant::now() + TIME_FOR_TRIALS)) {
        wake.now();
    }
}

/// The pointer may have moved in the very frame of the click.
pub(super) fn snap_before_landing(_: On<AboutToLand>, mut aimer: Aimer) {
    if aimer.recognition.is_for(&aimer.hand, &aimer.board) {
        aimer.aim(None);
    }
}
