//! Explains a cell under a rule that goes by which of its nearest neighbours are alive.

use super::fate::{Explanation, Fate, Judgement};
use crate::life::{Block, CENTRE, Grid, Point, Rect, Rule};
use crate::number_text::counted;

pub(super) fn explain(grid: &Grid, cell: Point) -> Explanation {
    let rule = grid.rule();
    let is_inverted = rule.is_inverted_at(grid.generation());
    let is_inverted_next = rule.is_inverted_at(grid.generation() ^ 1);
    let seen = |(dx, dy)| grid.edges().resolve(cell.offset(dx, dy));
    let is_alive = |at: Point| seen((at.x, at.y)).is_some_and(|cell| grid.is_alive(cell)) != is_inverted;
    let block = Rect::at((-1, -1), 3, 3).points().fold(0, |block, at| block << 1 | Block::from(is_alive(at)));
    let live_neighbours = rule.neighbourhood().count(block);
    let state = grid.state(cell) ^ u8::from(is_inverted);
    let Judgement { fate, mut reason } = if rule.is_dying(state) {
        Judgement::of_dying_cell(state, rule)
    } else {
        judge(rule, block, live_neighbours)
    };
    if is_inverted {
        reason += " This generation is shown inverted: the live cells are the ones that look empty.";
    } else if is_inverted_next {
        reason += " The next generation is shown inverted, so its live cells will look empty.";
    }
    let next_state = fate.next_state(state, rule) ^ u8::from(is_inverted_next);
    let neighbours = rule.neighbourhood().offsets().filter_map(seen).collect();
    Explanation { fate, reason, next_state, neighbours, live_neighbours }
}

fn judge(rule: &Rule, block: Block, live_neighbours: u32) -> Judgement {
    let is_alive = block & CENTRE != 0;
    let is_alive_next = rule.alive_next(block);
    // What becomes of this cell with each arrangement of so many live neighbours.
    let outcomes = |count: u32| {
        let matches_count = move |other: &Block| {
            other & CENTRE == block & CENTRE && rule.neighbourhood().count(*other) == count
        };
        (0..512).filter(matches_count).map(|other| rule.alive_next(other))
    };
    let counts_that_live: Vec<u32> = (0..=8).filter(|&count| outcomes(count).any(|lives| lives)).collect();
    let range = counts_that_live.first().zip(counts_that_live.last()).map(|(&first, &last)| first..=last);
    let event = if is_alive { "Survival" } else { "Birth" };
    let demand = if outcomes(live_neighbours).any(|lives| lives != is_alive_next) {
        let verb = if is_alive_next { "brings" } else { "does not bring" };
        format!("Their arrangement decides, and this one {verb} {}.", event.to_lowercase())
    } else {
        demand(event, &counts_that_live)
    };
    let state = if is_alive { "Alive" } else { "Dead" };
    Judgement {
        fate: Fate::of(is_alive, is_alive_next, live_neighbours, range),
        reason: format!("{state}, with {}. {demand}", counted(live_neighbours.into(), "live neighbour")),
    }
}

fn demand(event: &str, counts: &[u32]) -> String {
    match counts {
        [] => format!("This rule has no {}.", event.to_lowercase()),
        [only] => format!("{event} takes exactly {only}."),
        [others @ .., last] => {
            let others: Vec<String> = others.iter().map(u32::to_string).collect();
            format!("{event} takes {} or {last}.", others.join(", "))
        }
    }
}
