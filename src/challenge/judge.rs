//! Runs an answer, and says whether it wins.

use super::answer::{Answer, Refusal};
use super::debris;
use super::goal::Goal;
use super::level::Level;
use super::limited_run::{MOST_CELLS, run_on};
use crate::analysis::{Census, census, explain, identify, survey};
use crate::library;
use crate::life::{Grid, Rect, tick};
use crate::number_text;

const TOO_MANY_CELLS: &str = "The board has grown out of hand.";
const MOST_STARS_WITH_DEBRIS: u8 = 2;

/// How a legal answer ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The generation at which it is decided, from 1.
    pub generation: u128,
    /// Whether it wins.
    pub outcome: Outcome,
    /// Whether each of a gate's cases comes out right. Any other level has one.
    pub cases: Vec<bool>,
    /// Whether it wins a level that must be clean, but leaves debris. It then has at most two stars.
    pub leaves_debris: bool,
}

/// A win or a loss.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The goal is met.
    Won {
        /// The cells or stamps used, or the generations lasted.
        score: u32,
        /// From 1 to 3.
        stars: u8,
    },
    /// It is not, for this reason.
    Lost(String),
}

/// How one case of a level ends.
struct Decision {
    generation: u128,
    /// A win, or the reason for losing.
    result: Result<(), String>,
}

/// The verdict on an answer. It depends on nothing but the two arguments.
///
/// # Errors
/// If the answer breaks one of the level's limits.
pub fn judge(level: &Level, answer: &Answer) -> Result<Verdict, Refusal> {
    let cost = level.cost(answer)?;
    let Decision { generation, mut result } = judge_case(level, answer);
    let mut cases = vec![result.is_ok(); level.cases()];
    for case in (0..level.cases()).filter(|&case| case != level.case) {
        let other = judge_case(&level.with_case(case), answer).result;
        cases[case] = other.is_ok();
        result = result.and(other);
    }
    let score = if matches!(level.goal, Goal::Last { .. }) { generation as u32 } else { cost };
    let leaves_debris = result.is_ok() && level.must_be_clean && debris::leaves_debris(level, answer);
    let earned = level.stars(score);
    let stars = if leaves_debris { earned.min(MOST_STARS_WITH_DEBRIS) } else { earned };
    let outcome = match result {
        Ok(()) => Outcome::Won { score, stars },
        Err(reason) => Outcome::Lost(reason),
    };
    Ok(Verdict { generation: generation.max(1), outcome, cases, leaves_debris })
}

fn judge_case(level: &Level, answer: &Answer) -> Decision {
    let start = level.start(answer);
    let limit = u128::from(level.generations);
    match &level.goal {
        Goal::Gate { target, outputs, .. } => {
            let arrival = reach(&start, limit, *target);
            let is_wanted = outputs[level.case];
            let what = if is_wanted { "nothing reached the target" } else { "a signal reached the target" };
            let result = require(arrival.result.is_ok() == is_wanted, || {
                format!("With {}, {what}.", level.case_in_words(level.case))
            });
            Decision { generation: arrival.generation, result }
        }
        &Goal::Alive { target, only } => at_the_end(&start, limit, |before, grid| {
            check_target(before, grid, target, true)?;
            let others = grid.erased(target).population();
            require(!only || others == 0, || format!("{} alive outside the ring.", cells_are(others)))
        }),
        &Goal::Empty { target } => {
            at_the_end(&start, limit, |before, grid| check_target(before, grid, target, false))
        }
        Goal::DieOut {} => die_out(&start, limit),
        &Goal::StillLife { cells } => Decision { generation: 1, result: still_life(&start, cells) },
        &Goal::Oscillator { period } => oscillator(&start, period.into()),
        &Goal::Reach { target } => reach(&start, limit, target),
        &Goal::Protect { target, most_cells } => protect(level, &start, target, most_cells),
        Goal::Make { object } => settle(&start, limit, |census| made(census, object)),
        &Goal::Last { at_least } => settle(&start, limit, |census| lasted(census, at_least)),
    }
}

/// Ticks until `decide` has an answer, which it must have by generation `limit`.
fn tick_until(
    start: &Grid,
    limit: u128,
    mut decide: impl FnMut(&Grid) -> Option<Result<(), String>>,
) -> Decision {
    let mut grid = tick(start);
    loop {
        let generation = grid.generation();
        if let Some(result) = decide(&grid) {
            return Decision { generation, result };
        }
        if grid.population() > MOST_CELLS || generation >= limit {
            return Decision { generation, result: Err(TOO_MANY_CELLS.into()) };
        }
        grid = tick(&grid);
    }
}

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise()) }
}

/// Such as `1 cell is` or `2 cells are`.
fn cells_are(number: u128) -> String {
    let verb = if number == 1 { "is" } else { "are" };
    format!("{} {verb}", number_text::counted(number, "cell"))
}

/// Decides from the last generation and the one before it.
fn at_the_end(start: &Grid, limit: u128, decide: impl Fn(&Grid, &Grid) -> Result<(), String>) -> Decision {
    let mut before = start.clone();
    tick_until(start, limit, |grid| {
        let before = std::mem::replace(&mut before, grid.clone());
        (grid.generation() == limit).then(|| decide(&before, grid))
    })
}

fn check_target(before: &Grid, grid: &Grid, target: Rect, must_live: bool) -> Result<(), String> {
    let Some(wrong) = target.points().find(|&cell| (grid.state(cell) == 1) != must_live) else {
        return Ok(());
    };
    if grid.rule().has_many_states() {
        return Err(format!("There is {} head in the ring.", if must_live { "no" } else { "a" }));
    }
    let neighbours = explain(before, wrong).map_or(0, |explanation| explanation.live_neighbours);
    let which = if target.area() == 1 { "The" } else { "A" };
    let state = if must_live { "dead" } else { "alive" };
    let neighbours = number_text::counted(neighbours.into(), "live neighbour");
    Err(format!("{which} ringed cell is {state}: it had {neighbours}."))
}

/// Says when a board has stopped changing or only blinks, so that a loss need not be waited for.
fn stuck_detector(start: &Grid) -> impl FnMut(&Grid) -> bool {
    let mut two_ago = start.clone();
    let mut one_ago = start.clone();
    move |grid| {
        let is_stuck = grid.generation() >= 2 && grid.has_same_cells(&two_ago);
        two_ago = std::mem::replace(&mut one_ago, grid.clone());
        is_stuck
    }
}

fn die_out(start: &Grid, limit: u128) -> Decision {
    let mut is_stuck = stuck_detector(start);
    tick_until(start, limit, |grid| {
        if grid.population() == 0 {
            return Some(Ok(()));
        }
        if is_stuck(grid) || grid.generation() == limit {
            return Some(Err(format!("{} still alive.", cells_are(grid.population()))));
        }
        None
    })
}

fn still_life(start: &Grid, wanted: Option<u32>) -> Result<(), String> {
    require(start.population() > 0, || "There are no cells.".into())?;
    let (born, died) = tick(start).births_and_deaths(start);
    if born + died > 0 {
        let births = number_text::counted(born, "birth");
        let deaths = number_text::counted(died, "death");
        return Err(format!("It changed, with {births} and {deaths}."));
    }
    let wanted = wanted.map_or(start.population(), u128::from);
    require(start.population() == wanted, || {
        format!("It is still, but has {} and not {wanted}.", number_text::counted(start.population(), "cell"))
    })
}

fn oscillator(start: &Grid, period: u128) -> Decision {
    tick_until(start, period, |grid| {
        let is_back = grid.has_same_cells(start);
        let generation = grid.generation();
        if generation == period {
            Some(require(is_back, || format!("After {period} generations it is not as you built it.")))
        } else if !is_back {
            None
        } else if generation == 1 {
            Some(Err("Nothing changes, so it does not oscillate.".into()))
        } else {
            Some(Err(format!("Its period is {generation}, not {period}.")))
        }
    })
}

fn reach(start: &Grid, limit: u128, target: Rect) -> Decision {
    let mut is_stuck = stuck_detector(start);
    let is_wireworld = start.rule().has_many_states();
    let has_arrived = |grid: &Grid| {
        if is_wireworld {
            return grid.cells_in(target).any(|(_, state)| state == 1);
        }
        let is_there = |cell| grid.edges().resolve(cell).is_some_and(|cell| target.contains(cell));
        let objects = survey(grid).unwrap_or_default().objects;
        objects
            .iter()
            .any(|object| object.is_spaceship() && object.places_at(grid.generation()).any(is_there))
    };
    tick_until(start, limit, |grid| {
        if grid.cropped(target).population() > 0 && has_arrived(grid) {
            Some(Ok(()))
        } else if is_stuck(grid) {
            let reason = if is_wireworld { "The signal has died." } else { "Nothing is flying any more." };
            Some(Err(reason.into()))
        } else if grid.generation() == limit {
            Some(Err("Nothing reached the target in time.".into()))
        } else {
            None
        }
    })
}

fn protect(level: &Level, start: &Grid, target: Rect, most_cells: Option<u32>) -> Decision {
    let mut undisturbed = level.fixed.cropped(target);
    let limit = u128::from(level.generations);
    tick_until(start, limit, |grid| {
        if let Some(most) = most_cells
            && grid.population() > most.into()
        {
            return Some(Err(format!("It made a mess: there are more than {most} cells.")));
        }
        undisturbed = tick(&undisturbed);
        if !grid.cropped(target).has_same_cells(&undisturbed.cropped(target)) {
            return Some(Err("Something got into the target.".into()));
        }
        if grid.generation() == limit {
            return Some(Ok(()));
        }
        None
    })
}

fn settle(start: &Grid, limit: u128, decide: impl FnOnce(&Census) -> Result<(), String>) -> Decision {
    // A census would follow an explosion to millions of cells.
    if let Err(generation) = run_on(start, limit) {
        return Decision { generation, result: Err(TOO_MANY_CELLS.into()) };
    }
    match census(start, limit) {
        Ok(census) => Decision { generation: census.generation, result: decide(&census) },
        Err(error) => Decision { generation: 1, result: Err(format!("It cannot be judged: {error}.")) },
    }
}

fn made(census: &Census, object: &str) -> Result<(), String> {
    require(census.settles_at.is_some(), || "It did not settle in time.".into())?;
    let wanted = library::find(object).and_then(|pattern| identify(&pattern.grid, 1000).ok()?.apgcode);
    let is_it = matches!(&census.objects[..], [only] if only.count == 1 && only.apgcode == wanted);
    if is_it && census.unnamed_cells == 0 {
        return Ok(());
    }
    if census.objects.is_empty() {
        return Err("Nothing was left.".into());
    }
    let tallies: Vec<String> = census
        .objects
        .iter()
        .take(4)
        .map(|tally| format!("{} × {}", tally.count, tally.name.as_deref().unwrap_or("something else")))
        .collect();
    Err(format!("It left {}.", tallies.join(", ")))
}

fn lasted(census: &Census, at_least: u32) -> Result<(), String> {
    require(census.generation >= at_least.into(), || {
        let lifespan = number_text::counted(census.generation, "generation");
        format!("It lasted {lifespan}, and must last {at_least}.")
    })
}
