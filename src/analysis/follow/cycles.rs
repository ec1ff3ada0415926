//! Proves the ending of what comes back as a whole: a board with edges, or parts that work together from afar.
//!
//! No cluster of a loop of gliders is periodic on its own, or else it is a spaceship that will not stay one. So all
//! that is not escaping is run until it comes back, and only then split into the parts that never affect each other.

use super::ending::{Cycle, Ending};
use super::pace::{Clues, Recurring};
use super::separation::{stay_apart, stay_apart_in_cycle};
use crate::analysis::analyst::Analyst;
use crate::analysis::error::Outcome;
use crate::analysis::objects::{Catalogue, Finder, MovingBox, Object, Survey, never_meet};
use crate::analysis::recurrence::recurrence;
use crate::life::{Edges, Grid, Rect};

/// With more cells than this that are part of no object, no cycle is looked for.
const MOST_LOOSE_CELLS: usize = 50_000;

/// Runs a copy for at most `longest` generations, to see whether it comes back but for the spaceships that escape.
pub(super) fn search_for_cycle(
    grid: &Grid,
    survey: Option<&Survey>,
    longest: u128,
    analyst: &mut Analyst,
) -> Outcome<Option<Recurring>> {
    let mut ships = Vec::new();
    if let Some(survey) = survey {
        if survey.loose.len() > MOST_LOOSE_CELLS {
            return Ok(None);
        }
        if grid.edges() == Edges::PLANE {
            ships = escaping_ships(survey, grid);
        }
    }
    if !ships.is_empty() {
        let mut cells = grid.clone();
        cells.erase(ships.iter().flat_map(|ship| ship.places_at(grid.generation())));
        if let Some(velocity) = recurrence(&cells, longest, None, analyst)? {
            return Ok(Some(Recurring { cells, period: velocity.period, ships }));
        }
    }
    // A spaceship's escort looks as if it were escaping, so the whole is tried too.
    let velocity = recurrence(grid, longest, None, analyst)?;
    Ok(velocity.map(|velocity| Recurring { cells: grid.clone(), period: velocity.period, ships: Vec::new() }))
}

/// `None` if the spaceships that were taken out may yet meet something.
pub(super) fn ending_of_cycle(
    recurring: Recurring,
    clues: Clues,
    analyst: &mut Analyst,
    catalogue: &mut Catalogue,
) -> Outcome<Option<Ending>> {
    let Recurring { cells, period, ships } = recurring;
    if cells.edges() != Edges::PLANE {
        let survey = objects_on_a_board(&cells, period, clues, analyst, catalogue)?;
        return Ok(Some(survey.map_or(Ending::Repeats(Cycle { period, ships }), Ending::Settles)));
    }
    if let Some(mut objects) = Finder::objects_of_cycle(&cells, period) {
        let has_ships = !ships.is_empty();
        objects.extend(ships);
        let survey = Survey::of_objects(objects);
        let is_proved = !has_ships || stay_apart(&survey, &cells.emptied(), clues.may_run_ahead, analyst)?;
        return Ok(is_proved.then_some(Ending::Settles(survey)));
    }
    let is_proved = ships.is_empty() || are_out_of_reach(&ships, &cells, period, analyst)?;
    Ok(is_proved.then_some(Ending::Repeats(Cycle { period, ships })))
}

/// The objects of a board with edges that is back after `period`, unless some need an edge.
fn objects_on_a_board(
    board: &Grid,
    period: u64,
    clues: Clues,
    analyst: &mut Analyst,
    catalogue: &mut Catalogue,
) -> Outcome<Option<Survey>> {
    let Some(effort) = clues.naming else { return Ok(None) };
    let survey = Finder::objects_in(board, effort, catalogue);
    if survey.is_complete() && stay_apart_in_cycle(&survey, board, period, analyst)? {
        return Ok(Some(survey));
    }
    let Some(as_on_the_plane) = Finder::objects_of_cycle(board, period).map(Survey::of_objects) else {
        return Ok(None);
    };
    Ok(stay_apart_in_cycle(&as_on_the_plane, board, period, analyst)?.then_some(as_on_the_plane))
}

/// The spaceships that are heading away from the box around all that stays.
fn escaping_ships(survey: &Survey, grid: &Grid) -> Vec<Object> {
    let now = grid.generation();
    let still = survey.objects.iter().filter(|object| !object.is_spaceship());
    let staying =
        still.map(|object| object.envelope_at(now)).chain(survey.loose_bounds()).reduce(Rect::union);
    let staying = staying.map(|area| MovingBox::fixed(area, grid.rule().reach()));
    let is_leaving =
        |ship: &&Object| staying.is_none_or(|staying| !MovingBox::around(ship, now).may_meet(staying));
    survey.spaceships().filter(is_leaving).cloned().collect()
}

/// Whether the `ships` meet neither each other, nor anything that `cells` can reach in their period.
fn are_out_of_reach(ships: &[Object], cells: &Grid, period: u64, analyst: &mut Analyst) -> Outcome<bool> {
    let now = cells.generation();
    let reach = cells.rule().reach();
    let Some(bounds) = cells.bounds() else { return Ok(never_meet(ships, now)) };
    let spread = u32::try_from(period.saturating_mul(reach.into())).unwrap_or(u32::MAX);
    let reachable = MovingBox::fixed(bounds.grown(spread), reach);
    Ok(never_meet(ships, now)
        && !ships.iter().any(|ship| MovingBox::around(ship, now).may_meet(reachable))
        && analyst.advance(cells, period.into())?.has_same_cells(cells))
}
