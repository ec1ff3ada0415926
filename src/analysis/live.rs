//! Questions about the generation that is on show, which must be answered while a board is played.

use super::analyst::{Analyst, accepted};
use super::error::Outcome;
use super::follow::{Budget, Ending, Leaps, Thoroughness, first_generation, follow, may_have_settled};
use super::objects::{Catalogue, Cell, Effort, Finder, Survey, never_meet};
use super::present::{quick_objects, survey};
use crate::life::{Grid, Point, Rect, gcd};

/// On a board with more cells than this, a count does not look for parts that work together.
const MOST_CELLS_FOR_A_CYCLE: u128 = 3000;
/// It looks for cycles of up to this period.
const LONGEST_CYCLE: u128 = 2000;
/// A grid with more cells than this that has not been surveyed must first pass a quick test of having settled.
const MOST_CELLS_TO_SURVEY_AT_ONCE: u128 = 100_000;

/// Likewise, but if the grid is small and has settled, the parts that work together are one object.
pub(crate) fn count_objects(grid: &Grid, analyst: &mut Analyst) -> Outcome<Survey> {
    let grid = accepted(grid)?;
    let at_a_glance = survey(&grid)?;
    let is_clear = at_a_glance.is_complete() && never_meet(&at_a_glance.objects, grid.generation());
    if is_clear || grid.population() > MOST_CELLS_FOR_A_CYCLE {
        return Ok(at_a_glance);
    }
    match ending_now(&grid, LONGEST_CYCLE, analyst) {
        Ok(Ending::Settles(survey)) => Ok(survey),
        _ => Ok(at_a_glance),
    }
}

/// The generation at which `grid` settled or died, if it has. `seed` is an earlier generation of it, and `surveyed` is
/// what it holds, if that is known.
pub(crate) fn settled_at(
    seed: &Grid,
    grid: &Grid,
    surveyed: Option<&Survey>,
    analyst: &mut Analyst,
) -> Option<u128> {
    let seed = seed.without_annotations();
    let grid = accepted(grid).ok()?;
    let is_all_objects = match surveyed {
        Some(surveyed) => surveyed.is_complete(),
        None if grid.population() > MOST_CELLS_TO_SURVEY_AT_ONCE
            && !may_have_settled(&grid, analyst).ok()? =>
        {
            return None;
        }
        None => survey(&grid).ok()?.is_complete(),
    };
    let longest_cycle = match grid.edges().board() {
        Some(board) if is_all_objects => glider_return_time(board),
        // Cells that are periodic only because of an edge are loose, so a short cycle is still looked for.
        Some(_) => 0,
        None if is_all_objects => LONGEST_CYCLE,
        None => return None,
    };
    let ending = ending_now(&grid, longest_cycle, analyst).ok().filter(Ending::is_periodic)?;
    let first = first_generation(&ending, 2, |index| [&seed, &grid][index].clone(), analyst).ok()?;
    Some(first.generation())
}

/// The ending that can be proved at this very generation.
fn ending_now(grid: &Grid, longest_cycle: u128, analyst: &mut Analyst) -> Outcome<Ending> {
    let thoroughness =
        Thoroughness { last_effort: Effort::MEDIUM, longest_cycle, most_named_cells: MOST_CELLS_FOR_A_CYCLE };
    let mut leaps = Leaps::new(grid, thoroughness);
    follow(&mut leaps, Budget::until(grid.generation()), analyst, &mut Catalogue::new(grid), |_| {})
}

/// Long enough for a glider to come back to where it was on a torus, with common oscillators in step.
fn glider_return_time(board: Rect) -> u128 {
    let laps = board.width() / gcd(board.width(), board.height());
    (24 * u128::from(laps) * u128::from(board.height())).min(1 << 21)
}

/// The cells of the object that has this one, in a small grid. If there is none and `any_cluster` will do, those
/// that can affect it within a generation, and so on.
pub(crate) fn object_at(grid: &Grid, place: Point, any_cluster: bool) -> Option<Grid> {
    let on_board = |cells: Vec<Cell>| -> Vec<Point> {
        cells.into_iter().filter_map(|(place, _)| grid.edges().resolve(place)).collect()
    };
    let objects = quick_objects(grid);
    let mut groups: Vec<Vec<Cell>> =
        objects.iter().map(|object| object.cells_at(grid.generation()).collect()).collect();
    if any_cluster {
        groups.extend(Finder::clusters_of(grid));
    }
    let places = groups.into_iter().map(on_board).find(|places| places.contains(&place))?;
    let mut object = grid.emptied();
    object.set_cells(places.into_iter().map(|place| (place, grid.state(place))));
    Some(object)
}
