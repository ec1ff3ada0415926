//! Proves that objects, each of which is periodic alone, never affect each other.

use crate::analysis::analyst::Analyst;
use crate::analysis::error::Outcome;
use crate::analysis::objects::{Object, Survey, generations_to_pass, never_meet};
use crate::analysis::recurrence::longer_side;
use crate::life::{Edges, Grid, Rect, lcm};

/// Objects whose paths come close are run for at least so many generations for each cell of the grid's width.
const FEWEST_GENERATIONS_A_CELL: u128 = 128;
/// A run is compared with the objects' own courses after strides that grow by this factor.
const STRIDE_FACTOR: u128 = 8;
/// Objects by a board's edge are compared in each generation of their common period, up to so many.
const MOST_GENERATIONS_BY_AN_EDGE: u64 = 240;

/// Whether the objects, which are all there is in a `world` with an endless side, go on for ever as each would alone.
pub(super) fn stay_apart(
    survey: &Survey,
    world: &Grid,
    may_run_ahead: bool,
    analyst: &mut Analyst,
) -> Outcome<bool> {
    let edges = world.edges();
    if edges == Edges::PLANE && never_meet(&survey.objects, world.generation()) {
        return Ok(true);
    }
    if !may_run_ahead {
        return Ok(false);
    }
    // It is run until every spaceship must have passed everything else.
    let grid = survey.predicted(world);
    let side = longer_side(&grid) + u128::from(edges.width().or(edges.height()).unwrap_or(0));
    let generations = generations_to_pass(&survey.objects, side).max((side + 16) * FEWEST_GENERATIONS_A_CELL);
    holds_in_samples(&grid, generations, analyst, |later| survey.is_all_of(later))
}

/// Whether the objects, which are all of a `board` with edges that is back after `period`, go on as each would alone.
pub(super) fn stay_apart_in_cycle(
    survey: &Survey,
    board: &Grid,
    period: u64,
    analyst: &mut Analyst,
) -> Outcome<bool> {
    if survey.spaceships().next().is_some() {
        return holds_in_samples(board, period.into(), analyst, |later| survey.is_all_of(later));
    }
    // The survey has tried neighbours together, but it knows nothing of edges.
    let by_an_edge = Survey::of_objects(objects_by_an_edge(&survey.objects, board));
    let mut periods = by_an_edge.objects.iter().map(|object| object.velocity().period);
    let common_period = periods.try_fold(1, lcm).unwrap_or(u64::MAX).min(period);
    let mut later = by_an_edge.predicted(board);
    for _ in 0..common_period.min(MOST_GENERATIONS_BY_AN_EDGE) {
        later = analyst.advance(&later, 1)?;
        if !by_an_edge.is_all_of(&later) {
            return Ok(false);
        }
    }
    if common_period <= MOST_GENERATIONS_BY_AN_EDGE {
        return Ok(true);
    }
    holds_in_samples(&later, common_period.into(), analyst, |later| by_an_edge.is_all_of(later))
}

/// Whether a `grid` that is back after `period` goes on as these objects and its other cells each would alone.
pub(in crate::analysis) fn are_apart_from_the_rest(
    survey: &Survey,
    grid: &Grid,
    period: u64,
    analyst: &mut Analyst,
) -> Outcome<bool> {
    let mut rest = grid.without(&survey.predicted(grid));
    let mut whole = grid.clone();
    for stride in strides(period.into()) {
        rest = analyst.advance(&rest, stride)?;
        whole = analyst.advance(&whole, stride)?;
        if !rest.overlaid(&survey.predicted(&rest)).has_same_cells(&whole) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The objects that may touch an edge, or another object across a seam.
fn objects_by_an_edge(objects: &[Object], board: &Grid) -> Vec<Object> {
    let area = board.edges().area();
    let across_a_seam = objects.iter().map(Object::envelope).filter(|&envelope| !area.covers(envelope));
    let overhang = across_a_seam.map(Rect::longer_side).max().unwrap_or(0);
    let margin = overhang as u32 + 2 * board.rule().reach();
    objects.iter().filter(|object| !area.covers(object.envelope().grown(margin))).cloned().collect()
}

/// Runs a grid for so many generations, and returns whether it passed the test whenever it was looked at.
fn holds_in_samples(
    grid: &Grid,
    generations: u128,
    analyst: &mut Analyst,
    test: impl Fn(&Grid) -> bool,
) -> Outcome<bool> {
    let mut later = grid.clone();
    for stride in strides(generations) {
        later = analyst.advance(&later, stride)?;
        if !test(&later) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Ever longer strides that add up to at least so many generations. Powers of two are the fastest to run.
fn strides(generations: u128) -> impl Iterator<Item = u128> {
    let mut done = 0_u128;
    std::iter::successors(Some(1_u128), |stride| stride.checked_mul(STRIDE_FACTOR)).take_while(
        move |&stride| {
            let is_needed = done < generations;
            done = done.saturating_add(stride);
            is_needed
        },
    )
}
