//! Explains a cell under a rule that goes by the states of its nearest neighbours, such as one with marks or a table.

use super::by_live_neighbours;
use super::fate::{Explanation, Fate};
use crate::life::{Grid, Point, Rect};

pub(super) fn explain(grid: &Grid, cell: Point) -> Option<Explanation> {
    let rule = grid.rule();
    let seen = |(dx, dy)| grid.edges().resolve(cell.offset(dx, dy));
    let state_at =
        |index: usize| seen((index as i64 % 3 - 1, index as i64 / 3 - 1)).map_or(0, |cell| grid.state(cell));
    let next_state = rule.for_one_cell(grid.generation())?.next(std::array::from_fn(state_at));
    if rule.has_annotations() {
        return Some(with_annotations(grid, cell, next_state));
    }
    let neighbours: Vec<Point> = rule.neighbourhood().offsets().filter_map(seen).collect();
    let mut around: Vec<u8> =
        neighbours.iter().map(|&cell| grid.state(cell)).filter(|&state| state != 0).collect();
    around.sort_unstable();
    let live_neighbours = around.iter().filter(|&&state| rule.is_alive(state)).count() as u32;
    let in_words = |alike: &[u8]| format!("{} × {}", alike.len(), rule.state_name(alike[0]));
    let around: Vec<String> = around.chunk_by(u8::eq).map(in_words).collect();
    let around = if around.is_empty() { "nothing".into() } else { around.join(", ") };
    let state = grid.state(cell);
    let fate = if state == next_state { Fate::Stays } else { Fate::Changes };
    let outcome = match fate {
        Fate::Stays => "leaves it so".into(),
        _ => format!("makes it \"{}\"", rule.state_name(next_state)),
    };
    let reason = format!("It is \"{}\", beside {around}. {rule} {outcome}.", rule.state_name(state));
    Some(Explanation { fate, reason, next_state, neighbours, live_neighbours })
}

/// As under the rule without marks, but for walls.
fn with_annotations(grid: &Grid, cell: Point, next_state: u8) -> Explanation {
    let rule = grid.rule();
    let state = grid.state(cell);
    let plain = by_live_neighbours::explain(&surroundings(grid, cell).with_rule(rule.without_marks()), cell);
    let mut explanation = Explanation { next_state, ..plain };
    if rule.is_wall(state) {
        explanation.fate = Fate::StaysDead;
        explanation.reason = "A wall never comes alive.".into();
    } else if rule.is_alive(state)
        && explanation.neighbours.iter().any(|&cell| rule.is_wall(grid.state(cell)))
    {
        explanation.fate = Fate::Dies;
        explanation.reason = "A wall beside it kills it.".into();
    } else if state > 1 || next_state > 1 {
        explanation.reason =
            format!("{} Its next state is \"{}\".", explanation.reason, rule.state_name(next_state));
    }
    explanation
}

/// The cells on which the next state of `cell` depends, in their places on the grid.
fn surroundings(grid: &Grid, cell: Point) -> Grid {
    let places = Rect::at(cell, 1, 1).grown(1).points().filter_map(|at| grid.edges().resolve(at));
    let mut near = grid.emptied();
    near.set_cells(places.map(|at| (at, grid.state(at))));
    near
}
