//! What a move changes, beside what the next generation would be without it.

use std::cmp::Ordering;

use super::position::{DuelEnd, Position, Side, Square};

/// The next generation without a move, and with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    mover: Side,
    /// If the board only ticked.
    pub anyway: Position,
    /// After the move and the tick.
    pub with_move: Position,
}

impl Effect {
    /// `moved` is `before` with the move made, and not yet ticked.
    pub fn new(before: Position, moved: Position) -> Self {
        Self { mover: before.mover(), anyway: before.ticked(), with_move: moved.ticked() }
    }

    /// Where a side has a cell only because of the move.
    pub fn gained(self, side: Side) -> impl Iterator<Item = Square> {
        self.with_move.squares_of(side).filter(move |&square| self.anyway.owner(square) != Some(side))
    }

    /// Where a side lacks a cell only because of the move.
    pub fn lost(self, side: Side) -> impl Iterator<Item = Square> {
        self.anyway.squares_of(side).filter(move |&square| self.with_move.owner(square) != Some(side))
    }

    /// How many more cells a side has because of the move.
    pub fn change(self, side: Side) -> i32 {
        self.with_move.population(side) as i32 - self.anyway.population(side) as i32
    }

    /// Such as `Orange loses 3 and green gains 1, so green is 4 better off.`
    pub fn sentence(self) -> String {
        let mover = self.mover;
        let other = mover.other();
        let name = |side: Side| format!("{side:?}").to_lowercase();
        match self.with_move.ending() {
            Some(DuelEnd::Won(winner)) => return format!("It ends the game, and {} wins.", name(winner)),
            Some(DuelEnd::Draw) => return "It ends the game in a draw.".into(),
            None => {}
        }
        let result = |side: Side| match self.change(side) {
            0 => "stays level".into(),
            more @ 1.. => format!("gains {more}"),
            fewer => format!("loses {}", -fewer),
        };
        let lead = self.change(mover) - self.change(other);
        let verdict = match lead.cmp(&0) {
            Ordering::Greater => format!("{} is {lead} better off", name(mover)),
            Ordering::Less => format!("{} is {} worse off", name(mover), -lead),
            Ordering::Equal => "neither is better off".into(),
        };
        format!("{other:?} {} and {} {}, so {verdict}.", result(other), name(mover), result(mover))
    }
}
