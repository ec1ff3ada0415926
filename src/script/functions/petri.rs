//! The module `petri`. Each function takes a list of cells, options, or both, and returns named fields.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::function::{Function, Reply};
use crate::analysis::{AnalysisError, Analyst, CensusReport, IdentityReport, census_with, identify_with};
use crate::life::{Grid, Velocity};
use crate::script::cell_list::GivenCells;
use crate::script::error::{CallError, Called, fail, failure};
use crate::script::session::Session;
use crate::script::universe::whole_list_of;
use crate::script::value::{Arguments, Value};
use crate::search::SoupSymmetry;
use crate::solver::{Answer, Budget, Goal, Problem, Question, Room};

/// How far `identify` and `census` look, unless they are told.
const USUAL_GENERATIONS: u64 = 100_000;

pub const FUNCTIONS: &[Function] =
    &[("identify", identify), ("census", census), ("parent", parent), ("find", find)];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Options {
    generations: Option<u64>,
    margin: Option<u32>,
    #[serde(rename = "box")]
    area: Vec<i64>,
    period: Option<u64>,
    #[serde(rename = "move")]
    shift: (i64, i64),
    symmetry: Option<String>,
    fewest: bool,
    /// In seconds.
    time: Option<f64>,
}

fn options(arguments: Arguments) -> Called<Options> {
    let fields = arguments.0.iter().find_map(|argument| match argument {
        Value::Data(fields) => Some(fields),
        _ => None,
    });
    fields.map_or_else(|| Ok(Options::default()), |fields| Options::deserialize(fields).map_err(failure))
}

fn given_cells(session: &mut Session, arguments: Arguments) -> Called<Option<Grid>> {
    if matches!(arguments.get(0), Value::Nothing | Value::Data(_)) {
        return Ok(None);
    }
    session.changing().grid_of(GivenCells(arguments.integers(0)?)).map(Some)
}

fn cells_or_board(session: &mut Session, arguments: Arguments) -> Called<Grid> {
    Ok(given_cells(session, arguments)?.unwrap_or_else(|| session.changing().grid().clone()))
}

fn analyse<Found>(
    session: &mut Session,
    arguments: Arguments,
    analysis: fn(&Grid, u128, &mut Analyst) -> Result<Found, AnalysisError>,
) -> Called<Found> {
    let generations = options(arguments)?.generations.unwrap_or(USUAL_GENERATIONS);
    let grid = cells_or_board(session, arguments)?;
    let handle = &session.stopper.handle;
    let found = analysis(&grid, generations.into(), &mut Analyst::until_cancelled(handle));
    if handle.is_cancelled() { Err(CallError::Ended) } else { found.map_err(failure) }
}

fn fields(report: impl Serialize) -> Reply {
    serde_json::to_value(report).map(Value::Data).map_err(failure)
}

fn identify(session: &mut Session, arguments: Arguments) -> Reply {
    fields(IdentityReport::of(&analyse(session, arguments, identify_with)?))
}

fn census(session: &mut Session, arguments: Arguments) -> Reply {
    fields(CensusReport::of(&analyse(session, arguments, census_with)?))
}

fn parent(session: &mut Session, arguments: Arguments) -> Reply {
    let options = options(arguments)?;
    let goal = Goal::Parent { generations: options.generations.unwrap_or(1), margin: options.margin };
    let pattern = cells_or_board(session, arguments)?;
    solve(session, Question::new(pattern, goal), &options)
}

fn find(session: &mut Session, arguments: Arguments) -> Reply {
    let options = options(arguments)?;
    let pattern = given_cells(session, arguments)?.unwrap_or_else(|| session.changing().world());
    let room = match (session.universe().locate_area(&options.area)?, options.margin) {
        (Some(area), _) => Room::Box(area),
        _ if pattern.population() == 0 && pattern.edges().board().is_none() => {
            return fail("give a box of x, y, width and height, or cells to add to");
        }
        (None, Some(margin)) => Room::Margin(margin),
        (None, None) => Room::Anywhere,
    };
    let (dx, dy) = options.shift;
    let velocity = Velocity { dx, dy, period: options.period.unwrap_or(1) };
    solve(session, Question::new(pattern, Goal::Repeat { velocity, room, dead: None }), &options)
}

fn solve(session: &Session, question: Question, options: &Options) -> Reply {
    let symmetry: SoupSymmetry = options.symmetry.as_deref().unwrap_or("C1").parse().map_err(failure)?;
    let question = Question { symmetry: symmetry.into(), wants_fewest: options.fewest, ..question };
    let mut budget = Budget::default();
    if let Some(seconds) = options.time {
        budget.time = Duration::try_from_secs_f64(seconds).map_err(failure)?;
    }
    let handle = &session.stopper.handle;
    let answer = Problem::new(question).and_then(|problem| problem.solve(budget, |_| !handle.is_cancelled()));
    if handle.is_cancelled() {
        return Err(CallError::Ended);
    }
    Ok(Value::Data(match answer.map_err(failure)? {
        Answer::Found { cells, is_fewest } => json!({
            "answer": "found",
            "cells": whole_list_of(&cells)?.into_numbers(),
            "population": cells.population() as u64,
            "is_fewest": is_fewest,
        }),
        Answer::None(_) => json!({ "answer": "none" }),
        Answer::Unknown(_) => json!({ "answer": "unknown" }),
    }))
}
