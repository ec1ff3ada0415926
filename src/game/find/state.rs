//! What is looked for, and what has been found. The search is made again whenever either side changes.

use std::sync::Arc;

use bevy::prelude::*;

use crate::building::{BuildError, Likeness, Match, Matcher, Region, Replacement};
use crate::game::document::{Ability, Board, DocumentShown, Editor, Playback, Version};
use crate::game::foresight::Fitting;
use crate::game::jobs::{Job, Jobs};
use crate::game::solver::Solver;
use crate::life::{Grid, Point, RunHandle};
use crate::number_text;

/// All that a search depends on, apart from the board.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Query {
    pub pattern: Option<Grid>,
    pub likeness: Likeness,
    /// The only part of the board that is searched.
    pub within: Option<Region>,
    /// With none, replacing deletes.
    pub replacement: Option<Grid>,
}

pub(super) struct Found {
    pub matcher: Matcher,
    pub matches: Vec<Match>,
    /// The cells of all of them.
    pub cells: Grid,
    replacement: Replacement,
}

type Outcome = Result<Arc<Found>, BuildError>;
/// The board, and how many matches were replaced.
type Replaced = Result<(Grid, usize), BuildError>;

/// The state of the panel.
#[derive(Resource, Default)]
pub struct Find {
    pub(super) is_open: bool,
    pub(super) query: Query,
    /// How far the replacement is moved from the middle.
    pub(super) shift: Point,
    /// The place of the match that has been stepped to.
    pub(super) current: Option<usize>,
    asked: Option<(Version, Query)>,
    search: Option<Job<Outcome>>,
    pub(super) outcome: Option<Outcome>,
    pub(super) replacing: Option<Job<Replaced, Version>>,
}

impl Find {
    /// Whether the panel is on show.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// What has been found on this very board, for the present query.
    pub(super) fn found_on(&self, board: &Board) -> Option<&Arc<Found>> {
        self.asked.as_ref().filter(|(version, query)| *version == board.version() && *query == self.query)?;
        self.outcome.as_ref()?.as_ref().ok()
    }

    /// Whether there is a match to step to or to replace.
    pub fn has_matches(&self, board: &Board) -> bool {
        self.found_on(board).is_some_and(|found| !found.matches.is_empty())
    }

    pub(super) fn replacement_of(&self, found: &Found) -> Replacement {
        let mut replacement = found.replacement.clone();
        replacement.shift = self.shift;
        replacement
    }
}

/// Closes the panel when another takes its place, or the board is a mode's.
pub(super) fn give_way(
    mut find: ResMut<Find>,
    (board, solver, fitting): (Res<Board>, Res<Solver>, Res<Fitting>),
    mut was_taken: Local<bool>,
) {
    let is_taken = solver.is_open() || fitting.is_open();
    if is_taken && !*was_taken || !board.permissions().allows(Ability::Building) {
        find.is_open = false;
    }
    *was_taken = is_taken;
}

/// The pattern can be looked for in another tab, but a selection belongs to its own.
pub(super) fn search_all_of_another_board(_: On<DocumentShown>, mut find: ResMut<Find>) {
    find.query.within = None;
    find.current = None;
}

pub(super) fn search(mut find: ResMut<Find>, board: Res<Board>, playback: Res<Playback>, jobs: Res<Jobs>) {
    let is_wanted = find.is_open && !playback.is_running();
    let asked = is_wanted.then(|| (board.version(), find.query.clone()));
    if asked != find.asked {
        let grid = board.grid().clone();
        let query = find.query.clone();
        find.outcome = None;
        find.search = query.pattern.clone().filter(|_| is_wanted).map(|pattern| {
            jobs.start("finding a pattern", (), move |worker| found(&pattern, &query, &grid, &worker.token()))
        });
        find.asked = asked;
    }
    if let Some(outcome) = Job::take(&mut find.search) {
        let count = outcome.as_ref().map_or(0, |found| found.matches.len());
        find.current = find.current.filter(|_| count > 0).map(|place| place % count);
        find.outcome = Some(outcome);
    }
}

fn found(pattern: &Grid, query: &Query, board: &Grid, handle: &RunHandle) -> Outcome {
    let rule = *board.rule();
    let matcher = Matcher::new(pattern, rule, query.likeness, handle)?;
    let places = matcher.find(board, query.within.as_ref(), handle)?;
    let replacement =
        query.replacement.as_ref().map(|cells| Replacement::new(cells, rule, handle)).transpose()?;
    let cells = matcher.cells_on(board, &places);
    Ok(Arc::new(Found { matcher, matches: places, cells, replacement: replacement.unwrap_or_default() }))
}

pub(super) fn collect_replaced(mut find: ResMut<Find>, mut editor: Editor) {
    find.replacing.take_if(|job| job.about != editor.board.version());
    match Job::take(&mut find.replacing) {
        Some(Ok((grid, count))) => {
            let verb = if find.query.replacement.is_some() { "Replaced" } else { "Deleted" };
            if editor.edit(grid, None) {
                editor.notices.tell(format!("{verb} {}.", matches_in_words(count)));
            }
        }
        Some(Err(error)) => editor.notices.warn(format!("Cannot replace: {error}.")),
        None => {}
    }
}

pub(super) fn matches_in_words(count: usize) -> String {
    format!("{} match{}", number_text::grouped(count as u128), if count == 1 { "" } else { "es" })
}
