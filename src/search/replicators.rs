//! Soups with replicators, which short steps take many times as long to follow as HashLife does.
//!
//! Copies of a replicator spread far faster than chaos, and wipe each other out all at once. A soup that shows either sign
//! is run beyond the last generation. What has settled or grows steadily does so for ever, and is then all objects but for
//! its few guns, puffers and rakes. So a soup that is still busy in many places there has done neither. Any other goes on
//! in short steps, as if nothing had been tried.

use std::num::NonZeroUsize;

use rustc_hash::FxHashSet;

use crate::analysis::{Catalogue, Effort, Finder, STEP};
use crate::life::{Engine, Grid, Runner, WatchedRun};

/// The fewest cells that are lost in a collapse, for each of a symmetric soup's copies.
const FEWEST_LOST: u128 = 256;
/// At each multiple of this age, a soup is suspect if it has spread by a cell in every so many generations.
const AGE_TO_MEASURE: u128 = 200 * STEP;
const GENERATIONS_FOR_A_CELL: u128 = 7;
/// Beyond the last generation, a soup is surveyed up to so many times and so far apart, since just after a collapse
/// there are few replicators.
const LATE_SURVEYS: u128 = 24;
const LATE_STRIDE: u128 = 1024;
/// No more are made once they have taken in so many cells.
const MOST_SURVEYED_CELLS: u128 = 50_000;
/// It must be busy in so many squares of this side, for each copy.
const FEWEST_BUSY_SQUARES: u128 = 24;
const SQUARE_SIDE: i64 = 128;
/// A soup is left to short steps if it has more than so many cells, and one more for every so many generations. HashLife
/// is slow on it, and they soon reach their limit on cells.
const MOST_CELLS_AT_FIRST: u128 = 1024;
const GENERATIONS_FOR_ANOTHER_CELL: u128 = 2;
/// For each thread. More is no faster.
const MEMORY_MIB: usize = 32;

/// It keeps what HashLife has learnt from one soup to the next.
pub(super) struct ReplicatorWatch {
    runner: Runner,
    /// How many copies of itself the soups' symmetry makes of anything.
    copies: u128,
    /// At the last look, or `None` once this soup has been run ahead.
    population: Option<u128>,
}

impl ReplicatorWatch {
    pub fn new(copies: u128) -> Self {
        let runner = Runner::new().with_engine(Engine::HashLife).with_threads(NonZeroUsize::MIN);
        Self { runner: runner.with_memory_mib(MEMORY_MIB), copies, population: None }
    }

    pub fn begin_soup(&mut self) {
        self.population = Some(0);
    }

    /// Call at each look. It returns true at most once for a soup: at the first sign of replicators.
    pub fn sees_sign(&mut self, run: &mut WatchedRun, population: u128) -> bool {
        let Some(before) = self.population else { return false };
        // Chaos may lose a few hundred cells too, but hardly a third of what it has.
        let has_collapsed = before.saturating_sub(population) >= (before / 3).max(FEWEST_LOST * self.copies);
        let is_sign = has_collapsed || has_spread(run);
        self.population = (!is_sign).then_some(population);
        is_sign
    }

    /// Whether a soup is still busy in many places after generation `last`.
    pub fn is_busy_after(&mut self, mut grid: Grid, last: u128, catalogue: &mut Catalogue) -> bool {
        let mut surveyed = 0;
        while surveyed < MOST_SURVEYED_CELLS && grid.generation() < last + LATE_SURVEYS * LATE_STRIDE {
            let now = grid.generation();
            if now < last && is_crowded(&grid) {
                return false;
            }
            if now >= last {
                surveyed += grid.population();
                let busy = busy_squares(&grid, catalogue);
                if busy == 0 || busy >= FEWEST_BUSY_SQUARES * self.copies {
                    return busy > 0;
                }
            }
            // Powers of two are the fastest to run.
            let leap = now.min(last.saturating_sub(now)).max(LATE_STRIDE);
            let Ok(later) = self.runner.advance(&grid, 1 << leap.ilog2()) else { return false };
            grid = later;
        }
        false
    }
}

fn is_crowded(grid: &Grid) -> bool {
    grid.population() > MOST_CELLS_AT_FIRST + grid.generation() / GENERATIONS_FOR_ANOTHER_CELL
}

/// Lone spaceships do not count, since they have been taken out of the run.
fn has_spread(run: &mut WatchedRun) -> bool {
    let age = run.generation();
    if age == 0 || !age.is_multiple_of(AGE_TO_MEASURE) {
        return false;
    }
    run.summary()
        .bounds
        .is_some_and(|bounds| u128::from(bounds.longer_side()) >= age / GENERATIONS_FOR_A_CELL)
}

/// The number of squares with cells that are part of no object.
fn busy_squares(grid: &Grid, catalogue: &mut Catalogue) -> u128 {
    let loose = Finder::objects_in(grid, Effort::LOW, catalogue).loose;
    let squares =
        loose.iter().map(|(cell, _)| (cell.x.div_euclid(SQUARE_SIDE), cell.y.div_euclid(SQUARE_SIDE)));
    squares.collect::<FxHashSet<_>>().len() as u128
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_busy_for_long(rle: &str) -> bool {
        let grid = crate::format::read(rle.as_bytes()).unwrap().grid;
        let grid = crate::life::advance(&grid, 1200).unwrap();
        ReplicatorWatch::new(1).is_busy_after(grid, 100_000, &mut Catalogue::default())
    }

    #[test]
    fn a_replicator_is_busy_in_many_places_and_a_gun_or_a_spaceship_is_not() {
        assert!(is_busy_for_long("x = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!"));
        assert!(!is_busy_for_long("x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!"));
        let gun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
        assert!(!is_busy_for_long(&format!("x = 36, y = 9, rule = B3/S23\n{gun}")));
    }

    #[test]
    fn a_slow_explosion_is_left_to_short_steps() {
        let rule = "B3-j6i/S23-c4i".parse().unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        let square = (0..128_i64).flat_map(|y| (0..128).map(move |x| (x, y)));
        let soup = Grid::from_cells(square.filter(|_| random.bool())).with_rule(rule);
        assert!(is_crowded(&crate::life::advance(&soup, 4800).unwrap()));
    }
}
