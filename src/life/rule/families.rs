//! Which family a rule is of. Only the choice of kernel and engine may ask that from outside `rule/`. All other code
//! asks the questions in `states` and `behaviour`, so a new family has only to answer those.

use super::block_table::Table;
use super::error::RuleError;
use super::interned::Interned;
use super::marks::Marks;
use super::neighbourhood::{Neighbourhood, WHOLE};
use super::ranged::{RangedRule, Tiling};
use super::table::RuleTable;
use super::value::{Family, Rule};

impl Rule {
    /// The rule that the text of a `.rule` file defines, by its `@TABLE` or `@TREE`.
    ///
    /// Each distinct text stays in memory until the program ends, up to 512 MiB in all.
    ///
    /// # Errors
    /// If a line is faulty, or the table is over a limit.
    pub fn from_definition(text: &str) -> Result<Self, RuleError> {
        RuleTable::parse(text).map(Self::from_table)
    }

    pub(super) fn from_table(source: Interned<RuleTable>) -> Self {
        let states = source.tree.states;
        let cells = |block: u16| std::array::from_fn(|place| (block >> (8 - place) & 1) as u8);
        let table = Table::from_fn(|block| states == 2 && source.tree.next(cells(block)) == 1);
        Self {
            table,
            neighbourhood: source.neighbourhood,
            states,
            family: Family::Table(source),
            marks: None,
        }
    }

    pub(super) fn from_ranged(source: Interned<RangedRule>) -> Self {
        let empty_space_fills = source.birth.contains(0) && source.state_weights.is_none();
        let stays_full = empty_space_fills && source.survival.contains(source.full_count());
        let table = Table::from_fn(|block| match block {
            0 => empty_space_fills,
            WHOLE => stays_full,
            _ => false,
        });
        let neighbourhood =
            if source.tiling == Tiling::Hexagonal { Neighbourhood::Hexagonal } else { Neighbourhood::Moore };
        Self { table, neighbourhood, states: source.states, family: Family::Ranged(source), marks: None }
    }

    pub(in crate::life) const fn marks(&self) -> Option<Marks> {
        self.marks
    }

    /// Only a rule with two states and the nearest neighbours can, and it must be no table.
    pub(super) const fn can_have_marks(&self) -> bool {
        self.marks.is_some()
            || self.states == 2 && !matches!(self.family, Family::Table(_) | Family::Ranged(_))
    }

    /// The same rule with these marks, or with none. It must be one that can have marks.
    pub(super) fn with_marks(&self, marks: Option<Marks>) -> Self {
        let states = marks.map_or(2, |marks| marks.names().len() as u16);
        Self { states, marks, ..*self }
    }

    pub(super) const fn is_table(&self) -> bool {
        matches!(self.family, Family::Table(_))
    }

    pub(in crate::life) fn source_table(&self) -> Option<&'static RuleTable> {
        if let Family::Table(table) = self.family { Some(table.get()) } else { None }
    }

    pub(in crate::life) fn ranged(&self) -> Option<&'static RangedRule> {
        if let Family::Ranged(ranged) = self.family { Some(ranged.get()) } else { None }
    }

    /// The text of its `.rule` file, unless its name alone is enough for Petri.
    pub(crate) fn definition(&self) -> Option<&'static str> {
        self.source_table()
            .filter(|table| table.built_in_with_golly().is_none())
            .map(|table| &*table.definition)
    }

    /// The same, unless its name alone is enough for Golly too.
    pub(crate) fn definition_to_embed(&self) -> Option<&'static str> {
        self.source_table()
            .filter(|table| table.built_in_with_golly() != Some(true))
            .map(|table| &*table.definition)
    }
}
