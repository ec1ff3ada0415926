//! Layers as the shell or the window hands them over, and gets them back. Coordinates are Petri's.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::sent_grid;
use super::view::ScriptView;
use crate::format::{Info, Pattern};
use crate::life::{Grid, Point, Rect};

/// A state, with the red, green and blue that a script gave it.
pub type StateColour = (u8, [u8; 3]);

/// What a layer holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tab {
    /// The generation that it has reached.
    #[serde(with = "sent_grid")]
    pub grid: Grid,
    /// The grid as it was last edited, if it has run since.
    #[serde(with = "sent_grid::optional")]
    pub seed: Option<Grid>,
    /// The name, author and comments.
    pub info: Info,
    /// The file that it was opened from.
    pub file: Option<PathBuf>,
    /// The corners of the selection.
    pub selection: Option<[Point; 2]>,
    /// The colours that the script gave to states.
    pub colours: Vec<StateColour>,
    /// Whether the script has begun it afresh, with `new` or `open`.
    pub is_fresh: bool,
    /// What it shows, unless nothing has been chosen.
    pub view: Option<ScriptView>,
}

impl Tab {
    /// A layer that holds only this pattern.
    pub fn of(pattern: Pattern) -> Self {
        Self {
            grid: pattern.grid,
            seed: None,
            info: pattern.info,
            file: None,
            selection: None,
            colours: Vec::new(),
            is_fresh: false,
            view: None,
        }
    }

    /// The selection.
    pub fn selected(&self) -> Option<Rect> {
        self.selection.map(|[first, last]| Rect::spanning(first, last))
    }
}

/// One layer of a [`Snapshot`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TabState {
    /// Names the layer wherever it is moved. Those that the script began with have their first places as keys.
    pub key: usize,
    /// `None` if the script has not looked at it, or if it is as in the snapshot before.
    pub tab: Option<Tab>,
    /// How often the script has changed its view.
    pub view_changes: u64,
}

/// All the layers at one moment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// From the left.
    pub tabs: Vec<TabState>,
    /// The place of the one in front.
    pub current: usize,
    /// The state that the pen draws.
    pub drawing_state: u8,
}

/// What the player sees of the layer in front.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sight {
    /// Which layer that is.
    pub key: usize,
    /// How many of the script's changes of its view have been shown. A later one outdates this sight.
    pub view_changes: u64,
    /// Where the player has moved to.
    pub view: ScriptView,
    /// The width and height of the board's part of the window.
    pub pixels: [u32; 2],
    /// The cell under the pointer.
    pub pointer: Option<Point>,
    /// The state that the player picked last during the run, and how many have been picked.
    pub picked_state: (u8, u64),
}
