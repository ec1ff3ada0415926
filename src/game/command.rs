//! Everything that a player can ask for. Keys, buttons, the mouse and tests all send these.

use std::path::PathBuf;

use bevy::math::DVec2;
use bevy::prelude::*;

use super::{Purpose, Settings, Speed};
use crate::format::Pattern;
use crate::life::{Edges, Point, Rule};

/// One request.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum Command {
    /// Run until stopped.
    Start,
    /// Interrupt whatever is running.
    Stop,
    /// Stop if running, and start if not.
    StartOrStop,
    /// Run for exactly this many generations.
    Advance(u128),
    /// Go on by one generation.
    Step,
    /// Go back to the grid as last seeded.
    Reset,
    /// Play at this speed.
    SetSpeed(Speed),
    /// Go this many notches faster, or slower if negative.
    ChangeSpeed(isize),

    /// Toggle this cell, and paint its new state from here on.
    BeginStroke(Point),
    /// Paint a line to this cell.
    StrokeTo(Point),
    /// Lift the pen.
    EndStroke,
    /// Empty the board.
    Clear,
    /// Fill the board, or on a large one the view, at random.
    Random,
    /// Move the cells to another board.
    SetEdges(Edges),
    /// Follow another rule.
    SetRule(Rule),
    /// Change the rule and the board at once.
    SetWorld(Rule, Edges),

    /// Let the player choose a file.
    AskForPath(Purpose),
    /// Read a file, and then load it.
    Open(PathBuf),
    /// Read the clipboard's text, and then load it.
    OpenClipboard,
    /// Save to the board's file, or ask for one.
    Save,
    /// Save to this file.
    SaveTo(PathBuf),
    /// Note that the board was saved to this file, and what its format lost.
    Saved(PathBuf, Vec<String>),
    /// Replace the board with a pattern, which may have come from a file.
    Load(Box<Pattern>, Option<PathBuf>),

    /// Zoom in by this many notches, or out if negative, keeping still the point under a pixel.
    Zoom {
        /// How far.
        notches: f64,
        /// The pixel; the middle of the view if `None`.
        at: Option<DVec2>,
    },
    /// Drag the board by this many pixels.
    Pan(DVec2),
    /// Move the view one step in this direction.
    Nudge(i64, i64),
    /// Put a cell in the middle of the view.
    Look {
        /// The cell.
        at: Point,
        /// Pixels to a cell.
        cell_size: f64,
    },
    /// Show the whole pattern.
    Fit,
    /// Choose what the left button does.
    SetTool(Tool),
    /// Replace the settings.
    Configure(Box<Settings>),
    /// Open a dialog.
    Show(Dialog),
    /// Close or abandon whatever is foremost.
    Cancel,
    /// Remove the notice with this text.
    Dismiss(String),
    /// Close the game.
    Quit,
}

/// What the left button does on the board.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    /// Toggles and paints cells.
    #[default]
    Draw,
    /// Drags the view.
    Pan,
}

/// The dialog that is open.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialog {
    /// None is.
    #[default]
    Closed,
    /// The rules, the mouse and the keys.
    Help,
    /// A field for a path.
    Path(Purpose),
}
