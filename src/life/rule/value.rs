//! What a [`Rule`] holds.

use super::block_table::{Counts, Table};
use super::interned::Interned;
use super::marks::Marks;
use super::neighbourhood::{Block, Neighbourhood, WHOLE};
use super::ranged::RangedRule;
use super::table::RuleTable;

/// A rule: Life-like, isotropic, MAP or Generations over any [`Neighbourhood`], one of those with History, Super or
/// Investigator marks, one of Wolfram's, a rule table, or Larger than Life.
///
/// State 0 is empty and state 1 is alive. Under a Generations rule a cell that fails to survive passes
/// through the dying states 2 and up before it is empty, and only live cells count as neighbours. Marks
/// and tables give the states their own meanings. A table's rules are equal only if their whole definitions are.
///
/// ```
/// let rule: petri::Rule = "23/36".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23");
/// # Ok::<(), petri::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// For a table with more than two states, or Larger than Life, it says only what empty and full space become.
    pub(super) table: Table,
    pub(super) neighbourhood: Neighbourhood,
    pub(super) states: u16,
    pub(super) family: Family,
    pub(super) marks: Option<Marks>,
}

/// Where a rule's behaviour and spelling come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Family {
    /// Life-like, isotropic, MAP or Generations.
    Usual,
    /// The same, but spelt with hexagonal letters. Golly reads those only as a MAP, so a MAP is not turned into them.
    HexagonalLetters,
    Wolfram(u8),
    Table(Interned<RuleTable>),
    Ranged(Interned<RangedRule>),
}

impl Rule {
    /// The number of states, from 2 to 256.
    pub const fn states(&self) -> u16 {
        self.states
    }

    /// Whether a cell is only dead or alive, and sees no further than the eight around it.
    pub(in crate::life) fn has_two_states_and_near_neighbours(&self) -> bool {
        self.states() == 2 && self.ranged().is_none()
    }

    /// The cells that count as neighbours. For Larger than Life it says only whether they are hexagons.
    pub const fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    /// Whether a grid shows live cells as empty, and empty ones as live, at this generation.
    ///
    /// Under a B0 rule the endless background comes alive, so it is inverted to keep it empty: at odd
    /// generations if it then dies again, and always if it survives.
    pub const fn is_inverted_at(&self, generation: u128) -> bool {
        self.table.get(0) && (self.table.get(WHOLE) || generation % 2 == 1)
    }

    /// Whether the centre of `block` is alive next, with no regard to inversion or dying states.
    pub(crate) const fn alive_next(&self, block: Block) -> bool {
        self.table.get(block)
    }

    /// The table that takes the grid as shown from `generation` to the next.
    pub(crate) fn shown_table(&self, generation: u128) -> Table {
        let is_inverted_before = self.is_inverted_at(generation);
        let is_inverted_after = self.is_inverted_at(generation ^ 1);
        Table::from_fn(|shown| {
            let block = if is_inverted_before { shown ^ WHOLE } else { shown };
            self.table.get(block) != is_inverted_after
        })
    }

    /// Whether even and odd generations follow different tables.
    pub(crate) const fn alternates(&self) -> bool {
        self.is_inverted_at(0) != self.is_inverted_at(1)
    }

    pub(crate) fn counts(&self) -> Option<Counts> {
        if self.family != Family::Usual {
            return None;
        }
        self.table.counts(self.neighbourhood)
    }

    /// This rule's states, marks and neighbourhood with other counts.
    #[cfg(any(test, feature = "game"))]
    pub(crate) fn with_counts(&self, counts: Counts) -> Result<Self, &'static str> {
        let base_states = if self.marks.is_some() { 2 } else { self.states };
        let base = Self::new(counts.table(self.neighbourhood), self.neighbourhood, base_states)?;
        Ok(Self { states: self.states, marks: self.marks, ..base })
    }

    pub(super) fn new(table: Table, neighbourhood: Neighbourhood, states: u16) -> Result<Self, &'static str> {
        if states > 2 && table.get(0) {
            return Err("a Generations rule cannot have birth on 0 neighbours");
        }
        Ok(Self { table, neighbourhood, states, family: Family::Usual, marks: None })
    }
}
