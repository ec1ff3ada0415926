//! Everything that a player can ask for. Keys, buttons, the mouse and tests all send these.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::*;

use super::ghost::Ghost;
use super::storage::EarlierBoard;
use super::{Origin, Purpose, Settings, Speed};
use crate::challenge::{Answer, Level};
use crate::format::Pattern;
use crate::library::own::Kept;
use crate::life::{Edges, Grid, PasteMode, Point, Rect, Rule, Soup, Transform};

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
    /// Go back by one generation.
    Back,
    /// Go to this generation.
    Seek(u128),
    /// Like `Seek`, as part of the same step to undo.
    ScrubTo(u128),
    /// End a run that has overshot this generation, as if it had stopped there.
    EndAt(u128),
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

    /// Take back the last step.
    Undo,
    /// Take the step that was taken back.
    Redo,

    /// Start a selection at this cell, or pick up the selection that holds it.
    BeginSelecting(Point),
    /// Stretch or move the selection to this cell.
    SelectTo(Point),
    /// Let go of the selection.
    EndSelecting,
    /// Select this rectangle, or nothing.
    Select(Option<Rect>),
    /// Select every cell.
    SelectAll,
    /// Copy the selection, and delete it.
    Cut,
    /// Put the selection on the clipboard.
    Copy,
    /// Note that this text, which stands for these cells, is ready for the clipboard.
    Copied(String, Box<Ghost>),
    /// Pick up what is on the clipboard.
    Paste,
    /// Empty the selection.
    Delete,
    /// Empty everything but the selection.
    Crop,
    /// Fill the selection at random.
    Fill(Soup),
    /// Turn or mirror the ghost, or else the selection.
    Transform(Transform),
    /// Pick up a pattern as a ghost.
    Hold(Box<Pattern>),
    /// Bring the ghost to this cell.
    HoverAt(Point),
    /// Let the ghost go on by one generation.
    AdvanceGhost,
    /// Put the ghost down.
    PutDown,
    /// Choose how a ghost meets the cells under it.
    SetPasteMode(PasteMode),

    /// Add the selection to the library under this name.
    Keep(String),
    /// Note that a pattern was added to the library.
    Kept(Box<Kept>),
    /// Take the player's pattern in this file out of the library.
    RemoveKept(PathBuf),
    /// Replace the board with a pattern from the library.
    OpenAlone(Box<Pattern>),
    /// Note that an unsaved board was put in a file before it was replaced.
    Shelved(EarlierBoard),
    /// Read a board from an earlier launch, and then resume it.
    Reopen(EarlierBoard),
    /// Replace the board with a stored one, which may have a seed.
    Resume(Box<(Pattern, Option<Grid>, Origin)>),
    /// Delete a board from an earlier launch.
    Discard(EarlierBoard),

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
    /// Note that the board was saved.
    Saved {
        /// Where.
        path: PathBuf,
        /// The board's chapter at the time.
        chapter: u64,
        /// What the format lost.
        losses: Vec<String>,
    },
    /// Replace the board with a pattern, which may have come from a file.
    Load(Box<Pattern>, Option<PathBuf>),

    /// Go to the Challenges tab.
    ShowChallenges,
    /// Go back to the sandbox, as it was left.
    ShowSandbox,
    /// Read a level from a file, and then play it.
    OpenLevel(PathBuf),
    /// Go to this level.
    Play(Arc<Level>),
    /// Go back to the start of the level, with these cells placed.
    Place(Answer),

    /// Write the selection, or else the view, to this PNG or GIF file.
    Export(PathBuf),
    /// Note that this file was exported.
    Exported(PathBuf),
    /// Find out what the selection, or else the board, is.
    Identify,

    /// Zoom in by this many notches, or out if negative, keeping still the point under a pixel.
    Zoom {
        /// How far.
        notches: f64,
        /// The pixel; the middle of the view if `None`.
        at: Option<DVec2>,
    },
    /// Drag the board by this many pixels.
    Pan(DVec2),
    /// Move the ghost one cell in this direction, or else the view one step.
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
    /// Keep fitting the pattern, or stop doing so.
    Follow,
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
    /// Marks and moves a rectangle.
    Select,
    /// Says what happens to a cell next. It draws too.
    Explain,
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
    /// The recipe for a random fill.
    Fill,
    /// A name for the selection, to keep it in the library.
    Keep,
    /// The unsaved boards of earlier launches.
    EarlierBoards,
    /// A field for a path.
    Path(Purpose),
}
