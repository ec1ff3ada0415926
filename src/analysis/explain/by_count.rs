//! Explains a cell under a rule that goes by a count over a range, such as Larger than Life.

use super::fate::{Explanation, Fate, Judgement};
use crate::life::{CountSet, Grid, Point, RangedRule, Rect};
use crate::number_text::counted;

/// Beyond this reach the neighbours are too many to list.
const LONGEST_LISTED_REACH: u32 = 25;

pub(super) fn explain(grid: &Grid, counting: &RangedRule, cell: Point) -> Explanation {
    let rule = grid.rule();
    let inversion = u8::from(rule.is_inverted_at(grid.generation()));
    let next_inversion = u8::from(rule.is_inverted_at(grid.generation() ^ 1));
    let is_upside_down = counting.is_upside_down(cell.x ^ cell.y);
    let area = Rect::at(cell, 1, 1).grown(rule.reach());
    let mut count = 0;
    let mut live_neighbours = 0;
    let mut neighbours = Vec::new();
    for (at, state_in_place) in area.points().zip(grid.states_in(area)) {
        let weight = counting.weight(at.x - cell.x, at.y - cell.y, is_upside_down);
        if weight == 0 {
            continue;
        }
        let seen = grid.edges().resolve(at);
        let state = match seen {
            Some(across_a_seam) if across_a_seam != at => grid.state(across_a_seam) ^ inversion,
            _ => state_in_place ^ inversion,
        };
        count += weight * i32::from(counting.state_weight(state));
        if at != cell {
            live_neighbours += u32::from(state == 1);
            if rule.reach() <= LONGEST_LISTED_REACH {
                neighbours.extend(seen);
            }
        }
    }
    let state = grid.state(cell) ^ inversion;
    let Judgement { fate, reason } = if rule.is_dying(state) {
        Judgement::of_dying_cell(state, rule)
    } else {
        judge(counting, state == 1, count, live_neighbours)
    };
    Explanation {
        fate,
        reason,
        next_state: fate.next_state(state, rule) ^ next_inversion,
        neighbours,
        live_neighbours,
    }
}

fn judge(counting: &RangedRule, is_alive: bool, count: i32, live_neighbours: u32) -> Judgement {
    let counts_that_live = if is_alive { &counting.survival } else { &counting.birth };
    let ranges = &counts_that_live.0;
    let range = ranges.first().zip(ranges.last()).map(|(first, last)| *first.start()..=*last.end());
    let seen = if i64::from(count) == i64::from(live_neighbours) {
        counted(live_neighbours.into(), "live neighbour")
    } else if is_alive && counting.counts_itself {
        format!("a count of {count}, itself included")
    } else {
        format!("a count of {count}")
    };
    let state = if is_alive { "Alive" } else { "Dead" };
    let event = if is_alive { "Survival" } else { "Birth" };
    Judgement {
        fate: Fate::of(is_alive, counts_that_live.contains(count), count, range),
        reason: format!("{state}, with {seen}. {}", demand(counts_that_live, event)),
    }
}

fn demand(set: &CountSet, event: &str) -> String {
    match &set.spelt(" to ")[..] {
        [] => format!("This rule has no {}.", event.to_lowercase()),
        ranges if ranges.len() > 8 => format!("{event} takes a count in one of {} ranges.", ranges.len()),
        ranges => format!("{event} takes {}.", ranges.join(" or ")),
    }
}
