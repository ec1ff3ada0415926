//! Catagolue's sixteen symmetries, which soups and the solver share.

/// The turns and mirrors of a symmetry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Images {
    None,
    HalfTurn,
    QuarterTurns,
    Mirror,
    TwoMirrors,
    Diagonal,
    TwoDiagonals,
    All,
}

impl Images {
    pub fn plain_name(self) -> &'static str {
        match self {
            Self::None => "No symmetry",
            Self::HalfTurn => "Half turn",
            Self::QuarterTurns => "Quarter turns",
            Self::Mirror => "One mirror",
            Self::TwoMirrors => "Two mirrors",
            Self::Diagonal => "One diagonal",
            Self::TwoDiagonals => "Two diagonals",
            Self::All => "Four mirrors",
        }
    }
}

/// Turns and mirrors about a cell, an edge or a corner. The default is C1, which is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SymmetryGroup {
    /// Catagolue's name for it.
    pub(crate) code: &'static str,
    pub(crate) images: Images,
    /// 1 if its axis in x is on an edge between cells, and 0 if it is on cells.
    pub(crate) edge_x: i64,
    pub(crate) edge_y: i64,
}

const SYMMETRIES: [SymmetryGroup; 16] = [
    SymmetryGroup { code: "C1", images: Images::None, edge_x: 0, edge_y: 0 },
    SymmetryGroup { code: "C2_1", images: Images::HalfTurn, edge_x: 0, edge_y: 0 },
    SymmetryGroup { code: "C2_2", images: Images::HalfTurn, edge_x: 1, edge_y: 0 },
    SymmetryGroup { code: "C2_4", images: Images::HalfTurn, edge_x: 1, edge_y: 1 },
    SymmetryGroup { code: "C4_1", images: Images::QuarterTurns, edge_x: 0, edge_y: 0 },
    SymmetryGroup { code: "C4_4", images: Images::QuarterTurns, edge_x: 1, edge_y: 1 },
    SymmetryGroup { code: "D2_+1", images: Images::Mirror, edge_x: 0, edge_y: 0 },
    SymmetryGroup { code: "D2_+2", images: Images::Mirror, edge_x: 0, edge_y: 1 },
    SymmetryGroup { code: "D2_x", images: Images::Diagonal, edge_x: 0, edge_y: 0 },
    SymmetryGroup { code: "D4_+1", images: Images::TwoMirrors, edge_x: 0, edge_y: 0 },
    SymmetryGroup { code: "D4_+2", images: Images::TwoMirrors, edge_x: 1, edge_y: 0 },
    SymmetryGroup { code: "D4_+4", images: Images::TwoMirrors, edge_x: 1, edge_y: 1 },
    SymmetryGroup { code: "D4_x1", images: Images::TwoDiagonals, edge_x: 0, edge_y: 0 },
    SymmetryGroup { code: "D4_x4", images: Images::TwoDiagonals, edge_x: 1, edge_y: 1 },
    SymmetryGroup { code: "D8_1", images: Images::All, edge_x: 0, edge_y: 0 },
    SymmetryGroup { code: "D8_4", images: Images::All, edge_x: 1, edge_y: 1 },
];

impl SymmetryGroup {
    /// All sixteen.
    pub fn all() -> impl Iterator<Item = Self> {
        SYMMETRIES.into_iter()
    }
}

impl Default for SymmetryGroup {
    fn default() -> Self {
        SYMMETRIES[0]
    }
}
