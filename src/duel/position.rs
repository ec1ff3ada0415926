//! The duel's board and moves. Cells are bits, since the computer looks at very many positions.

use serde::{Deserialize, Serialize};

/// The cells along a side of the board.
pub const SIDE: u8 = 10;
/// The moves of both players together, after which the larger side wins.
pub const TURNS: u8 = 40;
/// Each row has a spare bit, which keeps its ends apart.
const ROW: u8 = SIDE + 1;
const BOARD: u128 = {
    let mut cells = 0;
    let mut y = 0;
    while y < SIDE {
        cells |= ((1 << SIDE) - 1) << (ROW * y);
        y += 1;
    }
    cells
};
/// A start has this many cells of each colour.
const STARTING_CELLS: u32 = 16;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    /// Moves first.
    Green,
    /// Moves second.
    Orange,
}

impl Side {
    /// The other one.
    #[must_use]
    pub fn other(self) -> Self {
        if self == Self::Green { Self::Orange } else { Self::Green }
    }
}

/// A square of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "(i64, i64)", into = "(i64, i64)")]
pub struct Square(u8);

impl TryFrom<(i64, i64)> for Square {
    type Error = IllegalMove;

    fn try_from((x, y): (i64, i64)) -> Result<Self, IllegalMove> {
        let range = 0..i64::from(SIDE);
        if !range.contains(&x) || !range.contains(&y) {
            return Err(IllegalMove::OffBoard);
        }
        Ok(Self(y as u8 * ROW + x as u8))
    }
}

impl From<Square> for (i64, i64) {
    fn from(square: Square) -> Self {
        ((square.0 % ROW).into(), (square.0 / ROW).into())
    }
}

impl Square {
    fn bit(self) -> u128 {
        1 << self.0
    }
}

fn squares(mut bits: u128) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let square = (bits != 0).then(|| Square(bits.trailing_zeros() as u8));
        bits &= bits.wrapping_sub(1);
        square
    })
}

/// What a player does in a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Move {
    /// Kills any cell.
    Kill(Square),
    /// Places a cell on an empty square, and gives up two of the player's own.
    Place(Square, [Square; 2]),
}

/// Why a move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// A square is not on the board.
    #[error("that is off the board")]
    OffBoard,
    /// There is no cell to kill.
    #[error("there is no cell there to kill")]
    NothingToKill,
    /// The square for a new cell has one.
    #[error("a new cell needs an empty square")]
    Occupied,
    /// The cells that are given up are not two of the player's own.
    #[error("a new cell costs two cells of your own")]
    NotOwnCells,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DuelEnd {
    /// This side has more cells.
    Won(Side),
    /// Both have as many.
    Draw,
}

/// The board between two turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    cells: [u128; 2],
    turn: u8,
}

/// How many neighbours each square has, as one bit for each square.
struct NeighbourCounts {
    is_odd: u128,
    is_two_or_three: u128,
}

/// A sum of three bits, for each square.
struct Sum {
    ones: u128,
    twos: u128,
}

fn add(a: u128, b: u128, c: u128) -> Sum {
    Sum { ones: a ^ b ^ c, twos: a & b | (a ^ b) & c }
}

fn count_neighbours(cells: u128) -> NeighbourCounts {
    let left = cells << 1;
    let right = cells >> 1;
    let row = add(left, cells, right);
    // A row's sums are wrong in the spare bits, which only ever reach other spare bits.
    let low = add(row.ones << ROW, row.ones >> ROW, left ^ right);
    let high = add(row.twos << ROW, row.twos >> ROW, left & right);
    NeighbourCounts { is_odd: low.ones, is_two_or_three: (high.ones ^ low.twos) & !high.twos }
}

impl Position {
    /// A start that a half rotation turns into the same for the other side, and that would last if left alone.
    pub fn start(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        loop {
            let mut green = 0_u128;
            while green.count_ones() < STARTING_CELLS {
                green |= Square(random.u8(..SIDE) * ROW + random.u8(..SIDE / 2)).bit();
            }
            let start = Self::mirrored(squares(green));
            let lasts = |position: Self| position.population(Side::Green) >= STARTING_CELLS * 3 / 4;
            if std::iter::successors(Some(start), |position| Some(position.ticked())).take(8).all(lasts) {
                return start;
            }
        }
    }

    /// The start that has green cells on these squares, and orange ones a half rotation from them.
    pub(super) fn mirrored(green_squares: impl IntoIterator<Item = Square>) -> Self {
        let opposite = |square: Square| Square((SIDE - 1) * (ROW + 1) - square.0);
        let mut green = 0;
        let mut orange = 0;
        for square in green_squares {
            green |= square.bit();
            orange |= opposite(square).bit();
        }
        Self { cells: [green & !orange, orange & !green], turn: 0 }
    }

    /// The turns that have been played.
    pub fn turn(self) -> u8 {
        self.turn
    }

    /// Whose turn it is.
    pub fn mover(self) -> Side {
        if self.turn.is_multiple_of(2) { Side::Green } else { Side::Orange }
    }

    /// The squares that have a side's cells.
    pub fn squares_of(self, side: Side) -> impl Iterator<Item = Square> {
        squares(self.cells[side as usize])
    }

    /// The squares that have none.
    pub fn empty_squares(self) -> impl Iterator<Item = Square> {
        squares(BOARD & !self.cells[0] & !self.cells[1])
    }

    /// The number of a side's cells.
    pub fn population(self, side: Side) -> u32 {
        self.cells[side as usize].count_ones()
    }

    /// Whose cell is on a square.
    pub fn owner(self, square: Square) -> Option<Side> {
        [Side::Green, Side::Orange].into_iter().find(|&side| self.cells[side as usize] & square.bit() != 0)
    }

    /// How the game ended, if it has.
    pub fn ending(self) -> Option<DuelEnd> {
        let is_over = self.cells.contains(&0) || self.turn >= TURNS;
        is_over.then(|| match self.population(Side::Green).cmp(&self.population(Side::Orange)) {
            std::cmp::Ordering::Greater => DuelEnd::Won(Side::Green),
            std::cmp::Ordering::Less => DuelEnd::Won(Side::Orange),
            std::cmp::Ordering::Equal => DuelEnd::Draw,
        })
    }

    /// The board with a move made, before it ticks.
    ///
    /// # Errors
    /// If the move is not legal.
    pub fn with_move(self, chosen: Move) -> Result<Self, IllegalMove> {
        if self.ending().is_some() {
            return Err(IllegalMove::GameOver);
        }
        let is_own = |square| self.owner(square) == Some(self.mover());
        match chosen {
            Move::Kill(square) if self.owner(square).is_none() => Err(IllegalMove::NothingToKill),
            Move::Kill(square) => Ok(self.without(square)),
            Move::Place(square, _) if self.owner(square).is_some() => Err(IllegalMove::Occupied),
            Move::Place(_, [a, b]) if a == b || !is_own(a) || !is_own(b) => Err(IllegalMove::NotOwnCells),
            Move::Place(square, [a, b]) => Ok(self.without(a).without(b).with_own(square)),
        }
    }

    /// The board with this square empty.
    #[must_use]
    pub fn without(self, square: Square) -> Self {
        Self { cells: self.cells.map(|cells| cells & !square.bit()), ..self }
    }

    /// The board with a cell of the mover's on this empty square.
    #[must_use]
    pub fn with_own(mut self, square: Square) -> Self {
        self.cells[self.mover() as usize] |= square.bit();
        self
    }

    /// The next generation under Immigration, with the turn passed on.
    #[must_use]
    pub fn ticked(self) -> Self {
        let [green, orange] = self.cells;
        let NeighbourCounts { is_odd, is_two_or_three } = count_neighbours(green | orange);
        let is_mostly_green = count_neighbours(green).is_two_or_three;
        let born = is_odd & is_two_or_three & !(green | orange) & BOARD;
        let cells = [
            green & is_two_or_three | born & is_mostly_green,
            orange & is_two_or_three | born & !is_mostly_green,
        ];
        Self { cells, turn: self.turn + 1 }
    }

    /// A legal move at random: as often a kill as a new cell. `None` if there are no cells.
    pub fn random_move(self, random: &mut fastrand::Rng) -> Option<Move> {
        let places = self.population(self.mover()) >= 2 && random.bool();
        let mut pick = |bits: u128| squares(bits).nth(random.u32(..bits.count_ones().max(1)) as usize);
        let own = self.cells[self.mover() as usize];
        let all = self.cells[0] | self.cells[1];
        if !places {
            return pick(all).map(Move::Kill);
        }
        let first = pick(own)?;
        let square = pick(BOARD & !all)?;
        let second = pick(own & !first.bit())?;
        Some(Move::Place(square, [first, second]))
    }
}
