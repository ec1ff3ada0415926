//! The duel: two colours on a small board under Immigration, one move and one generation in each turn.

mod effect;
mod opponent;
mod position;

use serde::{Deserialize, Serialize};

pub use self::effect::Effect;
pub use self::opponent::Strength;
pub use self::position::{DuelEnd, IllegalMove, Move, Position, SIDE, Side, Square, TURNS};
use crate::life::{Edges, Grid, Point, Topology};

/// A whole game, from which any of its positions can be had again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Duel {
    /// It decides the computer's choices among equals.
    seed: u64,
    /// The green cells of the start. They are kept, so that a stored game does not depend on how starts are drawn.
    start: Vec<Square>,
    moves: Vec<Move>,
}

impl Duel {
    /// A game in which no one has moved, from a start in which moving first is worth little.
    pub fn new(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        loop {
            let start = Position::start(random.u64(..));
            if opponent::is_fair(start) {
                return Self::from_start(start, seed);
            }
        }
    }

    /// The game that teaches the rules. It is always the same, and takes no search to make.
    pub fn lesson() -> Self {
        Self::from_start(Position::start(1), 1)
    }

    fn from_start(start: Position, seed: u64) -> Self {
        Self { seed, start: start.squares_of(Side::Green).collect(), moves: Vec::new() }
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The start, and the position after each move for as long as the moves are legal.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let mut moves = self.moves.iter();
        let next = move |position: &Position| Some(position.with_move(*moves.next()?).ok()?.ticked());
        std::iter::successors(Some(Position::mirrored(self.start.iter().copied())), next)
    }

    /// The position now.
    pub fn position(&self) -> Position {
        self.positions().last().unwrap_or(Position::mirrored([]))
    }

    /// Makes a move, and returns the board with it made and not yet ticked.
    ///
    /// # Errors
    /// If it is not legal.
    pub fn play(&mut self, chosen: Move) -> Result<Position, IllegalMove> {
        let moved = self.position().with_move(chosen)?;
        self.take_back_to(moved.turn());
        self.moves.push(chosen);
        Ok(moved)
    }

    /// Forgets the moves from this turn on.
    pub fn take_back_to(&mut self, turn: u8) {
        self.moves.truncate(turn.into());
    }

    /// The move that the computer would make now.
    pub fn choose(&self, strength: Strength) -> Option<Move> {
        strength.choose(self.position(), self.seed)
    }
}

impl Side {
    /// The state of its cells under Immigration.
    pub fn state(self) -> u8 {
        self as u8 + 1
    }
}

impl From<Square> for Point {
    fn from(square: Square) -> Self {
        <(i64, i64)>::from(square).into()
    }
}

impl Position {
    /// The same cells as a grid under Immigration, whose generation is the turn.
    pub fn grid(self) -> Grid {
        let edges = Edges::new(Topology::Box, SIDE.into(), SIDE.into()).unwrap_or_default();
        let mut grid =
            Grid::new("Immigration".parse().unwrap_or_default(), edges).with_generation(self.turn().into());
        for side in [Side::Green, Side::Orange] {
            grid.set_cells(self.squares_of(side).map(|square| (square.into(), side.state())));
        }
        grid
    }
}
