//! Makes puzzles. A change to anything here, or to the solver's order, changes every day's puzzle.

use std::ops::RangeInclusive;

use super::cells::{Cell, Cells, Marks};
use super::solver::TargetPicture;

/// So many cells are tried for each one that is given, and the one that reveals the most is taken.
const TRIES_FOR_A_GIVEN: usize = 6;
const PERCENT_ALIVE: usize = 36;

/// `SplitMix64`. It is our own, so that no update of a library can change a day's puzzle.
struct Random(u64);

impl Random {
    fn below(&mut self, limit: u32) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % u64::from(limit)) as usize
    }

    fn shuffled(&mut self, cells: Cells) -> Vec<Cell> {
        let mut cells: Vec<Cell> = cells.each().collect();
        for last in 1..cells.len() {
            cells.swap(last, self.below(last as u32 + 1));
        }
        cells
    }
}

/// A board, and the part of it that the player is told.
pub(super) struct Generated {
    pub answer: Cells,
    pub given: Marks,
}

/// A puzzle whose solution takes so many steps that span two cells.
pub(super) fn generate(seed: u64, side: u8, pair_steps: &RangeInclusive<u32>) -> Generated {
    let mut random = Random(seed);
    let board = Cells::square(side);
    loop {
        let answer: Cells = board.each().filter(|_| random.below(100) < PERCENT_ALIVE).collect();
        let picture = TargetPicture { board, alive: answer.next_on(board) };
        // A picture that is nearly empty says too little.
        if 10 * picture.alive.count() < 3 * board.count() || picture.alive == answer {
            continue;
        }
        let given = choose_given(picture, answer, *pair_steps.end(), &mut random);
        let gives_few = 3 * given.all().count() <= board.count();
        if gives_few && pair_steps.contains(&picture.deduce(given, true).pair_steps) {
            return Generated { answer, given };
        }
    }
}

/// Gives cells until all the rest can be deduced, and then takes back those that are not needed.
fn choose_given(picture: TargetPicture, answer: Cells, most_pair_steps: u32, random: &mut Random) -> Marks {
    let uses_pairs = most_pair_steps > 0;
    let mut given = Marks::default();
    let mut known = Marks::default();
    while known.all() != picture.board {
        let open = random.shuffled(picture.board - known.all()).into_iter().take(TRIES_FOR_A_GIVEN);
        let outcomes =
            open.map(|cell| (cell, picture.deduce(known.with(cell, answer.has(cell)), false).known));
        let Some((cell, more)) = outcomes.max_by_key(|(_, more)| more.all().count()) else { break };
        given = given.with(cell, answer.has(cell));
        known = picture.deduce(more, uses_pairs).known;
    }
    for cell in random.shuffled(given.all()) {
        let without = picture.deduce(given.without(cell), uses_pairs);
        if without.known.all() == picture.board && without.pair_steps <= most_pair_steps {
            given = given.without(cell);
        }
    }
    given
}
