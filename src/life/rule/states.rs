//! Questions about a rule's states: what kind each is, how it looks, and what marks can be added or dropped.

use std::borrow::Cow;

use super::marks::{Marks, STILL_KILLER, WALL};
use super::value::Rule;

/// How a state that is not empty asks to be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StateLook {
    /// As any live cell.
    Alive,
    Dying,
    /// In this colour, which was chosen against the rule's [background](Rule::background).
    Coloured {
        colour: [u8; 3],
        is_alive: bool,
    },
    /// In any colour that tells it from the other states.
    Distinct,
}

impl Rule {
    /// Whether there are states besides empty and alive.
    pub(crate) const fn has_many_states(&self) -> bool {
        self.states > 2
    }

    /// Whether the states above 1 are dying cells.
    pub(crate) const fn has_dying_states(&self) -> bool {
        self.has_many_states() && self.marks.is_none() && !self.is_table()
    }

    /// Whether its states have meanings of their own, so that a change is neither a birth nor a death.
    pub(crate) const fn has_own_states(&self) -> bool {
        self.has_many_states() && self.is_table()
    }

    /// Whether it is a rule with two states, and marks on top.
    pub(crate) const fn has_marks(&self) -> bool {
        self.marks.is_some()
    }

    /// Whether it has marks that change nothing, apart from walls. Then the odd states are the live cells.
    pub(crate) fn has_annotations(&self) -> bool {
        self.marks.is_some_and(Marks::only_annotate)
    }

    pub(crate) fn is_alive(&self, state: u8) -> bool {
        if self.has_annotations() { state % 2 == 1 } else { state == 1 }
    }

    pub(crate) const fn is_dying(&self, state: u8) -> bool {
        state > 1 && self.has_dying_states()
    }

    /// Whether it is a mark that never comes alive, and kills the cells around it.
    pub(crate) fn is_wall(&self, state: u8) -> bool {
        state == WALL && self.has_annotations()
    }

    /// Whether it is a mark that a wall beside it wipes out, in place of any birth.
    pub(in crate::life) fn is_wiped_by_walls(&self, state: u8) -> bool {
        self.has_annotations() && state.is_multiple_of(2) && (state == 8 || state > 13)
    }

    /// The state that acts as this one does under the rule [for walls](Self::for_walls), if this rule has annotations.
    pub(crate) fn unannotated_state(&self, state: u8) -> u8 {
        if !self.has_annotations() {
            state
        } else if state == WALL {
            STILL_KILLER
        } else {
            state % 2
        }
    }

    /// The same rule without marks.
    pub(crate) fn without_marks(&self) -> Self {
        if self.has_marks() { self.with_marks(None) } else { *self }
    }

    /// The same rule with a state that acts as a wall, and none that leaves a trail.
    pub(in crate::life) fn for_walls(&self) -> Self {
        self.with_marks(Some(Marks::Investigator))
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
        } else if self.has_own_states() {
            format!("state {state}").into()
        } else if state == 1 {
            "alive".into()
        } else {
            format!("dying {}", state - 1).into()
        }
    }

    /// How a state that is not empty asks to be drawn.
    pub(crate) fn look_of(&self, state: u8) -> StateLook {
        if !self.has_many_states() || state == 1 && self.marks == Some(Marks::History) {
            StateLook::Alive
        } else if let Some(marks) = self.marks {
            StateLook::Coloured { colour: marks.colour(state), is_alive: self.is_alive(state) }
        } else if let Some(colour) = self.colour_in_table(state) {
            StateLook::Coloured { colour, is_alive: false }
        } else if state == 1 {
            StateLook::Alive
        } else if self.has_dying_states() {
            StateLook::Dying
        } else {
            StateLook::Distinct
        }
    }

    /// The colour of empty cells that its own colours were chosen against, unless that is plain dark.
    pub(crate) fn background(&self) -> Option<[u8; 3]> {
        self.colour_in_table(0)
    }

    fn colour_in_table(&self, state: u8) -> Option<[u8; 3]> {
        *self.source_table()?.appearance.colours.get(usize::from(state))?
    }

    /// What a cell of this rule becomes when its grid is put under `other`.
    pub(in crate::life) fn converted_state(&self, state: u8, other: &Self) -> u8 {
        if self.marks == Some(Marks::Super) && other.marks == Some(Marks::History) {
            return Marks::in_history(state);
        }
        if self.has_annotations() {
            return if other.has_annotations() { state } else { state % 2 };
        }
        if self.marks != other.marks {
            return (state == 1).into();
        }
        if u16::from(state) < other.states { state } else { 0 }
    }
}

#[cfg(feature = "game")]
impl Rule {
    /// Whether it only marks that a live cell has been there.
    pub(crate) fn is_trail(&self, state: u8) -> bool {
        self.has_annotations() && Marks::in_history(state) == super::marks::ENVELOPE
    }

    /// The same rule with History's marks, if it can have marks.
    pub(crate) fn with_history(&self) -> Option<Self> {
        self.can_have_marks().then(|| self.with_marks(Some(Marks::History)))
    }

    /// Whether it is `other` with marks that has all of `other`'s states, and more.
    pub(crate) fn adds_marks_to(&self, other: &Self) -> bool {
        let has_more =
            matches!((other.marks, self.marks), (None, Some(_)) | (Some(Marks::History), Some(Marks::Super)));
        has_more && self.without_marks() == other.without_marks()
    }
}
