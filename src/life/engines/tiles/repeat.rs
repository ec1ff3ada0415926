//! Notices when a board comes back to an earlier state, so that whole periods can be skipped.

use super::stepping::Tiles;
use super::tile::Cells;
use crate::life::tree::Tree;

/// Brent's method: compare every step with one saved state, and save a new one at ever longer intervals.
#[derive(Clone)]
pub(super) struct RepeatFinder {
    /// The cells, and their generation.
    saved: Option<(Tree, u128)>,
    steps_until_save: u64,
    interval: u64,
}

impl Default for RepeatFinder {
    fn default() -> Self {
        Self { saved: None, steps_until_save: 64, interval: 64 }
    }
}

impl RepeatFinder {
    /// Call after each step. Returns a multiple of the board's period once one is known.
    pub fn period(&mut self, tiles: &Tiles, remaining: u128) -> Option<u128> {
        if let Some((tree, generation)) = &self.saved {
            let apart = tiles.generation - generation;
            let in_phase = apart.is_multiple_of(2) || !tiles.start.rule.alternates();
            if in_phase && busy_tiles_match(tiles, tree) && tiles.export(None).tree == *tree {
                self.saved = None;
                return Some(apart);
            }
        }
        self.steps_until_save -= 1;
        if self.steps_until_save == 0 {
            self.interval = self.interval.saturating_mul(2);
            self.steps_until_save = self.interval;
            // Saving costs several steps, which a short run would never win back.
            if remaining > u128::from(self.interval) {
                // The old tree is freed first, so that the two are never in memory together.
                self.saved = None;
                self.saved = Some((tiles.export(None).tree, tiles.generation));
            }
        }
        None
    }
}

/// A quick test that nearly always fails at the first tile.
fn busy_tiles_match(tiles: &Tiles, tree: &Tree) -> bool {
    tiles.visited.iter().all(|&(id, _)| {
        let key = tiles.layout.tiles[id as usize].key;
        // A tile that was freed just now has lost its key, and was empty.
        if tiles.layout.find(key) != id {
            return true;
        }
        let mut planes = tiles.state_planes(id).iter().enumerate();
        planes.all(|(plane, cells)| *cells == Cells::read(tree, key, plane))
    })
}
