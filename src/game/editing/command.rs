//! Commands that change cells.

use super::covering::Tiling;
use super::hand::{Amendment, Tool};
use super::pen::Pen;
use super::resizing::Grip;
use crate::format::{Info, Pattern};
use crate::life::{PasteMode, Point, Rect, Soup, Symmetry, Transform};

/// One side of the selection's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The selection.
    Inside,
    /// All the rest.
    Outside,
}

/// What a player can do with cells.
#[derive(Clone, Debug, PartialEq)]
pub enum EditCommand {
    /// Choose what the left button does.
    SetTool(Tool),
    /// Toggle this cell, and paint its new state from here on.
    BeginStroke(Point),
    /// Paint a line to this cell.
    StrokeTo(Point),
    /// Lift the pen.
    EndStroke,
    /// Pick up the object at this cell, which has just been clicked once.
    DoubleClick(Point),
    /// Show the choice of pens and symmetry, or hide it and draw plainly again.
    TogglePens,
    /// Choose what a stroke draws.
    SetPen(Pen),
    /// Repeat what is drawn, about the middle of the selection or else of the view.
    SetSymmetry(Symmetry),
    /// Change the pattern's name, author and comments.
    Describe(Box<Info>),
    /// Empty the board.
    Clear,
    /// Fill the board, or on a large one the view, at random.
    Random,

    /// Take back the last step.
    Undo,
    /// Take the step that was taken back.
    Redo,

    /// Start a selection at this cell, or pick up the selection that holds it.
    BeginSelecting(Point),
    /// Start a rectangle at this cell that joins the selection, or is taken from it.
    BeginAmending(Amendment, Point),
    /// Add this rectangle to the selection, or take it away.
    Amend(Amendment, Rect),
    /// Take hold of the selection's edges at this cell.
    BeginResizing(Grip, Point),
    /// Stretch or move the selection to this cell.
    SelectTo(Point),
    /// Let go of the selection.
    EndSelecting,
    /// Select this rectangle, or nothing.
    Select(Option<Rect>),
    /// Select every cell.
    SelectAll,
    /// Select the smallest rectangle around the selected cells.
    Shrink,
    /// Move the selection by so many cells, with those that are in it.
    MoveCells(i64, i64),
    /// Move the selection by so many cells, and leave those that are in it.
    MoveFrame(i64, i64),
    /// Advance only this part by so many generations.
    AdvancePart(Part, u128),
    /// Stop advancing a part.
    StopAdvancingPart,
    /// Copy the selection, and delete it.
    Cut,
    /// Put the selection on the clipboard.
    Copy,
    /// Pick up what is on the clipboard.
    Paste,
    /// Empty the selection.
    Delete,
    /// Empty everything but the selection.
    Crop,
    /// Fill the selection at random.
    Fill(Soup),
    /// Cover the selection with copies of a tile.
    Tile(Tiling),
    /// Empty the selected cells, and fill the empty ones.
    Invert,
    /// Turn a ghost that has snapped to the next way that fits.
    NextWay,
    /// Turn or mirror the ghost, or else the selection.
    Transform(Transform),
    /// Pick up a pattern as a ghost.
    Hold(Box<Pattern>),
    /// Bring the ghost to this cell.
    HoverAt(Point),
    /// Let the ghost go on by one generation.
    AdvanceGhost,
    /// Take the ghost back by one generation, if it is periodic.
    RewindGhost,
    /// Put the ghost down.
    PutDown,
    /// Put a copy of the ghost down, and keep it in hand.
    Stamp,
    /// Choose how a ghost meets the cells under it.
    SetPasteMode(PasteMode),
    /// Move the ghost one cell in this direction, or else the view one step.
    Nudge(i64, i64),
    /// Let go of the ghost, or of a paste that is still being read, and put nothing down.
    EmptyHand,
}
