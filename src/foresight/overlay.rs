//! A forecast as layers of cells to draw, with what a change alters apart from what would have happened anyway.

use super::forecast::{Forecast, ShipPath};
use crate::analysis::Ending;
use crate::life::{Grid, Point, RunHandle};

/// A path goes on for this many generations after the end, as a sign that the spaceship does.
const PATH_BEYOND_THE_END: u128 = 4000;

/// What to draw. With no change to compare, all of it counts as altered.
#[derive(Clone, Debug, Default)]
pub struct Overlay {
    /// Where cells will have been in any case, but for those that are there now.
    pub usual_trail: Grid,
    /// Where they will have been only because of the change.
    pub altered_trail: Grid,
    /// What is there in any case at the generation that is shown.
    pub usual_cells: Grid,
    /// What is there then only because of the change.
    pub altered_cells: Grid,
    /// What would have been there but for the change.
    pub lost_cells: Grid,
    /// The spaceships that leave.
    pub paths: Vec<ShipLine>,
    /// The generation that is shown.
    pub generation: u128,
}

/// The line along which a spaceship leaves.
#[derive(Clone, Copy, Debug)]
pub struct ShipLine {
    /// Where it begins.
    pub from: Point,
    /// Where it is cut off.
    pub to: Point,
    /// Whether the spaceship flies there only because of the change.
    pub is_altered: bool,
}

impl Overlay {
    /// Shows the end and the way there, or only the generation `at`. `baseline` is the future without the change.
    /// `None` if the work is cancelled.
    pub fn new(
        forecast: &Forecast,
        baseline: Option<&Forecast>,
        at: Option<u128>,
        handle: &RunHandle,
    ) -> Option<Self> {
        let end = forecast.end.generation();
        let furthest = if forecast.ending == Ending::TooLarge { end } else { u128::MAX };
        let generation = at.map_or(end, |at| at.min(furthest));
        let shows_the_way = at.is_none();
        let cells_of = |forecast: &Forecast| {
            let mut cells = forecast.at(generation, handle)?;
            if shows_the_way {
                // A spaceship that leaves has its path. Where it happens to be when the rest has settled says nothing.
                let leaving = forecast.ships.iter().filter(|path| path.from <= generation);
                cells.erase(leaving.flat_map(|path| path.ship.places_at(generation)));
            }
            Some(cells)
        };
        let cells = cells_of(forecast)?;
        let usual = baseline.and_then(cells_of).unwrap_or_else(|| cells.emptied());
        let altered_cells = cells.without(&usual);
        let mut overlay = Self {
            usual_cells: cells.without(&altered_cells),
            lost_cells: usual.without(&cells),
            altered_cells,
            generation,
            ..Self::default()
        };
        if shows_the_way {
            overlay.add_trails(forecast, baseline);
            overlay.add_paths(forecast, baseline);
        }
        (!handle.is_cancelled()).then_some(overlay)
    }

    fn add_trails(&mut self, forecast: &Forecast, baseline: Option<&Forecast>) {
        let trail = forecast.trail.without(&forecast.start());
        self.altered_trail = match baseline {
            Some(baseline) => trail.without(baseline.whole_trail.as_ref().unwrap_or(&baseline.trail)),
            None => trail.clone(),
        };
        self.usual_trail = trail.without(&self.altered_trail);
    }

    fn add_paths(&mut self, forecast: &Forecast, baseline: Option<&Forecast>) {
        let beyond = if forecast.ending.is_periodic() { PATH_BEYOND_THE_END } else { 0 };
        let last = self.generation.saturating_add(beyond);
        let course = |path: &ShipPath| (path.velocity(), path.centre_at(last));
        let usual: Vec<_> = baseline.iter().flat_map(|baseline| &baseline.ships).map(course).collect();
        let line = |path: &ShipPath| ShipLine {
            from: path.centre_at(path.from),
            to: path.centre_at(last),
            is_altered: !usual.contains(&course(path)),
        };
        self.paths = forecast.ships.iter().map(line).collect();
    }
}
