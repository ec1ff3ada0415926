//! Sets of cells on a square board of at most 8 by 8.

use std::ops::{BitAnd, BitOr, Sub};

use serde::{Deserialize, Serialize};

/// A cell, as `8 * y + x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(pub(super) u8);

impl Cell {
    /// The cell in this column and row, if both are from 0 to 7.
    pub fn at(x: i64, y: i64) -> Option<Self> {
        ((0..8).contains(&x) && (0..8).contains(&y)).then(|| Self((8 * y + x) as u8))
    }

    /// Its column and row.
    pub fn place(self) -> (i64, i64) {
        (i64::from(self.0 % 8), i64::from(self.0 / 8))
    }

    /// The cells around it.
    pub fn neighbours(self) -> Cells {
        let three_columns = 0b111_u64 << (self.0 % 8) >> 1 & 0xff;
        let row = three_columns << (self.0 / 8 * 8);
        Cells(row << 8 | row | row >> 8) - self.into()
    }
}

/// A set of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cells(pub(super) u64);

impl Cells {
    /// Every cell of a board with this side.
    pub fn square(side: u8) -> Self {
        Self((0..side).fold(0, |cells, y| cells | ((1 << side) - 1) << (8 * y)))
    }

    /// Whether this cell is one of them.
    pub fn has(self, cell: Cell) -> bool {
        self.0 >> cell.0 & 1 == 1
    }

    /// How many there are.
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Each of them, in reading order.
    pub fn each(self) -> impl Iterator<Item = Cell> + Clone {
        let rest = std::iter::successors(Some(self.0), |&rest| Some(rest & rest.wrapping_sub(1)));
        rest.take_while(|&rest| rest != 0).map(|rest| Cell(rest.trailing_zeros() as u8))
    }

    /// The next generation under Life, if these are the live cells of `board`.
    #[must_use]
    pub fn next_on(self, board: Self) -> Self {
        board.each().filter(|&cell| comes_alive(self.has(cell), (self & cell.neighbours()).count())).collect()
    }
}

/// Life's rules. They are spelt out here, since a day's puzzle must never change.
pub(super) fn comes_alive(is_alive: bool, live_neighbours: u32) -> bool {
    live_neighbours == 3 || is_alive && live_neighbours == 2
}

impl From<Cell> for Cells {
    fn from(cell: Cell) -> Self {
        Self(1 << cell.0)
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self(0), |all, cell| all | cell.into())
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Cells {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// What is known or claimed of a board. The other cells are open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks {
    /// The cells that are alive.
    pub alive: Cells,
    /// The cells that are surely dead.
    pub dead: Cells,
}

impl Marks {
    /// The cells that are not open.
    pub fn all(self) -> Cells {
        self.alive | self.dead
    }

    /// Whether this cell is marked as alive, or as dead.
    pub(super) fn has(self, cell: Cell, is_alive: bool) -> bool {
        if is_alive { self.alive.has(cell) } else { self.dead.has(cell) }
    }

    /// The same, with these cells alive or dead.
    #[must_use]
    pub fn with(self, cells: impl Into<Cells>, are_alive: bool) -> Self {
        let cells = cells.into();
        let Self { alive, dead } = self.without(cells);
        if are_alive { Self { alive: alive | cells, dead } } else { Self { alive, dead: dead | cells } }
    }

    /// The same, with these cells open.
    #[must_use]
    pub fn without(self, cells: impl Into<Cells>) -> Self {
        let cells = cells.into();
        Self { alive: self.alive - cells, dead: self.dead - cells }
    }
}
