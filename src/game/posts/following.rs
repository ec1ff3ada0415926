//! Moves the view and the run as the pattern's script asks.

use bevy::prelude::*;

use crate::format::Presentation;
use crate::game::document::{Arrival, Board, Playback, View};
use crate::game::settings::Settings;
use crate::game::wake::Wake;

pub(super) fn follow_script(
    mut board: ResMut<Board>,
    mut playback: ResMut<Playback>,
    mut view: ResMut<View>,
    settings: Res<Settings>,
    mut wake: ResMut<Wake>,
) {
    let Some(mut cues) = playback.cues else { return };
    match cues.seed {
        // What a script leaves open is as fitting has it.
        None if view.is_moving_to_cells() && !view.is_following() => return,
        None => {
            cues.seed = Some(board.seed_version());
            set_view(&cues.presentation, &board, &mut view);
            set_playback(&cues.presentation, &board, &mut playback, &settings);
            wake.now();
        }
        Some(seed) if seed != board.seed_version() => return playback.cues = None,
        Some(_) => {}
    }
    if playback.is_open_ended() && cues.loops_at().is_some_and(|end| board.grid().generation() >= end) {
        let start = Arrival::after(board.grid(), board.timeline().seed().clone());
        board.arrive(start);
        playback.loop_back(cues.first);
    }
    let now = board.grid().generation();
    if let Some(speed) = cues.presentation.track.filter(|_| now != cues.tracked) {
        let elapsed = now.wrapping_sub(cues.tracked) as i128 as f64;
        view.track(speed.map(|cells| cells * elapsed));
    }
    cues.tracked = now;
    playback.cues = Some(cues);
}

fn set_view(presentation: &Presentation, board: &Board, view: &mut View) {
    let Presentation { centre: [x, y], zoom, fits, .. } = *presentation;
    if x.or(y).or(zoom).is_some() {
        let origin = Presentation::origin(board.grid());
        let along = |origin: i64, asked: Option<f64>, fitted: i64| {
            asked.map_or(fitted, |at| origin.saturating_add(at.round() as i64))
        };
        let centre = (along(origin.x, x, view.centre().x), along(origin.y, y, view.centre().y));
        view.place(centre.into(), zoom.unwrap_or(view.cell_size()));
    }
    if fits && !view.is_following() {
        view.toggle_following();
    }
}

fn set_playback(presentation: &Presentation, board: &Board, playback: &mut Playback, settings: &Settings) {
    let now = board.grid().generation();
    if let Some(rate) = presentation.rate {
        playback.set_rate(rate, now);
    }
    if presentation.starts && !settings.less_motion {
        playback.start(now, None);
    }
}
