//! Backwards: find the board that becomes a given picture in one generation.

mod cells;
mod generator;
mod hint;
mod lesson;
mod puzzle;
mod solver;

pub use self::cells::{Cell, Cells, Marks};
pub use self::hint::Hint;
pub use self::puzzle::{Grade, Puzzle};
