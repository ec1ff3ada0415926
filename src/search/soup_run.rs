//! Follows one soup after another to its end.

use super::replicators::ReplicatorWatch;
use super::soups::Soups;
use crate::analysis::{
    Analyst, Budget, Catalogue, Effort, Ending, Leaps, Pace, ShortSteps, Thoroughness, first_generation,
    follow, follow_until,
};
use crate::life::{Edges, Grid, RunHandle};

/// Nearly every soup ends within this, in short steps.
const BUDGET: Budget = Budget {
    last_generation: 40_000,
    most_cells: 100_000,
    most_cells_in_all: 10_000_000,
    most_work: u64::MAX,
    // A soup with every symmetry of a square makes eight of each switch engine.
    most_sources: 8,
};
/// The few that are still changing then go on in leaps.
const LATE_BUDGET: Budget = Budget { last_generation: 100_000, most_sources: 0, ..BUDGET };
const LATE_THOROUGHNESS: Thoroughness =
    Thoroughness { last_effort: Effort::LOW, longest_cycle: 240, most_named_cells: 0 };
/// An ending is nearly always noticed within this many generations of its beginning.
const USUAL_DELAY: u128 = 240;

/// It keeps its memory, and the objects that it has met, from one soup to the next.
pub(super) struct SoupRun {
    pub soups: Soups,
    steps: ShortSteps,
    replicators: ReplicatorWatch,
    analyst: Analyst,
    catalogue: Catalogue,
}

/// How one soup ends.
pub(super) struct SoupEnd {
    pub ending: Ending,
    /// The generation at which that was noticed, which may be some time after it began.
    pub noticed_at: u128,
}

impl SoupRun {
    pub fn new(soups: Soups) -> Self {
        let world = Grid::new(soups.rule, Edges::PLANE);
        Self {
            replicators: ReplicatorWatch::new(soups.symmetry.copies()),
            soups,
            steps: ShortSteps::for_soups(&world),
            analyst: new_analyst(),
            catalogue: Catalogue::new(&world),
        }
    }

    /// Follows the soup of this number. `None` if it reaches a limit of the engine's.
    pub fn follow(&mut self, number: u64) -> Option<SoupEnd> {
        self.steps.restart(&self.soups.rows(number));
        self.replicators.begin_soup();
        let mut outlasts_budget = false;
        let is_hopeless = |steps: &mut ShortSteps, population, catalogue: &mut Catalogue| {
            outlasts_budget = self.replicators.sees_sign(&mut steps.run, population)
                && steps.grid().is_ok_and(|grid| {
                    self.replicators.is_busy_after(grid, LATE_BUDGET.last_generation, catalogue)
                });
            outlasts_budget
        };
        let ending =
            follow_until(&mut self.steps, BUDGET, &mut self.analyst, &mut self.catalogue, is_hopeless)
                .ok()?;
        if ending != Ending::StillChanging || outlasts_budget {
            return Some(SoupEnd { ending, noticed_at: self.steps.generation() });
        }
        let mut leaps = Leaps::taking_over(&self.steps.grid().ok()?, LATE_THOROUGHNESS);
        // An analyst of its own frees the memory that leaps take.
        let ending = follow(&mut leaps, LATE_BUDGET, &mut new_analyst(), &mut self.catalogue, |_| {}).ok()?;
        Some(SoupEnd { ending, noticed_at: leaps.generation() })
    }

    /// The very generation at which a soup settles or dies, if it does.
    pub fn lifespan(&mut self, number: u64) -> Option<u64> {
        let SoupEnd { ending, noticed_at } = self.follow(number).filter(|end| end.ending.is_periodic())?;
        let analyst = &mut new_analyst();
        let soup = self.soups.grid(number);
        let shortly_before = analyst.advance(&soup, noticed_at.saturating_sub(USUAL_DELAY)).ok()?;
        let when_noticed = analyst.advance(&shortly_before, noticed_at - shortly_before.generation()).ok()?;
        let known = [soup, shortly_before, when_noticed];
        let first = first_generation(&ending, known.len(), |index| known[index].clone(), analyst).ok()?;
        Some(first.generation() as u64)
    }
}

fn new_analyst() -> Analyst {
    Analyst::until_cancelled(&RunHandle::default())
}
