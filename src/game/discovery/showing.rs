//! Runs one soup after another on the board, slowly enough to watch.

use bevy::prelude::*;

use super::searching::{Discovery, Series, SoupOnShow};
use crate::game::document::{Documents, Editor, Speed};
use crate::game::wake::Wake;
use crate::life::Grid;

const GENERATIONS_A_SECOND: f64 = 30.0;
/// A soup gives way to the next after so many generations, or sooner if it has come to rest.
const LONGEST_SHOWING: u128 = 360;
const SHORTEST_SHOWING: u128 = 60;

/// Gives the series a board of its own, with a view that suits the size of its soups.
pub(super) fn show_first_soup(series: &mut Series, documents: &mut Documents) {
    documents.show_for_mode(choose_next(series));
}

pub(super) fn run_soups(mut discovery: ResMut<Discovery>, mut documents: Documents, mut wake: ResMut<Wake>) {
    let is_searching = discovery.is_searching();
    let Some(series) = &mut discovery.series else { return };
    if series.on_show.is_none() {
        show_first_soup(series, &mut documents);
    } else if is_searching && has_run_long_enough(&documents.shown) {
        documents.shown.show(choose_next(series), 0);
    }
    let Editor { board, playback, .. } = &mut documents.shown;
    let now = board.grid().generation();
    if is_searching && !playback.is_running() {
        playback.set_speed(Speed::at_least(GENERATIONS_A_SECOND), now);
        playback.start(now, Some(LONGEST_SHOWING));
        wake.now();
    } else if !is_searching && playback.is_running() {
        playback.stop();
    }
}

fn has_run_long_enough(editor: &Editor) -> bool {
    let grid = editor.board.grid();
    let is_at_rest = editor.board.past().get(1).is_some_and(|earlier| earlier.has_same_cells(grid));
    let enough = if is_at_rest { SHORTEST_SHOWING } else { LONGEST_SHOWING };
    grid.generation() >= enough
}

/// The soup of the latest find if that has not been shown, or else the one that was searched last.
fn choose_next(series: &mut Series) -> Grid {
    let kinds_found = series.arrivals.len();
    let has_new_find = series.on_show.as_ref().is_none_or(|shown| shown.kinds_found < kinds_found);
    let find = if has_new_find { series.arrivals.last().cloned() } else { None };
    let number = find.as_deref().and_then(|find| series.soup_of(find));
    let number = number.unwrap_or(series.findings.soups.saturating_sub(1));
    series.on_show = Some(SoupOnShow { number, find, kinds_found });
    series.soups.grid(number)
}
