//! Where cells lie when they are drawn.
//!
//! Positions are in cell widths, with y downwards. Each cell is centred in a box of one width by one, and
//! cell (0, 0) has its box's top left corner at position (0, 0).

use super::rule::{Neighbourhood, Rule};

/// The distance between rows of hexagons.
const ROW_HEIGHT: f64 = 0.866_025_403_784_438_6;
/// From a hexagon's centre to its corners.
pub(crate) const HEXAGON_RADIUS: f64 = 0.5 / ROW_HEIGHT;
/// A hexagon's corners from its centre, clockwise from the top.
#[cfg(feature = "game")]
pub(crate) const HEXAGON_CORNERS: [[f64; 2]; 6] = [
    [0.0, -HEXAGON_RADIUS],
    [0.5, -HEXAGON_RADIUS / 2.0],
    [0.5, HEXAGON_RADIUS / 2.0],
    [0.0, HEXAGON_RADIUS],
    [-0.5, HEXAGON_RADIUS / 2.0],
    [-0.5, -HEXAGON_RADIUS / 2.0],
];
/// The step to the neighbour across the side that runs clockwise from each of those corners.
#[cfg(feature = "game")]
pub(crate) const HEXAGON_NEIGHBOURS: [(i64, i64); 6] = [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)];

/// The shape and arrangement of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Lattice {
    #[default]
    Square,
    /// Each row lies half a cell to the left of the one above, so a cell touches its six neighbours.
    Hexagonal,
}

impl Lattice {
    pub fn of(rule: &Rule) -> Self {
        if rule.neighbourhood() == Neighbourhood::Hexagonal { Self::Hexagonal } else { Self::Square }
    }

    /// How far a step of so many columns and rows moves a position.
    pub fn displacement(self, [columns, rows]: [f64; 2]) -> [f64; 2] {
        match self {
            Self::Square => [columns, rows],
            Self::Hexagonal => [columns - rows / 2.0, rows * ROW_HEIGHT],
        }
    }

    /// The inverse of [`Self::displacement`].
    #[cfg(feature = "game")]
    pub fn steps(self, [x, y]: [f64; 2]) -> [f64; 2] {
        match self {
            Self::Square => [x, y],
            Self::Hexagonal => [x + y / ROW_HEIGHT / 2.0, y / ROW_HEIGHT],
        }
    }

    /// The column and row of the cell that covers a position, as whole numbers.
    pub fn cell_at(self, [x, y]: [f64; 2]) -> [f64; 2] {
        if self == Self::Square {
            return [x.floor(), y.floor()];
        }
        // The nearest centre is in one of the two rows that the position lies between.
        let x = x - 0.5;
        let y = y - 0.5;
        let nearest_in = |row: f64| [(x + row / 2.0).round(), row];
        let squared_distance = |cell: [f64; 2]| {
            let [centre_x, centre_y] = self.displacement(cell);
            (x - centre_x).powi(2) + (y - centre_y).powi(2)
        };
        let row = (y / ROW_HEIGHT).floor();
        let above = nearest_in(row);
        let below = nearest_in(row + 1.0);
        if squared_distance(above) <= squared_distance(below) { above } else { below }
    }

    /// The top left corner and the size of the box around so many columns and rows from cell (0, 0).
    pub fn extent(self, [columns, rows]: [f64; 2]) -> [[f64; 2]; 2] {
        match self {
            Self::Square => [[0.0, 0.0], [columns, rows]],
            Self::Hexagonal => {
                let [left, down] = self.displacement([0.0, rows - 1.0]);
                [[left, 0.5 - HEXAGON_RADIUS], [columns - left, down + 2.0 * HEXAGON_RADIUS]]
            }
        }
    }
}

#[cfg(test)]
#[cfg(feature = "game")]
mod tests {
    use super::*;

    #[test]
    fn each_side_of_a_hexagon_is_shared_with_one_of_the_rules_neighbours() {
        let mut neighbours = HEXAGON_NEIGHBOURS;
        neighbours.sort_by_key(|&(dx, dy)| (dy, dx));
        assert!(Neighbourhood::Hexagonal.offsets().eq(neighbours));
        for (side, (dx, dy)) in HEXAGON_NEIGHBOURS.into_iter().enumerate() {
            let from = HEXAGON_CORNERS[side];
            let to = HEXAGON_CORNERS[(side + 1) % 6];
            let cell_at = |share: f64| {
                let position = [0, 1].map(|axis| 0.5 + (0.9 * from[axis] + 0.1 * to[axis]) * share);
                Lattice::Hexagonal.cell_at(position).map(|at| at as i64)
            };
            assert_eq!((cell_at(0.99), cell_at(1.01)), ([0, 0], [dx, dy]));
        }
    }
}
