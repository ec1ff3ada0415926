//! Where and when an answer went wrong.

use std::collections::BTreeSet;

use super::answer::Answer;
use super::goal::Goal;
use super::level::Level;
use crate::analysis::quick_objects;
use crate::life::{Grid, Point, Rect, tick};

/// No more cells than this are marked.
const MOST_CELLS: usize = 400;
/// Spaceships are not looked for on a board with more cells than this.
const MOST_SEARCHED_CELLS: u128 = 1000;

/// The cells that show why an answer lost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The generation at which they do.
    pub generation: u128,
    /// The cells.
    pub cells: Vec<Point>,
    /// What they are, to follow "Marked: ".
    pub words: &'static str,
}

impl Fault {
    fn new(generation: u128, cells: impl IntoIterator<Item = Point>, words: &'static str) -> Self {
        Self { generation, cells: cells.into_iter().take(MOST_CELLS).collect(), words }
    }
}

fn cells_of(grid: &Grid) -> impl Iterator<Item = Point> {
    grid.cells_in(Rect::EVERYTHING).map(|(cell, _)| cell)
}

fn differences(a: &Grid, b: &Grid) -> Grid {
    a.without(b).overlaid(&b.without(a))
}

fn generations(start: Grid, last: u128) -> impl Iterator<Item = Grid> {
    std::iter::successors(Some(start), move |grid| (grid.generation() < last).then(|| tick(grid)))
}

/// The fault of an answer that has lost at this generation, in the level's present case.
pub fn fault(level: &Level, answer: &Answer, lost_at: u128) -> Fault {
    let start = level.start(answer);
    let last_of = |grid: &Grid| generations(grid.clone(), lost_at).last().unwrap_or_default();
    let end = last_of(&start);
    match level.goal {
        Goal::Gate { target, ref outputs, .. } if !outputs[level.case] => {
            Fault::new(lost_at, target.points(), "where a signal arrived")
        }
        Goal::Reach { target } | Goal::Gate { target, .. } => lost_signal(level, &start, target, lost_at),
        Goal::Alive { target, only } => {
            if level.is_wireworld()
                && let Some(generation) = early_arrival(&start, target, lost_at)
            {
                return Fault::new(generation, target.points(), "the signal, which came too early");
            }
            let mut wrong: Vec<Point> = target.points().filter(|&cell| end.state(cell) != 1).collect();
            if only {
                wrong.extend(cells_of(&end.erased(target)));
            }
            Fault::new(lost_at, wrong, "the cells that came out wrong")
        }
        Goal::Empty { target } => {
            Fault::new(lost_at, cells_of(&end.cropped(target)), "the cells that are alive")
        }
        Goal::StillLife { .. } | Goal::Oscillator { .. } => {
            let changed = differences(&end, &start);
            Fault::new(lost_at, cells_of(&changed), "the cells that are not as you built them")
        }
        Goal::Protect { target, .. } => {
            let undisturbed = last_of(&level.fixed.cropped(target));
            let mut wrong = differences(&end, &undisturbed).cropped(target);
            if wrong.population() == 0 {
                // The target is unharmed, so the answer lost by making too many cells.
                wrong = end.without(&last_of(&level.fixed)).without(&start);
            }
            Fault::new(lost_at, cells_of(&wrong), "the cells that should not be so")
        }
        Goal::DieOut {} | Goal::Make { .. } | Goal::Last { .. } => {
            Fault::new(lost_at, cells_of(&end), "what was left")
        }
    }
}

/// The first generation before `due` at which the target is full of signal heads.
fn early_arrival(start: &Grid, target: Rect, due: u128) -> Option<u128> {
    let is_full = |grid: &Grid| target.points().all(|cell| grid.state(cell) == 1);
    let early = generations(start.clone(), due).find(|grid| grid.generation() < due && is_full(grid))?;
    Some(early.generation())
}

/// A spaceship, or in `WireWorld` a head, at some generation.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Sighting {
    generation: u128,
    cells: BTreeSet<Point>,
}

impl Sighting {
    fn squared_distance_to(&self, target: Rect) -> Option<i64> {
        let to_target = |&cell: &Point| {
            let nearest = target.nearest(cell);
            (cell.x - nearest.x).pow(2) + (cell.y - nearest.y).pow(2)
        };
        self.cells.iter().map(to_target).min()
    }

    fn fault(&self, words: &'static str) -> Fault {
        Fault::new(self.generation, self.cells.iter().copied(), words)
    }
}

/// The cells of each spaceship, or in `WireWorld` of each head.
fn signals(level: &Level, grid: &Grid) -> Vec<BTreeSet<Point>> {
    if level.is_wireworld() {
        let heads = cells_of(grid).filter(|&cell| grid.state(cell) == 1);
        return heads.map(|head| BTreeSet::from([head])).collect();
    }
    if grid.population() > MOST_SEARCHED_CELLS {
        return Vec::new();
    }
    let objects = quick_objects(grid);
    let ships = objects.iter().filter(|object| object.is_spaceship());
    let on_board = |cell| grid.edges().resolve(cell);
    ships.map(|ship| ship.places_at(grid.generation()).filter_map(on_board).collect()).collect()
}

fn sightings(level: &Level, start: &Grid, last: u128) -> BTreeSet<Sighting> {
    let mut sightings = BTreeSet::new();
    for grid in generations(start.clone(), last) {
        for cells in signals(level, &grid) {
            sightings.insert(Sighting { generation: grid.generation(), cells });
        }
    }
    sightings
}

/// What became of the signal. A signal that the answer made or stopped is preferred to one that it left alone, since
/// the level may show that one only as an example.
fn lost_signal(level: &Level, start: &Grid, target: Rect, lost_at: u128) -> Fault {
    const CLOSEST: &str = "where it came closest to the target";
    let with_answer = sightings(level, start, lost_at);
    let without_answer = sightings(level, &level.fixed, lost_at);
    let distance = |sighting: &&Sighting| sighting.squared_distance_to(target);
    if let Some(made) = with_answer.difference(&without_answer).min_by_key(distance) {
        return made.fault(CLOSEST);
    }
    if let Some(stopped) = without_answer.difference(&with_answer).next() {
        return stopped.fault("where it was stopped");
    }
    if let Some(untouched) = with_answer.iter().min_by_key(distance) {
        return untouched.fault(CLOSEST);
    }
    Fault::new(1, cells_of(&tick(start).without(&level.fixed)), "what your cells became")
}
