//! The ways in which a shape can be turned and mirrored.

use super::geometry::Point;
use super::hex_turn::HexTurn;
use super::lattice::Lattice;

/// One way to turn or mirror cells about the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Orientation {
    Square { swaps_axes: bool, flips_x: bool, flips_y: bool },
    Hexagonal(HexTurn),
}

impl Orientation {
    /// A square's eight ways, or a hexagon's twelve.
    pub fn all(lattice: Lattice) -> Vec<Self> {
        let square =
            |way: u8| Self::Square { swaps_axes: way & 4 != 0, flips_x: way & 1 != 0, flips_y: way & 2 != 0 };
        match lattice {
            Lattice::Square => (0..8).map(square).collect(),
            Lattice::Hexagonal => HexTurn::all().map(Self::Hexagonal).collect(),
        }
    }

    pub fn is_mirrored(self) -> bool {
        match self {
            Self::Hexagonal(turn) => turn.is_mirrored,
            Self::Square { swaps_axes, flips_x, flips_y } => swaps_axes ^ flips_x ^ flips_y,
        }
    }

    pub fn apply(self, place: Point) -> Point {
        match self {
            Self::Hexagonal(turn) => turn.apply(place),
            Self::Square { swaps_axes, flips_x, flips_y } => {
                let Point { x, y } = if swaps_axes { Point::new(place.y, place.x) } else { place };
                Point::new(if flips_x { -x } else { x }, if flips_y { -y } else { y })
            }
        }
    }
}
