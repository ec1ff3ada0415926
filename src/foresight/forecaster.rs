//! Follows a board to its end, and keeps what is needed to show the way there.

use super::forecast::{Forecast, ShipPath, Snapshots};
use crate::analysis::{
    Analyst, Budget, Catalogue, Ending, Flights, Pace, STEP, ShortSteps, first_generation, follow,
};
use crate::life::{Grid, Rect, RunHandle};

/// How many generations the game foresees, and a placement is followed for.
pub const HORIZON: u128 = 2000;

/// A grid is kept at every so many looks, from which any other generation is computed again.
const LOOKS_BETWEEN_SNAPSHOTS: u64 = 4;
/// The most work for one forecast, which takes a few seconds.
const MOST_WORK: u64 = 1_000_000;
/// A grid heavier than this is not even loaded.
const HEAVIEST: u64 = 50_000;
/// Nor is one with a cell this far out, which could reach the limit on coordinates.
const FARTHEST: i64 = 1 << 61;

/// Makes forecasts. Keep one for a series of them, since it learns the objects.
#[derive(Default)]
pub struct Forecaster {
    pub(super) catalogue: Catalogue,
}

impl Forecaster {
    /// Follows `grid` for at most `horizon` generations. `None` if the work is cancelled.
    pub fn forecast(&mut self, grid: &Grid, horizon: u128, handle: &RunHandle) -> Option<Forecast> {
        self.foresee(grid, horizon, false, handle)
    }

    /// Likewise, for a board that changes to it are to be compared with.
    #[doc(hidden)]
    pub fn baseline(&mut self, grid: &Grid, horizon: u128, handle: &RunHandle) -> Option<Forecast> {
        self.foresee(grid, horizon, true, handle)
    }

    fn foresee(
        &mut self,
        grid: &Grid,
        horizon: u128,
        is_baseline: bool,
        handle: &RunHandle,
    ) -> Option<Forecast> {
        // Marks that change nothing would leave a trail that never settles.
        let start = grid.without_annotations();
        if is_too_large(&start) {
            return Some(not_followed(start));
        }
        let analyst = &mut Analyst::until_cancelled(handle);
        let last = start.generation().saturating_add(horizon);
        let budget = Budget { most_work: MOST_WORK, most_cells: u128::MAX, ..Budget::until(last) };
        let mut steps = ShortSteps::new(&start, true);
        let mut grids = Vec::new();
        let mut looks = 0_u64;
        let take_snapshot = |steps: &mut ShortSteps| {
            if looks.is_multiple_of(LOOKS_BETWEEN_SNAPSHOTS) {
                grids.extend(steps.run.grid());
            }
            looks += 1;
        };
        let ending = follow(&mut steps, budget, analyst, &mut self.catalogue, take_snapshot).ok()?;
        grids.pop_if(|grid| grid.generation() == steps.generation());
        grids.push(steps.run.grid().ok()?);
        let snapshots = Snapshots { grids, flights: steps.flights.clone() };
        let end =
            first_generation(&ending, snapshots.grids.len(), |index| snapshots.whole(index), analyst).ok()?;

        if let Ending::Settles(survey) = &ending {
            // One more period puts every phase of the oscillators in the trail.
            let longest = survey.objects.iter().map(|object| object.velocity().period).max().unwrap_or(0);
            let generations = u128::from(longest).min(STEP).next_multiple_of(8);
            steps.run.advance(generations.min(last - steps.generation()));
        }
        let trail = trail_of(&steps, &start);
        let trail_until = steps.generation();
        let ships = leaving_ships(&steps.flights, &ending, end.generation());
        let mut whole_trail = None;
        if is_baseline {
            let has_settled = matches!(ending, Ending::Settles(_));
            while has_settled && steps.generation() < last && steps.work() < MOST_WORK {
                analyst.check_time().ok()?;
                steps.run.advance(STEP.min(last - steps.generation()));
            }
            whole_trail = Some(steps.run.trail().overlaid(&trail));
        }
        Some(Forecast { ending, end, trail, trail_until, ships, whole_trail, snapshots })
    }
}

pub(super) fn is_too_large(grid: &Grid) -> bool {
    let room = Rect::spanning((-FARTHEST, -FARTHEST), (FARTHEST, FARTHEST));
    grid.weight() > HEAVIEST || grid.bounds().is_some_and(|bounds| !room.covers(bounds))
}

fn not_followed(start: Grid) -> Forecast {
    Forecast {
        ending: Ending::TooLarge,
        end: start.clone(),
        trail: start.clone(),
        trail_until: start.generation(),
        ships: Vec::new(),
        whole_trail: None,
        snapshots: Snapshots { grids: vec![start], flights: Flights::default() },
    }
}

/// Every cell that has been alive, but for those of the spaceships that are still out.
fn trail_of(steps: &ShortSteps, start: &Grid) -> Grid {
    let mut trail = steps.run.trail().overlaid(&start.living());
    for flight in &steps.flights.0 {
        let Some(until) = flight.until else { continue };
        let cells = (flight.from..=until).flat_map(|generation| flight.ship.cells_at(generation));
        trail.make_alive(cells.filter(|&(_, state)| !start.rule().is_dying(state)).map(|(place, _)| place));
    }
    trail
}

fn leaving_ships(flights: &Flights, ending: &Ending, end: u128) -> Vec<ShipPath> {
    if let Ending::Settles(survey) = ending {
        return survey
            .spaceships()
            .map(|ship| ShipPath { ship: ship.clone(), from: ship.seen_at().min(end) })
            .collect();
    }
    let still_out = flights.0.iter().filter(|flight| flight.until.is_none());
    still_out.map(|flight| ShipPath { ship: flight.ship.clone(), from: flight.from }).collect()
}
