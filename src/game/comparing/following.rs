//! Keeps the other tab's grid, and the differences, up to date with the board.

use bevy::prelude::*;

use super::state::{Comparing, Differences, Pair};
use crate::game::document::{Ability, Board, Documents, Timeline, Version};
use crate::game::jobs::{Job, Jobs};
use crate::life::{Edges, Grid, Halted, Point, Runner};

/// Up to this weight of grid times generations, the other tab is run within the frame.
const QUICK_WORK: u128 = 1000;
/// Boards with more squares of 64 by 64 cells than this are not compared, since that would hold up a frame.
const MOST_SQUARES: u64 = 50_000;

pub(super) fn follow(mut comparing: ResMut<Comparing>, mut documents: Documents, jobs: Res<Jobs>) {
    let Comparing { choices, pair: slot } = &mut *comparing;
    let Some(pair) = slot else { return };
    if !documents.shown.board.permissions().allows(Ability::Tabs) {
        return;
    }
    let front = documents.tabs.current();
    if front == pair.other {
        *pair = Pair::new(front, pair.front);
    }
    pair.front = front;
    if documents.tabs.waiting(pair.other).is_none() && documents.waiting(pair.other).is_none() {
        return *slot = None;
    }
    let Some(other) = documents.tabs.waiting(pair.other) else { return };
    let board = &documents.shown.board;
    let leader = if choices.links_generations { board } else { &other.board };
    pair.head_for(leader.grid().generation(), &other.board, &jobs);
    pair.compare_with(board);
}

impl Pair {
    fn head_for(&mut self, generation: u128, other: &Board, jobs: &Jobs) {
        let timeline = other.timeline();
        let generation = generation.max(timeline.start());
        let wanted = Version { chapter: timeline.chapter_at(generation), generation };
        // A job that is behind is left to finish, or on a running board none ever would.
        self.job.take_if(|job| job.about.generation > generation);
        if let Some(asked) = self.job.as_ref().map(|job| job.about) {
            match Job::take(&mut self.job) {
                Some(outcome) => self.take_in(asked, outcome),
                None => return,
            }
        }
        let has_failed = self.failure.as_ref().is_some_and(|(failed, _)| failed.generation <= generation);
        if has_failed || self.version() == Some(wanted) {
            return;
        }
        let from = timeline.nearest_or(generation, other.grid());
        let is_nearer = |(chapter, grid): &&(_, Grid)| {
            *chapter == timeline.chapter_at(grid.generation())
                && (from.generation()..=generation).contains(&grid.generation())
        };
        let from = self.shown.as_ref().filter(is_nearer).map_or(from.clone(), |(_, grid)| grid.clone());
        if (generation - from.generation()).saturating_mul(u128::from(from.weight()) + 1) <= QUICK_WORK {
            return self.take_in(wanted, run(timeline, from, generation, &mut Runner::new()));
        }
        let timeline = timeline.clone();
        self.job = Some(jobs.start("running the other tab", wanted, move |worker| {
            let mut runner = Runner::new();
            runner.set_handle(worker.token());
            run(&timeline, from, generation, &mut runner)
        }));
    }

    fn take_in(&mut self, version: Version, outcome: Result<Grid, String>) {
        self.failure = outcome.as_ref().err().map(|reason| (version, reason.clone()));
        if let Ok(grid) = outcome {
            self.shown = Some((version.chapter, grid));
        }
    }

    fn version(&self) -> Option<Version> {
        self.shown
            .as_ref()
            .map(|(chapter, grid)| Version { chapter: *chapter, generation: grid.generation() })
    }

    fn compare_with(&mut self, board: &Board) {
        let Some((version, (_, theirs))) = self.version().zip(self.shown.as_ref()) else { return };
        let between = [board.version(), version];
        if self.differences.as_ref().is_some_and(|known| known.between == between) {
            return;
        }
        let is_light = board.grid().weight().max(theirs.weight()) <= MOST_SQUARES;
        let plain = |grid: &Grid| grid.without_annotations().with_edges(Edges::PLANE);
        let moved = |by: Point| theirs.with_edges(Edges::PLANE).translated(by.x, by.y);
        let placed = self.shift.filter(|_| is_light).map_or_else(|| theirs.clone(), moved);
        let cells = is_light.then(|| plain(board.grid()).differences(&plain(&placed)));
        self.differences = Some(Differences { between, placed, cells });
    }
}

/// The timeline's grid at this generation, with the edits on the way.
fn run(timeline: &Timeline, mut grid: Grid, generation: u128, runner: &mut Runner) -> Result<Grid, String> {
    while grid.generation() < generation {
        let stop =
            timeline.next_edit_after(grid.generation()).map_or(generation, |edit| edit.min(generation));
        let later = runner
            .advance(&grid, stop - grid.generation())
            .map_err(|Halted { reason, .. }| reason.to_string())?;
        grid = timeline.with_its_edit(later);
    }
    Ok(grid)
}
