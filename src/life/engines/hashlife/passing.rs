//! Estimates how much of a pattern is streams that pass close by each other, which is what StreamLife is for.

use super::motion::{HALFWAY, SECOND_LAYER, VELOCITIES, evolved, travellers};
use super::shape::BASE_LEVEL;
use super::squares::{EMPTY, Layers, Squares};
use crate::life::kernel::Kernel;

const SAMPLES: u32 = 128;
/// Streams are close if they share a square of this level.
const SAMPLED_LEVEL: u32 = BASE_LEVEL + 1;
/// The cells of a base square whose fate is known halfway, with room on every side to move and two cells to spare.
const KNOWN: std::ops::Range<usize> = 16..48;

/// The cells of a square: all of them, and those that have each of the [`VELOCITIES`].
#[derive(Default)]
struct CellCounts {
    all: u32,
    by_velocity: [u32; VELOCITIES.len()],
}

pub(super) fn share_of_passing_cells(squares: &Squares, kernel: &Kernel, root: Layers, level: u32) -> f32 {
    let mut random = fastrand::Rng::with_seed(0);
    let sampled_level = level.min(SAMPLED_LEVEL);
    let mut passing = 0;
    let mut changing = 0;
    for _ in 0..SAMPLES {
        let mut sample = root;
        for _ in sampled_level..level {
            sample = random.choice(occupied_quarters(squares, sample)).unwrap_or_default();
        }
        let mut counts = CellCounts::default();
        count(squares, kernel, sample, sampled_level, &mut counts);
        let one_way = &counts.by_velocity[1..SECOND_LAYER];
        let other_way = &counts.by_velocity[SECOND_LAYER..];
        for (&ahead, &back) in one_way.iter().zip(other_way) {
            if ahead > 0 && back > 0 {
                passing += ahead + back;
            }
        }
        // What stands still costs neither engine anything.
        changing += counts.all - counts.by_velocity[0];
    }
    passing as f32 / changing.max(SAMPLES) as f32
}

fn occupied_quarters(squares: &Squares, layers: Layers) -> Vec<Layers> {
    let [first, second] = layers.map(|square| squares.quarters(square));
    (0..4).map(|index| [first[index], second[index]]).filter(|layers| *layers != [EMPTY; 2]).collect()
}

fn count(squares: &Squares, kernel: &Kernel, layers: Layers, level: u32, counts: &mut CellCounts) {
    if level > BASE_LEVEL {
        for quarter in occupied_quarters(squares, layers) {
            count(squares, kernel, quarter, level - 1, counts);
        }
        return;
    }
    let [first, second] = layers.map(|square| squares.export_leaf(square)[0]);
    let now = std::array::from_fn(|row| first[row] | second[row]);
    let halfway = evolved(kernel, &now, HALFWAY);
    let known = |rows: &[u64]| -> u32 {
        let known_columns = |row: u64| row << (64 - KNOWN.end) >> (64 - KNOWN.len());
        rows.iter().map(|&row| known_columns(row).count_ones()).sum()
    };
    counts.all += known(&now[KNOWN]);
    for (count, velocity) in counts.by_velocity.iter_mut().zip(VELOCITIES) {
        *count += known(&travellers(&now, &halfway, velocity, KNOWN.start));
    }
}
