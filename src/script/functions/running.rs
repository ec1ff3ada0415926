//! Time, steps, rules and boards.

use super::function::{DONE, Function, Reply};
use super::numerals::{digits_of, spelt};
use super::viewing::fit_pattern;
use crate::format::{Pattern, parse_world};
use crate::life::{Edges, Limit, Neighbourhood, Rule};
use crate::script::error::{Called, fail, failure};
use crate::script::session::Session;
use crate::script::universe::{ALGORITHMS, Pace};
use crate::script::value::Arguments;
use crate::script::view::ScriptView;

const MOST_BASE: i64 = 2_000_000_000;

pub const FUNCTIONS: &[Function] = &[
    ("new", new),
    ("run", run),
    ("step", step),
    ("reset", reset),
    ("setstep", setstep),
    ("getstep", |session, _| Ok(session.universe().pace.exponent.into())),
    ("setbase", setbase),
    ("getbase", |session, _| Ok(session.universe().pace.base.into())),
    ("setgen", setgen),
    ("getgen", |session, arguments| spelt(false, session.universe().generation(), arguments)),
    ("getpop", |session, arguments| spelt(false, session.universe().population(), arguments)),
    ("setrule", setrule),
    ("getrule", |session, _| Ok(session.universe().world().rule_string().into())),
    ("numstates", |session, _| Ok(i64::from(session.universe().rule().states()).into())),
    ("getwidth", |session, _| Ok(i64::from(session.universe().edges().width().unwrap_or(0)).into())),
    ("getheight", |session, _| Ok(i64::from(session.universe().edges().height().unwrap_or(0)).into())),
    ("getgridtype", getgridtype),
    ("setalgo", setalgo),
    ("getalgo", getalgo),
    ("numalgos", |_, _| Ok(ALGORITHMS.len().into())),
];

fn new(session: &mut Session, arguments: Arguments) -> Reply {
    let title = arguments.text(0)?;
    let universe = session.changing();
    universe.begin(Pattern::from(universe.world().with_generation(0)));
    let origin = universe.edges().golly_origin();
    if !title.is_empty() {
        session.layers.layer().rename(title);
    }
    session.set_view(ScriptView::close_to(origin));
    DONE
}

fn run(session: &mut Session, arguments: Arguments) -> Reply {
    run_for(session, arguments.integer(0)?.max(0) as u128)?;
    DONE
}

pub fn run_for(session: &mut Session, generations: u128) -> Called<()> {
    session.changes += 1;
    session.layers.universe().run(&mut session.runner, generations)?;
    if session.options.fits_after_running {
        fit_pattern(session);
    }
    Ok(())
}

fn step(session: &mut Session, _: Arguments) -> Reply {
    let Pace { base, exponent, .. } = session.universe().pace;
    let exponent = u32::try_from(exponent.max(0)).unwrap_or(u32::MAX);
    run_for(session, (base as u128).checked_pow(exponent).ok_or(Limit::Generation)?)?;
    DONE
}

fn reset(session: &mut Session, _: Arguments) -> Reply {
    session.changing().reset();
    DONE
}

fn setstep(session: &mut Session, arguments: Arguments) -> Reply {
    session.universe().pace.exponent = arguments.integer(0)?;
    DONE
}

fn setbase(session: &mut Session, arguments: Arguments) -> Reply {
    session.universe().pace.base = arguments.integer(0)?.clamp(2, MOST_BASE);
    DONE
}

fn setgen(session: &mut Session, arguments: Arguments) -> Reply {
    let text = arguments.text(0)?;
    let count = digits_of(&text)?;
    let universe = session.changing();
    let generation = match text.trim_start().chars().next() {
        Some('+') => universe.generation().checked_add(count).ok_or(Limit::Generation)?,
        Some('-') => universe.generation().saturating_sub(count),
        _ => count,
    };
    universe.set_generation(generation);
    DONE
}

fn setrule(session: &mut Session, arguments: Arguments) -> Reply {
    let text = arguments.text(0)?;
    let (rule, edges) = if text.trim().is_empty() {
        (Rule::LIFE, Edges::PLANE)
    } else {
        parse_world(&text, &session.rule_folders()).map_err(|error| failure(format!("bad rule: {error}")))?
    };
    let [dx, dy] = session.universe().shift_to(edges);
    if (dx, dy) != (0, 0) {
        let view = session.view();
        session.set_view(ScriptView { centre: view.centre.offset(dx, dy), ..view });
    }
    session.changing().set_world(rule, edges);
    DONE
}

fn getgridtype(session: &mut Session, _: Arguments) -> Reply {
    let name = match session.universe().rule().neighbourhood() {
        Neighbourhood::Hexagonal => "Hexagonal",
        Neighbourhood::VonNeumann => "von Neumann",
        Neighbourhood::Moore => "Square",
    };
    Ok(name.into())
}

/// Petri chooses the engine. The name only sets the usual step, as it does in Golly.
fn setalgo(session: &mut Session, arguments: Arguments) -> Reply {
    let given = arguments.text(0)?;
    let name = if given == "RuleTable" || given == "RuleTree" { "RuleLoader" } else { &given };
    let Some(algorithm) = ALGORITHMS.into_iter().find(|known| known.eq_ignore_ascii_case(name)) else {
        return fail(format!("there is no algorithm \"{name}\": they are {}", ALGORITHMS.join(", ")));
    };
    let pace = &mut session.universe().pace;
    if pace.algorithm != algorithm {
        *pace = Pace::usual(algorithm);
    }
    DONE
}

fn getalgo(session: &mut Session, arguments: Arguments) -> Reply {
    if !arguments.has(0) {
        return Ok(session.universe().pace.algorithm.into());
    }
    let index = arguments.integer_in(0, "the index", 0, ALGORITHMS.len() as i64 - 1)?;
    Ok(ALGORITHMS[index as usize].into())
}
