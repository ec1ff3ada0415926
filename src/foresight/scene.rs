//! The board before anything is placed, and what it would do alone.

use std::sync::OnceLock;

use super::forecast::Forecast;
use super::forecaster::{Forecaster, HORIZON};
use crate::analysis::{Analyst, Budget, Catalogue, Ending, GrowthSource, ShortSteps, Survey, follow, survey};
use crate::life::{Grid, Rect, RunHandle};

/// A placement that takes more work than this is an explosion, and is given up.
const MOST_WORK: u64 = 100_000;

pub(super) struct Scene {
    pub grid: Grid,
    /// Where the pattern may go.
    pub area: Rect,
    pub survey: Survey,
    future: OnceLock<Option<Forecast>>,
    gun: OnceLock<Option<GrowthSource>>,
}

impl Scene {
    pub fn new(grid: Grid, area: Rect) -> Self {
        Self {
            survey: survey(&grid).unwrap_or_default(),
            grid,
            area,
            future: OnceLock::new(),
            gun: OnceLock::new(),
        }
    }

    /// How far a placement is followed.
    pub fn budget(&self, seeks_a_gun: bool) -> Budget {
        let last = self.grid.generation().saturating_add(HORIZON);
        Budget { most_work: MOST_WORK, most_sources: seeks_a_gun.into(), ..Budget::until(last) }
    }

    /// The board at a generation, if nothing were placed.
    pub fn alone_at(&self, generation: u128) -> Option<Grid> {
        let handle = RunHandle::default();
        let future = self.future.get_or_init(|| Forecaster::default().forecast(&self.grid, HORIZON, &handle));
        future.as_ref()?.at(generation, &handle)
    }

    /// The board's gun with its streams, if it is proved to have one.
    pub fn gun(&self) -> Option<&GrowthSource> {
        self.gun.get_or_init(|| self.gun_in(&self.grid)).as_ref()
    }

    /// Likewise for any grid of the board's generation.
    pub fn gun_in(&self, grid: &Grid) -> Option<GrowthSource> {
        let mut steps = ShortSteps::new(grid, false);
        let analyst = &mut Analyst::until_cancelled(&RunHandle::default());
        match follow(&mut steps, self.budget(true), analyst, &mut Catalogue::new(grid), |_| {}) {
            Ok(Ending::Grows(mut growth)) => {
                growth.sources.pop().filter(|source| !source.velocity.is_moving())
            }
            _ => None,
        }
    }
}
