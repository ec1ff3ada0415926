//! What happens to one cell next under marks, a table or Larger than Life.

use super::explain::{Explanation, Fate, explain, fading, fate_of};
use crate::life::{CountSet, Grid, Point, RangedRule, Rect, WALL};
use crate::number_text;

/// Beyond this reach the neighbours are too many to list.
const LONGEST_LISTED_REACH: i64 = 25;

/// The cells on which the next state of `cell` depends, in their places on the grid.
fn surroundings(grid: &Grid, cell: Point) -> Grid {
    let mut near = grid.emptied();
    near.set_cells(
        Rect::at(cell, 1, 1)
            .grown(1)
            .points()
            .filter_map(|at| grid.edges().resolve(at))
            .map(|at| (at, grid.state(at))),
    );
    near
}

/// `None` if the rule has no marks, and is no table of more than two states.
pub(super) fn by_states(grid: &Grid, cell: Point) -> Option<Explanation> {
    let rule = Some(grid.rule()).filter(|rule| rule.states() > 2)?;
    let seen = |(dx, dy)| grid.edges().resolve(cell.offset(dx, dy));
    let cells = std::array::from_fn(|at| {
        seen((at as i64 % 3 - 1, at as i64 / 3 - 1)).map_or(0, |cell| grid.state(cell))
    });
    let (state, next_state) = (cells[4], rule.next_state(cells, grid.generation())?);
    let [now, then] = [state, next_state].map(|state| rule.state_name(state));
    let neighbours: Vec<Point> = rule.neighbourhood().offsets().filter_map(seen).collect();
    let having = |state: u8| neighbours.iter().filter(|&&cell| grid.state(cell) == state).count();
    if rule.is_annotated() {
        let plain = explain(&surroundings(grid, cell).with_rule(rule.with_marks(None)?), cell)?;
        let (fate, reason) = match state {
            WALL => (Fate::StaysDead, "A wall never comes alive.".into()),
            _ if state % 2 == 1 && having(WALL) > 0 => (Fate::Dies, "A wall beside it kills it.".into()),
            _ if state > 1 || next_state > 1 => {
                (plain.fate, format!("{} Its next state is \"{then}\".", plain.reason))
            }
            _ => (plain.fate, plain.reason.clone()),
        };
        return Some(Explanation { fate, reason, next_state, ..plain });
    }
    let present = (1..=u8::MAX).filter(|&state| cells.contains(&state) && having(state) > 0);
    let around: Vec<String> =
        present.map(|state| format!("{} × {}", having(state), rule.state_name(state))).collect();
    let around = if around.is_empty() { "nothing".into() } else { around.join(", ") };
    let (fate, outcome) = if state == next_state {
        (Fate::Stays, "leaves it so".into())
    } else {
        (Fate::Changes, format!("makes it \"{then}\""))
    };
    let reason = format!("It is \"{now}\", beside {around}. {rule} {outcome}.");
    Some(Explanation { fate, reason, next_state, live_neighbours: having(1) as u32, neighbours })
}

pub(super) fn by_count(grid: &Grid, ranged: &RangedRule, cell: Point) -> Explanation {
    let rule = grid.rule();
    let reach = ranged.reach();
    let [inverted, inverted_next] =
        [0, 1].map(|step| u8::from(rule.is_inverted_at(grid.generation() ^ step)));
    let is_upside_down = ranged.is_upside_down(cell.x ^ cell.y);
    let area = Rect::at(cell, 1, 1).grown(reach as u32);
    let (mut count, mut live_neighbours, mut neighbours) = (0, 0, Vec::new());
    for (at, in_place) in area.points().zip(grid.states_in(area)) {
        let weight = ranged.weight(at.x - cell.x, at.y - cell.y, is_upside_down);
        if weight != 0 {
            let seen = grid.edges().resolve(at);
            let state = seen.filter(|&seen| seen != at).map_or(in_place, |seen| grid.state(seen)) ^ inverted;
            count += weight * i32::from(ranged.state_weight(state));
            live_neighbours += u32::from(state == 1 && at != cell);
            neighbours.extend(seen.filter(|_| at != cell && reach <= LONGEST_LISTED_REACH));
        }
    }
    let state = grid.state(cell) ^ inverted;
    let (set, event) = if state == 1 { (&ranged.survival, "Survival") } else { (&ranged.birth, "Birth") };
    let (fate, reason) = if state > 1 {
        fading(rule, state)
    } else {
        let bounds = set.0.first().zip(set.0.last()).map(|(first, last)| (*first.start(), *last.end()));
        let fate = fate_of(state == 1, set.contains(count), count, bounds);
        let counted = if i64::from(count) == i64::from(live_neighbours) {
            number_text::counted(live_neighbours.into(), "live neighbour")
        } else {
            format!(
                "a count of {count}{}",
                if state == 1 && ranged.counts_itself { ", itself included" } else { "" }
            )
        };
        (fate, format!("{}, with {counted}. {}", ["Dead", "Alive"][usize::from(state)], demand(set, event)))
    };
    let next_state = match fate {
        Fate::Survives | Fate::IsBorn => 1,
        Fate::StaysDead => 0,
        _ => ((u16::from(state) + 1) % rule.states()) as u8,
    };
    Explanation { fate, reason, next_state: next_state ^ inverted_next, neighbours, live_neighbours }
}

fn demand(set: &CountSet, event: &str) -> String {
    match &set.spelt(" to ")[..] {
        [] => format!("This rule has no {}.", event.to_lowercase()),
        ranges if ranges.len() > 8 => format!("{event} takes a count in one of {} ranges.", ranges.len()),
        ranges => format!("{event} takes {}.", ranges.join(" or ")),
    }
}
