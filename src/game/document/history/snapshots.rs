//! Generations kept to shorten a replay. Any may be dropped, since all can be computed again.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bevy::prelude::Resource;

use super::id::Chapter;
use crate::life::Grid;

const BUDGET_BYTES: usize = 128 << 20;
/// Thinning looks at every snapshot, so their number is bounded too.
const MOST_SNAPSHOTS: usize = 2048;

/// A chapter and a generation.
type Key = (Chapter, u128);

/// The snapshots of all timelines, within one memory budget.
#[derive(Resource, Clone, Default)]
pub struct SnapshotCache(Arc<Mutex<Snapshots>>);

impl SnapshotCache {
    pub(super) fn lock(&self) -> MutexGuard<'_, Snapshots> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Snapshot {
    grid: Grid,
    /// The memory that it holds beyond the snapshot before.
    bytes: usize,
    /// The time that it takes to get here from the snapshot before.
    effort: Duration,
}

#[derive(Default)]
pub(super) struct Snapshots {
    kept: BTreeMap<Key, Snapshot>,
    bytes: usize,
}

impl Snapshots {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The last snapshot of this chapter that is no later than `generation`.
    pub fn nearest(&self, chapter: Chapter, generation: u128) -> Option<Grid> {
        self.kept.range((chapter, 0)..=(chapter, generation)).next_back().map(|(_, kept)| kept.grid.clone())
    }

    /// Keeps a grid. When there is no room, chapters that are not `in_use` go first.
    pub fn add(&mut self, chapter: Chapter, grid: &Grid, effort: Duration, in_use: impl Fn(Chapter) -> bool) {
        let key = (chapter, grid.generation());
        if self.kept.contains_key(&key) {
            return;
        }
        let bytes = self.bytes_beyond_earlier(key, grid);
        if bytes > BUDGET_BYTES / 2 {
            return;
        }
        // The next one now shares with this too. Counting it as before errs on the safe side.
        if let Some((_, next)) = self.after(key) {
            next.effort = next.effort.saturating_sub(effort);
        }
        self.kept.insert(key, Snapshot { grid: grid.clone(), bytes, effort });
        self.bytes += bytes;
        while self.bytes > BUDGET_BYTES || self.kept.len() > MOST_SNAPSHOTS {
            let unused = self.kept.keys().copied().find(|&(chapter, _)| !in_use(chapter));
            self.remove(unused.or_else(|| self.cheapest_to_lose(key)).unwrap_or(key));
        }
    }

    /// The snapshot whose loss leaves the shortest replay. So the gaps stay even in time, not in generations.
    fn cheapest_to_lose(&self, newest: Key) -> Option<Key> {
        let pairs = self.kept.iter().zip(self.kept.values().skip(1));
        let replays = pairs.map(|((&key, kept), next)| (key, kept.effort + next.effort));
        let cheapest = replays.filter(|&(key, _)| key != newest).min_by_key(|&(_, effort)| effort);
        cheapest.map(|(key, _)| key)
    }

    fn remove(&mut self, key: Key) {
        let Some(gone) = self.kept.remove(&key) else { return };
        self.bytes -= gone.bytes;
        let Some((&next_key, next)) = self.after(key) else { return };
        next.effort += gone.effort;
        // The next one takes over whatever the two shared.
        let grid = next.grid.clone();
        let counted = next.bytes;
        let bytes = self.bytes_beyond_earlier(key, &grid);
        self.kept.entry(next_key).and_modify(|next| next.bytes = bytes);
        self.bytes = self.bytes - counted + bytes;
    }

    /// The memory that `grid` holds beyond the snapshot before it. Only what differs is visited.
    fn bytes_beyond_earlier(&self, (chapter, generation): Key, grid: &Grid) -> usize {
        grid.bytes_beyond(&self.nearest(chapter, generation).unwrap_or_default())
    }

    fn after(&mut self, key: Key) -> Option<(&Key, &mut Snapshot)> {
        self.kept.range_mut(key..=(key.0, u128::MAX)).next()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Rect, Soup, Symmetry};

    fn soup(side: u64, seed: u64) -> Grid {
        let recipe = Soup { percent: 50, symmetry: Symmetry::None, seed };
        Grid::default().randomised(Rect::at((0, 0), side, side), recipe).unwrap()
    }

    #[test]
    fn thinning_keeps_within_the_budget_and_leaves_even_gaps() {
        let mut snapshots = Snapshots::default();
        let chapter = Chapter::next();
        // No two that could become neighbours are the same grid.
        let grids: Vec<Grid> = (0..199).map(|seed| soup(1280, seed)).collect();
        for (generation, grid) in (0..5000).zip(grids.iter().cycle()) {
            snapshots.add(chapter, &grid.with_generation(generation), Duration::from_millis(1), |_| true);
            assert!(snapshots.bytes() <= BUDGET_BYTES);
        }
        let gap = |wanted| wanted - snapshots.nearest(chapter, wanted).map_or(0, |grid| grid.generation());
        let room = BUDGET_BYTES / grids[0].bytes();
        assert!(snapshots.kept.len() <= room && room < MOST_SNAPSHOTS);
        assert!((0..5000).map(gap).max() < Some(2 * 5000 / room as u128));
    }

    #[test]
    fn what_snapshots_share_is_counted_once_and_outlives_the_first() {
        let mut snapshots = Snapshots::default();
        let chapter = Chapter::next();
        let first = soup(1024, 0);
        let mut second = first.with_generation(1);
        second.make_alive([(2000, 2000)]);
        for grid in [&first, &second] {
            snapshots.add(chapter, grid, Duration::ZERO, |_| true);
        }
        assert!((first.bytes()..first.bytes() * 11 / 10).contains(&snapshots.bytes()));
        snapshots.remove((chapter, 0));
        assert_eq!(snapshots.bytes(), second.bytes());
    }
}
