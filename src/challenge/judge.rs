//! Runs an answer, and says whether it wins.

use super::{Answer, Goal, Level, debris};
use crate::analysis::{Analyst, Census, census, explain, identify};
use crate::library;
use crate::life::{Grid, Rect, Runner, tick};
use crate::number_text;

/// A board with more cells than this has lost, so that judging never takes long.
const MOST_CELLS: u128 = 50_000;
const TOO_MANY_CELLS: &str = "The board has grown out of hand.";
const MOST_STARS_WITH_DEBRIS: u8 = 2;

/// Why an answer is not allowed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// A cell lies where none may be placed.
    #[error("cells can go only on the tinted squares")]
    OutsideArea,
    /// There are too many cells or stamps.
    #[error("the budget is {0}: remove one first")]
    OverBudget(String),
    /// Some cells are not part of a stamp.
    #[error("this level is built only of whole stamps: {0}")]
    NotStamps(String),
    /// One of the level's own cells is gone.
    #[error("the level's own cells cannot be changed")]
    FixedCell,
    /// The rule or the board is not the level's.
    #[error("a level's rule and board cannot be changed")]
    OtherWorld,
    /// The board is past its first generation.
    #[error("cells can be changed only at generation 0: press Retry")]
    AlreadyRunning,
}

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

/// A generation, and either a win or the reason for losing.
type Finding = (u128, Result<(), String>);

/// The verdict on an answer. It depends on nothing but the two arguments.
///
/// # Errors
/// If the answer breaks one of the level's limits.
pub fn judge(level: &Level, answer: &Answer) -> Result<Verdict, Refusal> {
    let (cost, (generation, mut finding)) = (level.cost(answer)?, judge_case(level, answer));
    let mut cases = vec![finding.is_ok(); level.cases()];
    for case in (0..level.cases()).filter(|&case| case != level.case) {
        let other = judge_case(&level.with_case(case), answer).1;
        cases[case] = other.is_ok();
        finding = finding.and(other);
    }
    let score = if matches!(level.goal, Goal::Last { .. }) { generation as u32 } else { cost };
    let leaves_debris = finding.is_ok() && level.must_be_clean && debris::leaves_debris(level, answer);
    let earned = level.stars(score);
    let stars = if leaves_debris { earned.min(MOST_STARS_WITH_DEBRIS) } else { earned };
    let outcome = finding.map_or_else(Outcome::Lost, |()| Outcome::Won { score, stars });
    Ok(Verdict { generation: generation.max(1), outcome, cases, leaves_debris })
}

fn judge_case(level: &Level, answer: &Answer) -> Finding {
    let (start, limit) = (level.start(answer), u128::from(level.generations));
    match &level.goal {
        Goal::Gate { target, outputs, .. } => {
            let ((generation, arrival), is_wanted) = (reach(&start, limit, *target), outputs[level.case]);
            let what = if is_wanted { "nothing reached the target" } else { "a signal reached the target" };
            (
                generation,
                require(arrival.is_ok() == is_wanted, || {
                    format!("With {}, {what}.", level.case_in_words(level.case))
                }),
            )
        }
        &Goal::Alive { target, only } => at_the_end(&start, limit, |before, grid| {
            check_target(before, grid, target, true)?;
            let others = grid.erased(target).population();
            require(!only || others == 0, || {
                format!("{} alive outside the ring.", cells(others, ["is", "are"]))
            })
        }),
        &Goal::Empty { target } => {
            at_the_end(&start, limit, |before, grid| check_target(before, grid, target, false))
        }
        Goal::DieOut {} => die_out(&start, limit),
        &Goal::StillLife { cells } => (1, still_life(&start, cells)),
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
) -> Finding {
    let mut grid = tick(start);
    loop {
        match decide(&grid) {
            Some(finding) => return (grid.generation(), finding),
            None if grid.population() > MOST_CELLS || grid.generation() >= limit => {
                return (grid.generation(), Err(TOO_MANY_CELLS.into()));
            }
            None => grid = tick(&grid),
        }
    }
}

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise()) }
}

fn cells(number: u128, verb: [&str; 2]) -> String {
    format!("{} {}", number_text::counted(number, "cell"), verb[usize::from(number != 1)])
}

/// Decides from the last generation and the one before it.
fn at_the_end(start: &Grid, limit: u128, decide: impl Fn(&Grid, &Grid) -> Result<(), String>) -> Finding {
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
    if grid.rule().states() > 2 {
        return Err(format!("There is {} head in the ring.", if must_live { "no" } else { "a" }));
    }
    let neighbours = explain(before, wrong).map_or(0, |explanation| explanation.live_neighbours);
    let (which, state) =
        (if target.area() == 1 { "The" } else { "A" }, if must_live { "dead" } else { "alive" });
    Err(format!(
        "{which} ringed cell is {state}: it had {}.",
        number_text::counted(neighbours.into(), "live neighbour")
    ))
}

/// Says when a board has stopped changing or only blinks, so that a loss need not be waited for.
fn stuck_detector(start: &Grid) -> impl FnMut(&Grid) -> bool {
    let mut recent = [start.clone(), start.clone()];
    move |grid| {
        let is_stuck = grid.generation() >= 2 && grid.has_same_cells(&recent[0]);
        recent = [recent[1].clone(), grid.clone()];
        is_stuck
    }
}

fn die_out(start: &Grid, limit: u128) -> Finding {
    let mut is_stuck = stuck_detector(start);
    tick_until(start, limit, |grid| {
        let is_over = is_stuck(grid) || grid.population() == 0 || grid.generation() == limit;
        is_over.then(|| {
            require(grid.population() == 0, || {
                format!("{} still alive.", cells(grid.population(), ["is", "are"]))
            })
        })
    })
}

fn still_life(start: &Grid, wanted: Option<u32>) -> Result<(), String> {
    require(start.population() > 0, || "There are no cells.".into())?;
    let (born, died) = tick(start).births_and_deaths(start);
    require(born + died == 0, || {
        format!(
            "It changed, with {} and {}.",
            number_text::counted(born, "birth"),
            number_text::counted(died, "death")
        )
    })?;
    let wanted = wanted.map_or(start.population(), u128::from);
    require(start.population() == wanted, || {
        format!("It is still, but has {} and not {wanted}.", number_text::counted(start.population(), "cell"))
    })
}

fn oscillator(start: &Grid, period: u128) -> Finding {
    tick_until(start, period, |grid| match (grid.has_same_cells(start), grid.generation()) {
        (true, generation) if generation == period => Some(Ok(())),
        (true, 1) => Some(Err("Nothing changes, so it does not oscillate.".into())),
        (true, generation) => Some(Err(format!("Its period is {generation}, not {period}."))),
        (false, generation) => (generation == period)
            .then(|| Err(format!("After {period} generations it is not as you built it."))),
    })
}

fn reach(start: &Grid, limit: u128, target: Rect) -> Finding {
    let mut is_stuck = stuck_detector(start);
    let is_wireworld = start.rule().states() > 2;
    let has_arrived = |grid: &Grid| {
        if is_wireworld {
            return grid.cells_in(target).any(|(_, state)| state == 1);
        }
        let is_there = |cell| grid.edges().resolve(cell).is_some_and(|cell| target.contains(cell));
        let objects = Analyst::survey(grid).unwrap_or_default().objects;
        objects
            .iter()
            .any(|object| object.velocity().is_moving() && object.cells_at(grid.generation()).any(is_there))
    };
    tick_until(start, limit, |grid| {
        if grid.cropped(target).population() > 0 && has_arrived(grid) {
            Some(Ok(()))
        } else if is_stuck(grid) {
            Some(
                Err(if is_wireworld { "The signal has died." } else { "Nothing is flying any more." }.into()),
            )
        } else {
            (grid.generation() == limit).then(|| Err("Nothing reached the target in time.".into()))
        }
    })
}

fn protect(level: &Level, start: &Grid, target: Rect, most_cells: Option<u32>) -> Finding {
    let (mut alone, limit) = (level.fixed.cropped(target), u128::from(level.generations));
    tick_until(start, limit, |grid| {
        if let Some(most) = most_cells.filter(|&most| grid.population() > most.into()) {
            return Some(Err(format!("It made a mess: there are more than {most} cells.")));
        }
        alone = tick(&alone);
        let is_unharmed = grid.cropped(target).has_same_cells(&alone.cropped(target));
        (!is_unharmed || grid.generation() == limit)
            .then(|| require(is_unharmed, || "Something got into the target.".into()))
    })
}

/// The board at generation `limit`, or else the last generation at which it was seen to be small enough.
pub(super) fn run_on(start: &Grid, limit: u128) -> Result<Grid, u128> {
    let (mut grid, mut runner) = (start.clone(), Runner::new());
    while grid.generation() < limit {
        match runner.advance(&grid, (limit - grid.generation()).min(256)) {
            Ok(later) if later.population() <= MOST_CELLS => grid = later,
            _ => return Err(grid.generation()),
        }
    }
    Ok(grid)
}

fn settle(start: &Grid, limit: u128, decide: impl FnOnce(&Census) -> Result<(), String>) -> Finding {
    // A census would follow an explosion to millions of cells.
    if let Err(generation) = run_on(start, limit) {
        return (generation, Err(TOO_MANY_CELLS.into()));
    }
    match census(start, limit) {
        Ok(census) => (census.generation, decide(&census)),
        Err(error) => (1, Err(format!("It cannot be judged: {error}."))),
    }
}

fn made(census: &Census, object: &str) -> Result<(), String> {
    require(census.settles_at.is_some(), || "It did not settle in time.".into())?;
    let wanted = library::find(object).and_then(|pattern| identify(&pattern.grid, 1000).ok()?.apgcode);
    let is_it = matches!(&census.objects[..], [only] if only.count == 1 && only.apgcode == wanted);
    require(is_it && census.unnamed_cells == 0, || {
        let tallies = census
            .objects
            .iter()
            .map(|tally| format!("{} × {}", tally.count, tally.name.as_deref().unwrap_or("something else")));
        match tallies.take(4).collect::<Vec<_>>().join(", ") {
            list if list.is_empty() => "Nothing was left.".into(),
            list => format!("It left {list}."),
        }
    })
}

fn lasted(census: &Census, at_least: u32) -> Result<(), String> {
    require(census.generation >= at_least.into(), || {
        format!(
            "It lasted {}, and must last {at_least}.",
            number_text::counted(census.generation, "generation")
        )
    })
}
