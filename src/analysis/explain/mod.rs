//! What happens to one cell next, and why. There is a file for each thing that a rule may go by.

mod by_count;
mod by_live_neighbours;
mod by_states;
mod fate;

pub use self::fate::{Explanation, Fate};
use crate::life::{Basis, Grid, Point};

/// What becomes of a cell in the next generation, unless it lies off the board.
///
/// ```
/// use petri::analysis::{Fate, explain};
///
/// let blinker = petri::Grid::from_cells([(0, 0), (1, 0), (2, 0)]);
/// assert_eq!(explain(&blinker, (1, 1)).map(|cell| cell.fate), Some(Fate::IsBorn));
/// ```
pub fn explain(grid: &Grid, cell: impl Into<Point>) -> Option<Explanation> {
    let cell = cell.into();
    if !grid.edges().area().contains(cell) {
        return None;
    }
    match grid.rule().basis() {
        Basis::LiveNeighbours => Some(by_live_neighbours::explain(grid, cell)),
        Basis::NeighbourStates => by_states::explain(grid, cell),
        Basis::Count(counting) => Some(by_count::explain(grid, counting, cell)),
    }
}
