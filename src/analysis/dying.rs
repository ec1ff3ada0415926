//! Whether a board has died, when, and why.

use super::explain::{Fate, explain};
use super::present::survey;
use crate::life::{Grid, Halted, Rect, Rule, Runner, tick};

/// Under History or Super marks, a heavier grid than this is not searched for live cells.
const HEAVIEST_WITH_MARKS: u64 = 1000;
/// A life of more generations or more cells than these has no one cause.
const LONGEST_SHORT_LIFE: u128 = 8;
const MOST_EXPLAINED_CELLS: u128 = 500;

/// Whether no cell is alive, and none ever will be.
pub(crate) fn is_dead(grid: &Grid) -> bool {
    if grid.population() > 0 {
        let may_be_only_marks = grid.rule().has_annotations() && grid.weight() <= HEAVIEST_WITH_MARKS;
        return may_be_only_marks && grid.living().population() == 0;
    }
    // Some rules make cells from nothing, and some treat odd generations differently.
    [0, 1].into_iter().all(|generation| tick(&grid.with_generation(generation)).population() == 0)
}

/// The first dead generation, which is after `alive` and no later than `dead`.
pub(crate) fn first_dead(runner: &mut Runner, mut alive: Grid, mut dead: Grid) -> Result<Grid, Halted> {
    while dead.generation() - alive.generation() > 1 {
        let halfway = runner.advance(&alive, (dead.generation() - alive.generation()) / 2)?;
        if is_dead(&halfway) {
            dead = halfway;
        } else {
            alive = halfway;
        }
    }
    Ok(dead)
}

/// Why a drawing died within a few generations, and one thing to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ShortLife {
    pub cause: &'static str,
    pub advice: &'static str,
}

impl ShortLife {
    /// `None` unless `seed` is small, soon dies, and does so for a reason that can be named.
    pub fn of(seed: &Grid) -> Option<Self> {
        let mut grid = seed.without_annotations().with_generation(0);
        let mut lonely = 0;
        let mut crowded = 0;
        while grid.population() > 0 {
            if grid.generation() == LONGEST_SHORT_LIFE || grid.population() > MOST_EXPLAINED_CELLS {
                return None;
            }
            for (cell, _) in grid.cells_in(Rect::EVERYTHING) {
                match explain(&grid, cell)?.fate {
                    Fate::DiesOfUnderpopulation => lonely += 1,
                    Fate::DiesOfOverpopulation => crowded += 1,
                    _ => {}
                }
            }
            grid = tick(&grid);
        }
        // A crowd that collapses leaves a few lonely cells, so crowding counts double.
        let was_crowded = 2 * crowded >= lonely;
        let is_life = grid.rule().to_string() == Rule::LIFE.to_string();
        (lonely + crowded > 0).then(|| Self::in_words(was_crowded, is_life))
    }

    /// Likewise for the cells that are no part of any object, if they die and leave the objects as they were.
    pub fn of_loose_cells(seed: &Grid) -> Option<Self> {
        if seed.population() > MOST_EXPLAINED_CELLS {
            return None;
        }
        let mut loose = seed.emptied();
        loose.set_cells(survey(seed).ok()?.loose);
        let soon = |grid: &Grid| (0..LONGEST_SHORT_LIFE).fold(grid.clone(), |grid, _| tick(&grid));
        let short_life = Self::of(&loose)?;
        (soon(seed) == soon(&seed.without(&loose))).then_some(short_life)
    }

    fn in_words(was_crowded: bool, is_life: bool) -> Self {
        match (was_crowded, is_life) {
            (false, true) => Self {
                cause: "A cell needs 2 or 3 live neighbours, and these had too few.",
                advice: "Try three cells in a row, side by side.",
            },
            (true, true) => Self {
                cause: "A cell needs 2 or 3 live neighbours, and many of these had too many.",
                advice: "Try a thinner shape, such as a straight line of ten.",
            },
            (false, false) => Self {
                cause: "Its cells had too few live neighbours for this rule.",
                advice: "Try more cells, close together.",
            },
            (true, false) => Self {
                cause: "Many of its cells had too many live neighbours for this rule.",
                advice: "Try a thinner shape.",
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::advance;

    fn row(length: i64) -> Grid {
        Grid::from_cells((0..length).map(|x| (x, 0)))
    }

    #[test]
    fn the_very_generation_of_death_is_found() {
        let diehard = crate::library::find("diehard").unwrap().grid;
        let far_beyond = advance(&diehard, 1 << 40).unwrap();
        assert!(!is_dead(&diehard) && is_dead(&far_beyond));
        assert_eq!(first_dead(&mut Runner::new(), diehard, far_beyond).unwrap().generation(), 130);
    }

    #[test]
    fn an_envelope_is_not_alive_and_a_fading_cell_is_not_yet_dead() {
        let after_a_tick = |rule: &str| tick(&row(1).with_rule(rule.parse().unwrap()));
        assert!(is_dead(&after_a_tick("LifeHistory")) && after_a_tick("LifeHistory").population() == 1);
        assert!(!is_dead(&after_a_tick("23/3/4")));
    }

    #[test]
    fn a_short_life_has_its_cause_and_the_advice_works() {
        assert!(ShortLife::of(&row(2)).unwrap().cause.contains("too few"));
        let crowd = Grid::default().filled(Rect::at((0, 0), 4, 4), 1);
        assert!(ShortLife::of(&crowd).unwrap().cause.contains("too many"));
        assert_eq!(ShortLife::of(&row(6)), None, "it lasts 12 generations");
        for advised in [row(3), row(10)] {
            assert!(!is_dead(&advance(&advised, 1000).unwrap()));
        }
    }
}
