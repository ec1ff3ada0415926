//! What a document permits. A mode gives its document these, so that no feature needs to know the mode.

use bevy::prelude::Event;

use crate::life::{Grid, Point, Rect};

/// Something that a mode may turn off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ability {
    /// Filling the board at random.
    Random,
    /// Changing the rule or the board's edges.
    ChangeRules,
    /// Pasting in any way but adding.
    PasteModes,
    /// Identify, and finding out when the board settles.
    Analysis,
    /// Find a fit, the solver, picking objects up, advancing part of the board, and naming the pattern.
    Building,
    /// Opening, closing and switching tabs.
    Tabs,
    /// Changing cells and running the board. Without it the mode does both, and is told of each [`BoardInput`].
    Play,
}

/// Announces what the player did to a board that only its mode may change.
#[derive(Event, Clone, Copy)]
pub enum BoardInput {
    Click(Point),
    Undo,
    /// Space or Enter.
    Confirm,
    /// The Stop button.
    Stop,
    /// Right or Left, as 1 or -1, while the mode has borrowed them from the cursor.
    Step(i64),
}

/// What a click of the pen does.
pub enum Click {
    /// It begins a stroke.
    Draw,
    /// Nothing, for this reason.
    Refuse(String),
    /// It goes back to the last edit, since only that can be changed.
    Reset,
    /// It picks up a pattern, and leaves the rest on the board.
    PickUp { pattern: Box<Grid>, rest: Box<Grid> },
}

/// The limits on a document. The defaults permit everything.
pub trait Permissions: Send + Sync {
    fn allows(&self, _: Ability) -> bool {
        true
    }

    /// Why an edit may not lead to this grid, if it may not.
    fn refusal_of(&self, _: &Grid) -> Option<String> {
        None
    }

    /// Whether a stroke paints this cell, or passes over it.
    fn may_paint(&self, _: Point) -> bool {
        true
    }

    fn click(&self, _: &Grid, _: Point) -> Click {
        Click::Draw
    }

    /// What Clear leaves, if not an empty board.
    fn cleared(&self) -> Option<Grid> {
        None
    }

    /// How many generations Foresight may look ahead, if it may at all.
    fn horizon(&self) -> Option<u128> {
        Some(crate::foresight::HORIZON)
    }

    /// What Foresight says about the goal, if there is one, for this grid. It may take a while.
    fn goal_foreseen(&self, _: &Grid) -> Option<String> {
        None
    }

    /// The cells that a goal is about.
    fn target(&self) -> Option<Rect> {
        None
    }

    /// The only part of the board that can be edited, which cards keep clear of.
    fn work_area(&self) -> Option<Rect> {
        None
    }
}

pub(super) struct Everything;

impl Permissions for Everything {}

/// For a board that only its mode may change.
pub struct ModeOnly;

impl Permissions for ModeOnly {
    fn allows(&self, _: Ability) -> bool {
        false
    }

    fn refusal_of(&self, _: &Grid) -> Option<String> {
        Some("That is for the sandbox.".into())
    }

    fn horizon(&self) -> Option<u128> {
        None
    }
}

/// For a board that a script is working on.
pub(super) struct Lent;

impl Permissions for Lent {
    fn allows(&self, ability: Ability) -> bool {
        ability == Ability::Tabs
    }

    fn refusal_of(&self, _: &Grid) -> Option<String> {
        Some(LENT.into())
    }

    fn horizon(&self) -> Option<u128> {
        None
    }
}

/// What the player is told who tries to change such a board.
pub const LENT: &str = "A script is working on this board. Esc stops it.";

/// For the empty board that stands in for a tab which cannot be opened.
pub(super) struct TabsOnly;

impl Permissions for TabsOnly {
    fn allows(&self, ability: Ability) -> bool {
        ability == Ability::Tabs
    }

    fn refusal_of(&self, _: &Grid) -> Option<String> {
        Some("This tab is not open.".into())
    }

    fn horizon(&self) -> Option<u128> {
        None
    }
}
