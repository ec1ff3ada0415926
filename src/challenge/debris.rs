//! What a winning answer leaves behind.

use super::answer::Answer;
use super::level::Level;
use super::limited_run::run_on;
use crate::analysis::{Object, survey};
use crate::life::{Grid, Rect};

/// How long the board runs on after the time limit. A glider crosses the largest map in this time.
const EXTRA_GENERATIONS: u128 = 1024;
/// The state of a signal's head in `WireWorld`.
const HEAD: u8 = 1;

/// Whether the answer leaves debris in any of the level's cases.
pub(super) fn leaves_debris(level: &Level, answer: &Answer) -> bool {
    (0..level.cases()).any(|case| leaves_debris_in_case(&level.with_case(case), answer))
}

fn leaves_debris_in_case(level: &Level, answer: &Answer) -> bool {
    let last = u128::from(level.generations) + EXTRA_GENERATIONS;
    let start = level.start(answer);
    let Ok(end) = run_on(&start, last) else { return true };
    // What the level leaves with no answer is not debris. If that grows too large to run, nothing is excused.
    let unanswered = run_on(&level.fixed, last).unwrap_or_else(|_| end.emptied());
    if level.is_wireworld() {
        return has_signal(&end) && !has_signal(&unanswered);
    }
    let flying = objects(&end).filter(Object::is_spaceship);
    let standing = objects(&start).filter(|object| object.is_on(&end));
    let mut excused = unanswered;
    for object in flying.chain(standing) {
        excused.make_alive(object.places_at(last).filter_map(|cell| end.edges().resolve(cell)));
    }
    end.without(&excused).population() > 0
}

fn has_signal(grid: &Grid) -> bool {
    grid.cells_in(Rect::EVERYTHING).any(|(_, state)| state == HEAD)
}

fn objects(grid: &Grid) -> impl Iterator<Item = Object> {
    survey(grid).unwrap_or_default().objects.into_iter()
}
