//! The computer's moves. Its strength is the number of positions that it may look at, so a seeded game repeats.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::position::{DuelEnd, Move, Position, Square};

/// More than any difference in cells is worth.
const WIN: i32 = 100_000;
/// New cells are tried on so many of the best squares, at the cost of any two of so many of the cheapest cells.
const BEST_SQUARES: usize = 6;
const CHEAPEST_CELLS: usize = 4;
/// So many of a position's best moves are followed further.
const FOLLOWED_MOVES: usize = 10;
/// Looking at all the moves of one position takes about so many positions.
const POSITIONS_FOR_A_TURN: u32 = 200;
/// What a fair start is worth to the first player after three moves. It is above 0, since two of them are that player's.
const FAIR_VALUES: RangeInclusive<i32> = 40..=130;

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Strength {
    /// It takes the best of a few moves at random.
    Easy,
    /// It takes the move that is best after one generation.
    Medium,
    /// It thinks of the replies, several turns deep.
    Hard,
}

impl Strength {
    /// The positions that it looks at for one move, at most.
    pub fn budget(self) -> u32 {
        match self {
            Self::Easy => 5,
            Self::Medium => POSITIONS_FOR_A_TURN,
            Self::Hard => 300_000,
        }
    }

    /// Its move, which depends only on the position and the seed. `None` if the game is over.
    pub fn choose(self, position: Position, seed: u64) -> Option<Move> {
        if position.ending().is_some() {
            return None;
        }
        let mut search = MoveSearch { budget: self.budget() };
        if self.budget() < POSITIONS_FOR_A_TURN {
            let mut random = fastrand::Rng::with_seed(seed ^ u64::from(position.turn()) << 48);
            let moves = (0..self.budget()).filter_map(|_| position.random_move(&mut random));
            let tried = moves.filter_map(|chosen| search.tried(position, chosen));
            return tried.max_by_key(|tried| tried.value).map(|tried| tried.chosen);
        }
        let mut moves = search.best_moves(position)?;
        // Each depth starts from the order that the last one found, and counts only if it is finished.
        for depth in 1..8 {
            let Some(best) = search.best_of(&moves, depth, -2 * WIN, 2 * WIN) else { break };
            moves[..=best.index].rotate_right(1);
        }
        moves.first().map(|tried| tried.chosen)
    }
}

/// Whether the first move that looks best is the best, and gains little. From other starts a strong player who moves
/// first wins two games in three.
pub(super) fn is_fair(start: Position) -> bool {
    let mut search = MoveSearch { budget: u32::MAX };
    let Some(moves) = search.best_moves(start) else { return false };
    let best = search.best_of(&moves, 2, FAIR_VALUES.start() - 1, FAIR_VALUES.end() + 1);
    best.is_some_and(|best| best.index == 0 && FAIR_VALUES.contains(&best.value))
}

/// A move, the position after it has ticked, and what that is worth to whoever made it.
#[derive(Clone, Copy)]
struct Tried {
    chosen: Move,
    after: Position,
    value: i32,
}

/// The best of some moves.
struct Best {
    index: usize,
    value: i32,
}

struct MoveSearch {
    budget: u32,
}

/// What a position is worth to the side that has just moved. A lead counts for more when few cells are left.
fn value(after: Position) -> i32 {
    let side = after.mover().other();
    let own = after.population(side) as i32;
    let other = after.population(side.other()) as i32;
    // A sooner win is worth more.
    let win = WIN - i32::from(after.turn());
    match after.ending() {
        Some(DuelEnd::Won(winner)) if winner == side => win,
        Some(DuelEnd::Won(_)) => -win,
        _ => 1000 * (own - other) / (own + other + 10),
    }
}

/// So many of the squares with the highest values, the highest first.
fn best_squares(mut rated: Vec<(i32, Square)>, count: usize) -> Vec<Square> {
    rated.sort_by_key(|&(value, _)| Reverse(value));
    rated.into_iter().take(count).map(|(_, square)| square).collect()
}

impl MoveSearch {
    /// `None` when the budget is spent.
    fn tick(&mut self, moved: Position) -> Option<Position> {
        self.budget = self.budget.checked_sub(1)?;
        Some(moved.ticked())
    }

    fn tried(&mut self, position: Position, chosen: Move) -> Option<Tried> {
        let after = self.tick(position.with_move(chosen).ok()?)?;
        Some(Tried { chosen, after, value: value(after) })
    }

    /// The best moves by their next generation, the best first. There are thousands of ways to place a cell, so the
    /// squares and the cells to give up are rated apart, and only the best are combined.
    fn best_moves(&mut self, position: Position) -> Option<Vec<Tried>> {
        let side = position.mover();
        let mut moves = Vec::with_capacity(POSITIONS_FOR_A_TURN as usize);
        for square in position.squares_of(side).chain(position.squares_of(side.other())) {
            moves.push(self.tried(position, Move::Kill(square))?);
        }
        // The first kills are those of the mover's own cells.
        let own_kills = moves.iter().map(|kill| kill.value).zip(position.squares_of(side));
        let cheapest = best_squares(own_kills.collect(), CHEAPEST_CELLS);
        let mut placings = Vec::new();
        for square in position.empty_squares() {
            let after = self.tick(position.with_own(square))?;
            placings.push((value(after), square));
        }
        for square in best_squares(placings, BEST_SQUARES) {
            for (index, &first) in cheapest.iter().enumerate() {
                for &second in &cheapest[..index] {
                    moves.push(self.tried(position, Move::Place(square, [first, second]))?);
                }
            }
        }
        moves.sort_by_key(|tried| Reverse(tried.value));
        moves.truncate(FOLLOWED_MOVES);
        Some(moves)
    }

    /// The best of these moves, by alpha-beta between `least` and `most`, over `depth` more turns.
    fn best_of(&mut self, moves: &[Tried], depth: u8, mut least: i32, most: i32) -> Option<Best> {
        let mut best = Best { index: 0, value: -2 * WIN };
        for (index, tried) in moves.iter().enumerate() {
            let value = if depth == 0 || tried.after.ending().is_some() {
                tried.value
            } else {
                let replies = self.best_moves(tried.after)?;
                -self.best_of(&replies, depth - 1, -most, -least)?.value
            };
            if value > best.value {
                best = Best { index, value };
            }
            least = least.max(value);
            if least >= most {
                break;
            }
        }
        Some(best)
    }
}
