//! Follows one soup after another to its end.

use super::soups::Soups;
use crate::analysis::{Analyst, Budget, Catalogue, Ending, Pace, ShortSteps, first_generation, follow};
use crate::life::{Edges, Grid, RunHandle};

/// Where a soup is given up.
const BUDGET: Budget = Budget {
    last_generation: 100_000,
    most_cells: 100_000,
    most_cells_in_all: 10_000_000,
    most_work: u64::MAX,
    // A soup with every symmetry of a square makes eight of each switch engine.
    most_sources: 8,
};
/// An ending is nearly always noticed within this many generations of its beginning.
const USUAL_DELAY: u128 = 240;

/// It keeps its memory, and the objects that it has met, from one soup to the next.
pub(super) struct SoupRun {
    pub soups: Soups,
    steps: ShortSteps,
    analyst: Analyst,
    catalogue: Catalogue,
}

impl SoupRun {
    pub fn new(soups: Soups) -> Self {
        let world = Grid::new(soups.rule, Edges::PLANE);
        Self {
            soups,
            steps: ShortSteps::for_soups(&world),
            analyst: Analyst::until_cancelled(&RunHandle::default()),
            catalogue: Catalogue::new(&world),
        }
    }

    /// How the soup of this number ends.
    pub fn ending(&mut self, number: u64) -> Ending {
        self.steps.restart(&self.soups.rows(number));
        follow(&mut self.steps, BUDGET, &mut self.analyst, &mut self.catalogue, |_| {})
            .unwrap_or(Ending::TooLarge)
    }

    /// The generation at which the last soup's ending was noticed.
    pub fn noticed_at(&self) -> u128 {
        self.steps.generation()
    }

    /// The very generation at which a soup settles or dies, if it does.
    pub fn lifespan(&mut self, number: u64) -> Option<u64> {
        let ending = self.ending(number);
        if !ending.is_periodic() {
            return None;
        }
        let soup = self.soups.grid(number);
        let shortly_before =
            self.analyst.advance(&soup, self.noticed_at().saturating_sub(USUAL_DELAY)).ok()?;
        let known = [soup, shortly_before, self.steps.grid().ok()?];
        let first =
            first_generation(&ending, known.len(), |index| known[index].clone(), &mut self.analyst).ok()?;
        Some(first.generation() as u64)
    }
}
