//! What a rule can do to a cell.

use std::fmt;
use std::ops::RangeInclusive;

use crate::life::{Point, Rule};
use crate::number_text::counted;

/// What the rule does to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// It is alive and stays so.
    Survives,
    /// It has fewer live neighbours than any cell that survives.
    DiesOfUnderpopulation,
    /// It has more live neighbours than any cell that survives.
    DiesOfOverpopulation,
    /// It is alive, and fails to survive for another reason.
    Dies,
    /// It is dead and comes alive.
    IsBorn,
    /// It is dead and stays so.
    StaysDead,
    /// It is in a dying state, and moves on to the next whatever is around it.
    Fades,
    /// A table or Investigator gives it another state.
    Changes,
    /// A table or Investigator leaves it as it is.
    Stays,
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Survives => "Survives",
            Self::DiesOfUnderpopulation => "Dies of underpopulation",
            Self::DiesOfOverpopulation => "Dies of overpopulation",
            Self::Dies => "Dies",
            Self::IsBorn => "Will be born",
            Self::StaysDead => "Stays dead",
            Self::Fades => "Fades",
            Self::Changes => "Changes",
            Self::Stays => "Stays as it is",
        })
    }
}

/// One cell's next generation. See [`explain`](crate::analysis::explain()).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// What the rule does to it. Where [`Rule::is_inverted_at`] holds, the live cells are those that look empty.
    pub fate: Fate,
    /// Why, in plain words.
    pub reason: String,
    /// The state that the next grid shows for it.
    pub next_state: u8,
    /// Its neighbours on the board, those across a joined edge included. None are listed beyond a range of 25.
    pub neighbours: Vec<Point>,
    /// How many neighbours are alive.
    pub live_neighbours: u32,
}

impl Fate {
    /// `surviving` goes from the lowest to the highest count with which any cell survives.
    pub(super) fn of<T: Ord>(
        is_alive: bool,
        is_alive_next: bool,
        count: T,
        surviving: Option<RangeInclusive<T>>,
    ) -> Self {
        match (is_alive, is_alive_next, surviving) {
            (true, true, _) => Self::Survives,
            (false, true, _) => Self::IsBorn,
            (false, false, _) => Self::StaysDead,
            (true, false, Some(surviving)) if count < *surviving.start() => Self::DiesOfUnderpopulation,
            (true, false, Some(surviving)) if count > *surviving.end() => Self::DiesOfOverpopulation,
            (true, false, _) => Self::Dies,
        }
    }

    /// The state that follows `state` with this fate, before any inversion.
    pub(super) fn next_state(self, state: u8, rule: &Rule) -> u8 {
        match self {
            Self::Survives | Self::IsBorn => 1,
            Self::StaysDead => 0,
            _ => ((u16::from(state) + 1) % rule.states()) as u8,
        }
    }
}

/// A fate, and why.
pub(super) struct Judgement {
    pub fate: Fate,
    pub reason: String,
}

impl Judgement {
    pub fn of_dying_cell(state: u8, rule: &Rule) -> Self {
        let left = counted((rule.states() - u16::from(state)).into(), "generation");
        Self {
            fate: Fate::Fades,
            reason: format!("Dying, whatever its neighbours do. It is empty in {left}."),
        }
    }
}
