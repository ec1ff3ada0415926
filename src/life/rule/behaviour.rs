//! Questions about what a rule does: how far a cell reaches, what decides its next state, and which moves change nothing.

use super::block_table::Table;
use super::neighbourhood::{Block, CENTRE, Neighbourhood};
use super::ranged::{RangedRule, Tiling};
use super::value::Rule;
use crate::life::geometry::{Point, Rect};

/// What decides a cell's next state.
#[derive(Clone, Copy)]
pub(crate) enum Basis {
    /// Which of its nearest neighbours are alive.
    LiveNeighbours,
    /// The states of its nearest neighbours.
    NeighbourStates,
    /// A weighted count of the live cells within some range.
    Count(&'static RangedRule),
}

/// Why objects have no agreed apgcodes under a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Uncoded {
    StatesOfItsOwn,
    Walls,
    FixedCells,
    /// Its cells are triangles, or its dying cells count as neighbours.
    Neighbourhood,
}

/// A rule with the nearest neighbours at one generation, ready to be asked about single cells.
pub(crate) struct OneCellRule {
    rule: Rule,
    /// For the grid as it is shown at that generation.
    table: Table,
}

impl OneCellRule {
    /// Under a rule with two states, whether the centre of `block` is alive next.
    pub const fn is_alive_next(&self, block: Block) -> bool {
        self.table.get(block)
    }

    /// The next state of the centre of nine cells, which are in reading order.
    pub fn next(&self, cells: [u8; 9]) -> u8 {
        if let Some(marks) = self.rule.marks {
            return marks.next(cells, &self.table, self.rule.neighbourhood);
        }
        if let Some(table) = self.rule.source_table() {
            return table.tree.next(cells);
        }
        let state = cells[4];
        match state {
            0 | 1 if self.table.get(live_block(cells)) => 1,
            0 => 0,
            _ => ((u16::from(state) + 1) % self.rule.states) as u8,
        }
    }
}

/// Those of nine cells that are in state 1.
pub(super) fn live_block(cells: [u8; 9]) -> Block {
    cells.iter().fold(0, |block, &state| block << 1 | Block::from(state == 1))
}

impl Rule {
    pub(crate) fn basis(&self) -> Basis {
        if let Some(ranged) = self.ranged() {
            Basis::Count(ranged)
        } else if self.has_marks() || self.has_own_states() {
            Basis::NeighbourStates
        } else {
            Basis::LiveNeighbours
        }
    }

    /// How many columns and rows away a neighbour can be.
    pub(crate) fn reach(&self) -> u32 {
        self.ranged().map_or(1, |ranged| ranged.reach() as u32)
    }

    /// The rule for one cell at this generation, unless it goes by a count over a range.
    pub(crate) fn for_one_cell(&self, generation: u128) -> Option<OneCellRule> {
        match self.basis() {
            Basis::Count(_) => None,
            Basis::LiveNeighbours | Basis::NeighbourStates => {
                Some(OneCellRule { rule: *self, table: self.shown_table(generation) })
            }
        }
    }

    /// Whether a pattern that is moved so far does just what it did. Two triangles side by side point opposite ways.
    pub(crate) fn is_same_after_moving(&self, dx: i64, dy: i64) -> bool {
        !self.ranged().is_some_and(|ranged| ranged.is_upside_down(dx ^ dy))
    }

    /// Whether a pattern that is turned or mirrored by `turn` does the same, turned. For a table with more than two
    /// states this is not worked out.
    pub(crate) fn is_same_when_turned(&self, turn: impl Fn(Point) -> Point) -> bool {
        let area = Rect::at((0, 0), 1, 1).grown(self.reach());
        if let Some(ranged) = self.ranged() {
            let weight = |at: Point| if area.contains(at) { ranged.weight(at.x, at.y, false) } else { 0 };
            return ranged.tiling != Tiling::Triangular
                && area.points().all(|at| weight(at) == weight(turn(at)));
        }
        let bit = |at: Point| -> Block { 1 << (4 - 3 * at.y - at.x) };
        let counted = if self.neighbourhood == Neighbourhood::Hexagonal {
            self.neighbourhood.mask() | CENTRE
        } else {
            Block::MAX
        };
        let turned = |block: Block| {
            area.points().filter(|&at| block & counted & bit(at) != 0).map(|at| bit(turn(at))).sum()
        };
        !self.has_own_states() && (0..512).all(|block| self.table.get(block) == self.table.get(turned(block)))
    }

    /// Why its objects have no agreed apgcodes, if they have none.
    pub(crate) fn uncoded(&self) -> Option<Uncoded> {
        let is_unusual =
            |ranged: &RangedRule| ranged.tiling == Tiling::Triangular || ranged.state_weights.is_some();
        if self.has_own_states() {
            Some(Uncoded::StatesOfItsOwn)
        } else if self.has_annotations() {
            Some(Uncoded::Walls)
        } else if self.has_marks() {
            Some(Uncoded::FixedCells)
        } else {
            self.ranged().is_some_and(is_unusual).then_some(Uncoded::Neighbourhood)
        }
    }
}
