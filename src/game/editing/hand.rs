//! What the player's pointer holds and does.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::ghost::Ghost;
use super::pen::{Mirror, Pen};
use super::resizing::Grip;
use crate::building::Region;
use crate::game::document::{Edited, Editor, Interrupted, Version, View};
use crate::game::stage::PointedPixel;
use crate::life::{PasteMode, Point, Rect};

/// What the left button does on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    /// Adds, moves and changes labels.
    Label,
    /// Takes the state to draw from a cell.
    Eyedropper,
    /// Paints cells as surely alive or dead, for Find a pattern. The board does not change.
    Paint,
    /// Fills a space, or empties a patch of cells.
    Flood,
    /// Shows the lane of a spaceship, and chooses it.
    Lanes,
}

/// How a rectangle changes the selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Amendment {
    /// It joins the selection.
    Add,
    /// It is taken out.
    Take,
}

/// Announces a click with [`Tool::Lanes`].
#[derive(Event)]
pub struct LaneClicked(pub Point);

/// Announces that the ghost is about to be put down.
#[derive(Event)]
pub struct AboutToLand;

/// Announces what the player did with [`Tool::Paint`].
#[derive(Event, Clone)]
pub enum PaintInput {
    Begin(Point),
    /// The stroke has gone on over these cells.
    Over(Vec<Point>),
    Undo,
}

/// The tool, and any cells that the player is holding. A paste or a stamp can be carried from tab to tab.
#[derive(Resource, Default)]
pub struct Hand {
    /// What the left button does when nothing is held.
    pub tool: Tool,
    /// The floating cells.
    pub ghost: Option<Ghost>,
    /// How they meet the cells that are there.
    pub mode: PasteMode,
    /// The state that was last picked to draw.
    pub state: Option<u8>,
    pub(super) drag: Option<Drag>,
    /// The selection as it was when a drag began to amend it.
    pub(super) amended: Option<Region>,
    pub(super) shows_pens: bool,
    /// Whether the player has drawn on a running board since the launch.
    pub(super) has_drawn_while_running: bool,
    pub(super) pen: Pen,
    pub(super) mirror: Option<Mirror>,
    /// The cell that the pointer has stayed on since an edit. Another click there is not what the player has in mind.
    pub(in crate::game) just_edited: Option<Point>,
    /// The cell that the last stroke began by emptying, and the board that this left.
    pub(super) last_erased: Option<(Point, Version)>,
}

impl Hand {
    /// Takes up a tool, and lets go of any ghost.
    pub(in crate::game) fn take_tool(&mut self, tool: Tool) {
        self.tool = tool;
        self.ghost = None;
    }

    /// Draws freehand again, with no symmetry.
    pub(in crate::game) fn put_pens_away(&mut self) {
        if self.tool == Tool::Flood {
            self.tool = Tool::Draw;
        }
        self.shows_pens = false;
        self.pen = Pen::Freehand;
        self.mirror = None;
    }

    /// Whether a paste or a stamp is in hand. A selection that is being dragged is neither.
    pub(in crate::game) fn is_holding(&self) -> bool {
        self.ghost.as_ref().is_some_and(|ghost| ghost.source().is_none())
    }

    /// Whether the pen's stroke needs two ends.
    pub(in crate::game) fn draws_figures(&self) -> bool {
        self.pen != Pen::Freehand
    }

    /// How far the pointer has been dragged, in cells to the right and down.
    pub(in crate::game) fn dragged_by(&self) -> Option<(i64, i64)> {
        self.drag.map(|Drag { from, at, .. }| (at.x.saturating_sub(from.x), at.y.saturating_sub(from.y)))
    }
}

/// The pointer with its button held down.
#[derive(Clone, Copy)]
pub(super) struct Drag {
    pub kind: DragKind,
    pub from: Point,
    pub at: Point,
}

impl Drag {
    pub fn new(kind: DragKind, from: Point) -> Self {
        Self { kind, from, at: from }
    }
}

#[derive(Clone, Copy)]
pub(super) enum DragKind {
    /// It paints this state as it goes.
    Stroke(u8),
    /// It paints a line or a rectangle in this state when it ends.
    Figure(u8),
    /// It announces the cells that it passes.
    Painting,
    Selecting,
    Amending(Amendment),
    Moving,
    /// It holds these edges of what was this rectangle.
    Resizing(Grip, Rect),
}

/// The hand, and the document that it works on.
#[derive(SystemParam)]
pub struct Editing<'w, 's> {
    pub editor: Editor<'w, 's>,
    pub hand: ResMut<'w, Hand>,
    pub pointed: Res<'w, PointedPixel>,
}

pub(super) fn note_edited_cell(
    _: On<Edited>,
    mut hand: ResMut<Hand>,
    pointed: Res<PointedPixel>,
    view: Res<View>,
) {
    hand.just_edited = pointed.0.map(|pixel| view.cell_at(pixel));
}

pub(super) fn forget_edited_cell(mut hand: ResMut<Hand>, pointed: Res<PointedPixel>, view: Res<View>) {
    hand.just_edited.take_if(|cell| Some(*cell) != pointed.0.map(|pixel| view.cell_at(pixel)));
}

pub(super) fn end_drag(_: On<Interrupted>, mut hand: ResMut<Hand>) {
    hand.drag = None;
    hand.ghost.take_if(|ghost| ghost.source().is_some());
}
