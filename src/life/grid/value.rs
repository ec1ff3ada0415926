//! What a [`Grid`] holds, and the questions that it answers.

use std::fmt;

use crate::life::edges::{Edges, EdgesError, Topology};
use crate::life::geometry::{Point, Rect};
use crate::life::rule::{Rule, spell_with_edges};
use crate::life::tree::{Canvas, Run, Tree};

/// Cells, with their rule, edges and generation.
///
/// A grid is a value. Cloning is cheap, since clones share whatever they have in common, and nothing done
/// to one changes another. Edits ignore cells that lie outside the board.
///
/// ```
/// use petri::{Grid, advance};
///
/// let glider = Grid::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
/// let later = advance(&glider, 400)?;
/// assert!(later.is_alive((101, 100)) && glider.is_alive((1, 0)));
/// # Ok::<(), petri::Halted>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Grid {
    pub(in crate::life) tree: Tree,
    pub(in crate::life) rule: Rule,
    pub(in crate::life) edges: Edges,
    pub(in crate::life) generation: u128,
}

/// How full each block of a region is. See [`Grid::density`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Density {
    /// The top left cell of the first block.
    pub corner: Point,
    /// The number of blocks in a row.
    pub columns: usize,
    /// Row by row: 0 for an empty block, and otherwise its share of cells in 256ths, from 1 to 255.
    pub shades: Vec<u8>,
}

#[cfg(feature = "game")]
impl Density {
    /// The top left cell of each block that is not empty. `scale` is the one that was asked for.
    pub(crate) fn occupied(&self, scale: u32) -> impl Iterator<Item = Point> {
        let indices = self.shades.iter().enumerate().filter(|&(_, &shade)| shade > 0).map(|(index, _)| index);
        indices.map(move |index| {
            let column = (index % self.columns) as i64;
            let row = (index / self.columns) as i64;
            self.corner.offset(column << scale, row << scale)
        })
    }
}

impl Grid {
    /// An empty world.
    pub fn new(rule: Rule, edges: Edges) -> Self {
        Self { rule, edges, ..Self::default() }
    }

    /// An empty Life board with dead edges.
    ///
    /// # Errors
    /// If a side is over two billion cells.
    pub fn board(width: u32, height: u32) -> Result<Self, EdgesError> {
        Ok(Self::new(Rule::LIFE, Edges::new(Topology::Box, width, height)?))
    }

    /// Life on the infinite plane, with these cells alive.
    pub fn from_cells(cells: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        let mut grid = Self::default();
        grid.make_alive(cells);
        grid
    }

    /// The rule that the cells follow.
    pub const fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The world's size and how its edges are joined.
    pub const fn edges(&self) -> Edges {
        self.edges
    }

    /// The number of generations since the start.
    pub const fn generation(&self) -> u128 {
        self.generation
    }

    /// The number of cells that are not empty.
    pub fn population(&self) -> u128 {
        self.tree.population()
    }

    /// The smallest rectangle around the cells that are not empty, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        self.tree.square().bounds()
    }

    /// A cell's state: 0 is empty, 1 is alive, and higher ones are dying, or are marks or a table's states.
    pub fn state(&self, cell: impl Into<Point>) -> u8 {
        self.tree.state(cell.into())
    }

    /// Whether a cell's state is 1.
    pub fn is_alive(&self, cell: impl Into<Point>) -> bool {
        self.state(cell) == 1
    }

    /// Whether both grids have the same cells in the same places, whatever else differs.
    pub fn has_same_cells(&self, other: &Self) -> bool {
        self.tree == other.tree
    }

    /// The cells in `area` that are not empty, with their states, in reading order.
    pub fn cells_in(&self, area: Rect) -> impl Iterator<Item = (Point, u8)> {
        self.runs_in(area)
            .flat_map(|run| (0..run.length as i64).map(move |dx| (run.start.offset(dx, 0), run.state)))
    }

    /// Like [`Self::cells_in`], with equal cells that are side by side joined into runs.
    pub fn runs_in(&self, area: Rect) -> impl Iterator<Item = Run> {
        self.tree.runs(area)
    }

    /// How full each block that touches `area` is. Blocks are 2^`scale` cells on a side, and one starts at
    /// the origin. The result takes a byte a block, so choose a scale that suits the area.
    pub fn density(&self, area: Rect, scale: u32) -> Density {
        let scale = scale.min(62);
        let blocks = self.tree.density(area, scale);
        let corner = Point::new(area.min().x >> scale << scale, area.min().y >> scale << scale);
        Density { corner, columns: blocks.columns, shades: blocks.shades }
    }

    /// The state of every cell in `area`, row by row.
    pub(crate) fn states_in(&self, area: Rect) -> Vec<u8> {
        self.tree.states(area)
    }

    /// A measure of the work in a [`tick`](crate::tick): the number of 64x64 squares that have cells.
    pub(crate) fn weight(&self) -> u64 {
        self.tree.leaves()
    }

    /// The rule and edges as Golly spells them, such as `B3/S23:T30,20`.
    pub fn rule_string(&self) -> String {
        spell_with_edges(&self.rule, self.edges)
    }

    /// The memory that the cells would occupy if no other grid shared them.
    #[doc(hidden)]
    pub fn bytes(&self) -> usize {
        self.tree.bytes()
    }

    /// About how much of that memory `other` does not share.
    #[cfg(feature = "game")]
    pub(crate) fn bytes_beyond(&self, other: &Self) -> usize {
        self.tree.bytes_beyond(&other.tree)
    }
}

impl Canvas {
    /// The cells on the infinite plane, at generation 0. Their states must suit `rule`.
    pub fn into_grid(self, rule: Rule) -> Grid {
        Grid { tree: self.into_tree(), rule, edges: Edges::PLANE, generation: 0 }
    }
}

/// The board, or on an endless one the cells' bounds: `.` is empty, `O` alive and `o` dying.
/// At most 1,000 rows and columns are shown, with `…` where there are more.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(whole) = self.edges.board().or(self.bounds()) else { return Ok(()) };
        let shown = Rect::at(whole.min(), whole.width().min(1000), whole.height().min(1000));
        for cell in shown.points() {
            f.write_str(match self.state(cell) {
                0 => ".",
                1 => "O",
                _ => "o",
            })?;
            if cell.x == shown.max().x {
                f.write_str(if shown.width() < whole.width() { "…\n" } else { "\n" })?;
            }
        }
        f.write_str(if shown.height() < whole.height() { "…\n" } else { "" })
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field("rule", &self.rule_string())
            .field("generation", &self.generation)
            .field("population", &self.population())
            .field("bounds", &self.bounds())
            .finish_non_exhaustive()
    }
}
