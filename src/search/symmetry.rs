//! Catagolue's symmetries of a soup.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::analysis::AnalysisError;
use crate::life::{Edges, Grid, Images, Point, Rule, SymmetryGroup};

/// Why soups cannot be searched.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// There is no such symmetry.
    #[error("the symmetries are {}", SoupSymmetry::all().map(|known| known.to_string()).collect::<Vec<_>>().join(", "))]
    Symmetry,
    /// Its finds could not be named, for this reason.
    #[error("soups cannot be searched, since {0}")]
    Rule(AnalysisError),
}

/// A hook with no symmetry of its own, which lies above the diagonal.
const MOTIF: Square = [0, 0, 0xffc0, 0xffc0, 0xffc0, 0xe000, 0xe000, 0xe000, 0xe000, 0, 0, 0, 0, 0, 0, 0];

/// One of Catagolue's symmetries. It is read and shown by its name, and the default is C1, which is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct SoupSymmetry(SymmetryGroup);

impl SoupSymmetry {
    /// All sixteen.
    pub fn all() -> impl Iterator<Item = Self> {
        SymmetryGroup::all().map(Self)
    }

    /// Catagolue's name for it.
    pub(super) fn code(self) -> &'static str {
        self.0.code
    }

    /// What it does, such as `Half turn`.
    #[doc(hidden)]
    pub fn plain_name(self) -> &'static str {
        self.0.images.plain_name()
    }

    /// Where its middle is, if that tells it from another of the same plain name.
    #[doc(hidden)]
    pub fn middle(self) -> Option<&'static str> {
        let SymmetryGroup { images, edge_x, edge_y, .. } = self.0;
        match (images, edge_x + edge_y) {
            (Images::None | Images::Diagonal, _) => None,
            (Images::Mirror, 0) => Some("through cells"),
            (Images::Mirror, _) => Some("between cells"),
            (_, 0) => Some("about a cell"),
            (_, 1) => Some("about an edge"),
            _ => Some("about a corner"),
        }
    }

    /// A simple shape with all its images.
    #[doc(hidden)]
    pub fn picture(self) -> Grid {
        grid_of(self.images_of(MOTIF), Rule::LIFE)
    }

    /// How many copies a soup has of anything that is not on an axis.
    pub(super) fn copies(self) -> u128 {
        match self.0.images {
            Images::None => 1,
            Images::HalfTurn | Images::Mirror | Images::Diagonal => 2,
            Images::QuarterTurns | Images::TwoMirrors | Images::TwoDiagonals => 4,
            Images::All => 8,
        }
    }

    /// The rows of a square and of its images, each with the place of its first cell. No cell is in two.
    /// Column or row 0 is mirrored onto itself about a cell, and onto -1 about an edge.
    pub(super) fn images_of(self, rows: Square) -> Vec<(Point, u16)> {
        let SymmetryGroup { images, edge_x, edge_y, .. } = self.0;
        let mut placed = Vec::<(Point, u16)>::with_capacity(64);
        let mut place = |square: Square, [flips_x, flips_y]: [bool; 2]| {
            let earlier = placed.len();
            for (y, row) in (0..).zip(square) {
                let x = if flips_x { -15 - edge_x } else { 0 };
                let row = if flips_x { row.reverse_bits() } else { row };
                let at = Point::new(x, if flips_y { -y - edge_y } else { y });
                // Images overlap along an axis that is on cells.
                let same_row = placed[..earlier].iter().filter(|other| other.0.y == at.y);
                let taken =
                    same_row.fold(0, |taken, (other, cells)| taken | u64::from(*cells) << (16 + other.x - x));
                placed.push((at, row & !(taken >> 16) as u16));
            }
        };
        let has_a_diagonal = matches!(images, Images::Diagonal | Images::TwoDiagonals | Images::All);
        let own = if has_a_diagonal { folded(rows) } else { rows };
        // What goes in the two quarters beside the soup's own.
        let beside = match images {
            Images::QuarterTurns => transposed(rows),
            Images::TwoDiagonals => folded(transposed(rows)),
            _ => own,
        };
        let has_four =
            matches!(images, Images::QuarterTurns | Images::TwoMirrors | Images::TwoDiagonals | Images::All);
        place(own, [false, false]);
        if has_four || images == Images::HalfTurn {
            place(own, [true, true]);
        }
        if has_four || images == Images::Mirror {
            place(beside, [false, true]);
        }
        if has_four {
            place(beside, [true, false]);
        }
        placed
    }
}

impl fmt::Display for SoupSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())
    }
}

impl FromStr for SoupSymmetry {
    type Err = SearchError;

    fn from_str(name: &str) -> Result<Self, SearchError> {
        Self::all().find(|known| known.code().eq_ignore_ascii_case(name.trim())).ok_or(SearchError::Symmetry)
    }
}

impl TryFrom<String> for SoupSymmetry {
    type Error = SearchError;

    fn try_from(name: String) -> Result<Self, SearchError> {
        name.parse()
    }
}

#[doc(hidden)]
impl From<SoupSymmetry> for SymmetryGroup {
    fn from(symmetry: SoupSymmetry) -> Self {
        symmetry.0
    }
}

impl From<SoupSymmetry> for String {
    fn from(symmetry: SoupSymmetry) -> Self {
        symmetry.to_string()
    }
}

/// Rows, with the leftmost cell as the lowest bit.
pub(super) type Square = [u16; 16];

pub(super) fn grid_of(rows: Vec<(Point, u16)>, rule: Rule) -> Grid {
    let cells =
        |(at, row): (Point, u16)| (0..16).filter(move |x| row >> x & 1 == 1).map(move |x| at.offset(x, 0));
    let mut grid = Grid::new(rule, Edges::PLANE);
    grid.make_alive(rows.into_iter().flat_map(cells));
    grid
}

pub(super) fn transposed(rows: Square) -> Square {
    std::array::from_fn(|y| (0..16).fold(0, |row, x| row | (rows[x] >> y & 1) << x))
}

/// The cells on and above the diagonal, with their mirror image below it.
fn folded(rows: Square) -> Square {
    let mirrored = transposed(rows);
    std::array::from_fn(|y| rows[y] & u16::MAX << y | mirrored[y] & !(u16::MAX << y))
}
