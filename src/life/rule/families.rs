//! What sets the families of rules apart: marks, tables, ranges, and what their states mean.

use std::borrow::Cow;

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

    pub(crate) const fn marks(&self) -> Option<Marks> {
        self.marks
    }

    /// Whether it has History or Super marks, so that the odd states are the live cells of its base rule.
    pub(crate) fn is_annotated(&self) -> bool {
        self.marks.is_some_and(Marks::only_annotate)
    }

    /// Its base rule with these marks, or with none. `None` if it can have no marks.
    pub(crate) fn with_marks(&self, marks: Option<Marks>) -> Option<Self> {
        let can_have_marks = self.marks.is_some() || self.is_basic() && !self.is_table();
        let states = marks.map_or(2, |marks| marks.names().len() as u16);
        can_have_marks.then_some(Self { states, marks, ..*self })
    }

    /// Whether it has two states and looks only at the eight cells around, as the search for objects needs.
    pub(crate) const fn is_basic(&self) -> bool {
        self.states == 2 && !matches!(self.family, Family::Ranged(_))
    }

    pub(crate) const fn is_table(&self) -> bool {
        matches!(self.family, Family::Table(_))
    }

    /// Whether the states above 1 are dying cells.
    pub(crate) const fn has_dying_states(&self) -> bool {
        self.states > 2 && self.marks.is_none() && !self.is_table()
    }

    pub(in crate::life) fn source_table(&self) -> Option<&'static RuleTable> {
        if let Family::Table(table) = self.family { Some(table.get()) } else { None }
    }

    pub(crate) fn ranged(&self) -> Option<&'static RangedRule> {
        if let Family::Ranged(ranged) = self.family { Some(ranged.get()) } else { None }
    }

    /// How many columns and rows away a neighbour can be.
    pub(crate) fn reach(&self) -> u32 {
        self.ranged().map_or(1, |ranged| ranged.reach() as u32)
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

    /// What a state is called, in lower case unless a table says otherwise.
    pub(crate) fn state_name(&self, state: u8) -> Cow<'static, str> {
        let index = usize::from(state);
        if let Some(&name) = self.marks.and_then(|marks| marks.names().get(index)) {
            return name.into();
        }
        if let Some(table) = self.source_table()
            && let Some(Some(name)) = table.appearance.names.get(index)
        {
            return name.into();
        }
        if state == 0 {
            "empty".into()
        } else if self.is_table() && self.states > 2 {
            format!("state {state}").into()
        } else if state == 1 {
            "alive".into()
        } else {
            format!("dying {}", state - 1).into()
        }
    }

    /// The colour that a table gives a state.
    pub(crate) fn state_colour(&self, state: u8) -> Option<[u8; 3]> {
        *self.source_table()?.appearance.colours.get(usize::from(state))?
    }

    /// What a cell of this rule becomes when its grid is put under `other`.
    pub(in crate::life) fn converted_state(&self, state: u8, other: &Self) -> u8 {
        if self.marks == Some(Marks::Super) && other.marks == Some(Marks::History) {
            return Marks::in_history(state);
        }
        if self.is_annotated() {
            return if other.is_annotated() { state } else { state % 2 };
        }
        if self.marks != other.marks {
            return (state == 1).into();
        }
        if u16::from(state) < other.states { state } else { 0 }
    }

    /// Under marks or a table, the next state of the centre of nine cells, which are in reading order.
    pub(crate) fn next_state(&self, cells: [u8; 9], generation: u128) -> Option<u8> {
        if let Some(marks) = self.marks {
            return Some(marks.next(cells, &self.shown_table(generation), self.neighbourhood));
        }
        Some(self.source_table()?.tree.next(cells))
    }
}
