//! What the rule says of a step when only some of its terms are known.

use crate::solver::model::{STEP_TERMS, StepTable};

/// Some values of a step's terms, with a digit in base 3 for each: 0 if unknown, 1 if dead and 2 if alive.
pub(super) type Partial = u16;

pub(super) const PARTIAL_COUNT: usize = 3usize.pow(STEP_TERMS as u32);

/// The worth of the digit of a term.
pub(super) const fn digit(place: usize) -> Partial {
    3u16.pow(place as u32)
}

/// What is known of one term.
pub(super) const fn value_at(partial: Partial, place: usize) -> Option<bool> {
    match partial / digit(place) % 3 {
        0 => None,
        known => Some(known == 2),
    }
}

/// The terms that are dead, and those that are alive, in some way of completing a step that the rule allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Completions {
    pub dead: u16,
    pub alive: u16,
}

impl Completions {
    pub const fn are_none(self) -> bool {
        self.dead | self.alive == 0
    }
}

/// For each [`Partial`], the terms that it knows, and those of them that are alive.
pub(super) fn known_and_alive() -> Vec<(u16, u16)> {
    let mut all = vec![(0, 0)];
    for bit in (0..STEP_TERMS).map(|place| 1 << place) {
        let dead = all.iter().map(|&(known, alive)| (known | bit, alive));
        let alive = all.iter().map(|&(known, alive)| (known | bit, alive | bit));
        all = all.iter().copied().chain(dead).chain(alive).collect();
    }
    all
}

/// For each [`Partial`].
pub(super) fn completions(table: &StepTable) -> Vec<Completions> {
    let mut all = vec![Completions::default(); PARTIAL_COUNT];
    // Filling in a term makes the number larger.
    for (partial, (known, alive)) in known_and_alive().into_iter().enumerate().rev() {
        let unknown = known.trailing_ones() as usize;
        if unknown < STEP_TERMS {
            let if_dead = all[partial + usize::from(digit(unknown))];
            let if_alive = all[partial + 2 * usize::from(digit(unknown))];
            all[partial] =
                Completions { dead: if_dead.dead | if_alive.dead, alive: if_dead.alive | if_alive.alive };
        } else if table.allows(alive.into()) {
            all[partial] = Completions { dead: known & !alive, alive };
        }
    }
    all
}
