//! The shape of the world: its size, and what lies beyond its last row and column.

mod notation;

use super::geometry::{Point, Rect};

/// The longest side that a board can have, as in Golly.
const MAX_SIDE: u32 = 2_000_000_000;

/// A pair of opposite edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EdgePair {
    /// The horizontal edges.
    TopAndBottom,
    /// The vertical edges.
    LeftAndRight,
}

/// How a board's edges are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topology {
    /// Everything beyond the edges is dead.
    Box,
    /// Opposite edges are joined.
    Torus,
    /// A torus on which crossing the bottom or right edge also moves a cell along that edge.
    ShiftedTorus {
        /// The edges that are joined with a shift.
        edges: EdgePair,
        /// How many cells right or down the crossing moves.
        shift: i32,
    },
    /// Opposite edges are joined, one pair of them reversed.
    KleinBottle {
        /// The reversed edges.
        twisted: EdgePair,
        /// Whether they are also shifted by one cell, which only matters if their length is even.
        shifted: bool,
    },
    /// Opposite edges are joined, both pairs reversed.
    CrossSurface,
    /// The top is joined to the left, and the right to the bottom.
    Sphere,
}

/// Why a board cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EdgesError {
    /// A side is longer than two billion cells.
    #[error("a side is over the limit of 2,000,000,000 cells")]
    TooLarge,
    /// Only boxes and unshifted tori can have an endless side.
    #[error("a board with a shift or a twist, or a sphere, cannot have an endless side (size 0)")]
    Endless,
    /// A sphere joins its top to its left, so they must be equally long.
    #[error("a sphere's width and height must be equal")]
    NotSquare,
    /// The text is not in Golly's notation.
    #[error("{0}")]
    Notation(&'static str),
}

/// The world that a grid lives in: the infinite plane, or a board and the way its edges are joined.
///
/// A board of w by h runs from (0, 0) to (w-1, h-1). It is spelt as Golly's rule suffix, without the colon.
///
/// ```
/// use petri::{Edges, Point};
///
/// // The board as one flat array: after cell 99 comes cell 0.
/// let flat: Edges = "T10,10+1".parse()?;
/// assert_eq!(flat.resolve(Point::new(10, 9)), Some(Point::new(0, 0)));
/// # Ok::<(), petri::EdgesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Edges {
    topology: Topology,
    width: u32,
    height: u32,
}

impl Default for Edges {
    fn default() -> Self {
        Self::PLANE
    }
}

impl Edges {
    /// The infinite plane.
    pub const PLANE: Self = Self { topology: Topology::Box, width: 0, height: 0 };

    /// A board. A side of 0 is endless, which makes a strip of a box and a tube of a torus.
    ///
    /// # Errors
    /// If a side is too long, or the sizes do not suit the topology.
    pub fn new(topology: Topology, width: u32, height: u32) -> Result<Self, EdgesError> {
        if width.max(height) > MAX_SIDE {
            return Err(EdgesError::TooLarge);
        }
        let length = |pair| if pair == EdgePair::TopAndBottom { width } else { height };
        let topology = match topology {
            Topology::Box | Topology::Torus if width == 0 && height == 0 => Topology::Box,
            Topology::Box | Topology::Torus => topology,
            Topology::ShiftedTorus { shift: 0, .. } => return Self::new(Topology::Torus, width, height),
            _ if width == 0 || height == 0 => return Err(EdgesError::Endless),
            Topology::Sphere if width != height => return Err(EdgesError::NotSquare),
            Topology::ShiftedTorus { edges, shift } => match shift % length(edges) as i32 {
                0 => Topology::Torus,
                shift => Topology::ShiftedTorus { edges, shift },
            },
            Topology::KleinBottle { twisted, shifted } => {
                Topology::KleinBottle { twisted, shifted: shifted && length(twisted) % 2 == 0 }
            }
            Topology::CrossSurface | Topology::Sphere => topology,
        };
        Ok(Self { topology, width, height })
    }

    /// How the edges are joined. The plane is a box with no sides.
    pub const fn topology(self) -> Topology {
        self.topology
    }

    /// The number of columns, unless they are endless.
    pub fn width(self) -> Option<u32> {
        (self.width > 0).then_some(self.width)
    }

    /// The number of rows, unless they are endless.
    pub fn height(self) -> Option<u32> {
        (self.height > 0).then_some(self.height)
    }

    /// Every cell of this world.
    pub fn area(self) -> Rect {
        let first = |side: u32| if side == 0 { i64::MIN } else { 0 };
        let last = |side: u32| if side == 0 { i64::MAX } else { i64::from(side) - 1 };
        Rect::spanning((first(self.width), first(self.height)), (last(self.width), last(self.height)))
    }

    /// Every cell of the board, unless a side is endless.
    pub fn board(self) -> Option<Rect> {
        (self.width > 0 && self.height > 0).then(|| self.area())
    }

    /// The cell that is seen at `cell`: itself inside the board, one across the seam beyond a joined
    /// edge, and `None` beyond a dead one.
    pub fn resolve(self, cell: Point) -> Option<Point> {
        if self.area().contains(cell) {
            return Some(cell);
        }
        if !Rect::EVERYTHING.contains(cell) {
            return None;
        }
        let width = i128::from(self.width);
        let height = i128::from(self.height);
        let x = i128::from(cell.x);
        let y = i128::from(cell.y);
        // How many times the seams are crossed on the way to the cell.
        let across = x.checked_div_euclid(width).unwrap_or(0);
        let down = y.checked_div_euclid(height).unwrap_or(0);
        let mirror = |at: i128, crossings: i128, shifted: bool| {
            if crossings % 2 == 0 { at } else { -1 - i128::from(shifted) - at }
        };
        let (x, y) = match self.topology {
            Topology::Box => return None,
            Topology::Torus => (x, y),
            Topology::ShiftedTorus { edges: EdgePair::TopAndBottom, shift } => {
                (x + down * i128::from(shift), y)
            }
            Topology::ShiftedTorus { shift, .. } => (x, y + across * i128::from(shift)),
            Topology::KleinBottle { twisted: EdgePair::TopAndBottom, shifted } => {
                (mirror(x, down, shifted), y)
            }
            Topology::KleinBottle { shifted, .. } => (x, mirror(y, across, shifted)),
            Topology::CrossSurface => (mirror(x, down, false), mirror(y, across, false)),
            Topology::Sphere if across != 0 && down != 0 => return Some(self.area().nearest(cell)),
            Topology::Sphere if down != 0 => (-1 - y, x),
            Topology::Sphere => (y, -1 - x),
        };
        let wrap = |at: i128, side: i128| at.checked_rem_euclid(side).unwrap_or(at) as i64;
        Some(Point::new(wrap(x, width), wrap(y, height)))
    }

    /// Whether a pattern that crosses a seam comes out mirrored or turned.
    pub(crate) fn is_twisted(self) -> bool {
        matches!(self.topology, Topology::KleinBottle { .. } | Topology::CrossSurface | Topology::Sphere)
    }

    /// Where Golly's (0, 0) lies in our coordinates.
    pub(crate) fn golly_origin(self) -> Point {
        Point::new(i64::from(self.width / 2), i64::from(self.height / 2))
    }
}
