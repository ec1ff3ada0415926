//! Where the cursor is, and what it has begun.

use bevy::math::DVec2;
use bevy::prelude::*;

use crate::game::document::{Board, DocumentShown, Interrupted, View};
use crate::game::editing::Hand;
use crate::game::stage::{PointedPixel, Stage};
use crate::life::{Point, Rect};

/// The middle of the cursor's cell stays so many points from the edges of the view, clear of the tools.
const MARGIN: DVec2 = DVec2::new(14.0, 52.0);

/// The cell that the keys work on.
#[derive(Resource, Default)]
pub struct Cursor {
    /// It appears with an arrow key, and goes when the pointer is used.
    pub(super) is_shown: bool,
    /// It is remembered while the cursor is hidden.
    pub(super) cell: Option<Point>,
    pub(super) gesture: Option<Gesture>,
    /// Whether Left and Right go to the mode, as `BoardInput::Step`.
    pub(in crate::game) is_lent_to_mode: bool,
    /// How often the board has asked for the focus, which it does for a new document or a pattern in hand.
    pub(super) focus_requests: u64,
    was_holding: bool,
}

/// Something that takes several keys.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gesture {
    /// A line or a rectangle, between one Enter and the next.
    Drawing,
    /// A selection that is being made or moved, likewise.
    Selecting,
    /// A selection that Shift and the arrows stretch from this cell.
    Stretching(Point),
}

impl Cursor {
    /// Its cell, while it is shown.
    pub fn cell(&self) -> Option<Point> {
        if self.is_shown && !self.is_lent_to_mode { self.cell } else { None }
    }

    /// Whether Shift and the arrows are stretching a selection.
    pub(in crate::game) fn is_stretching(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Stretching(_)))
    }

    /// Whether the next Enter ends a drag.
    pub(in crate::game) fn is_dragging(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Drawing | Gesture::Selecting))
    }
}

/// Where the cursor first appears: in the middle of what can be edited.
pub(super) fn home(board: &Board, view: &View) -> Point {
    let middle = board.permissions().work_area().map_or(view.centre(), Rect::centre);
    board.grid().edges().area().nearest(middle)
}

/// The pixels from a cell to the nearest place where the cursor may be.
pub(super) fn way_into_view(cell: Point, view: &View, stage: &Stage) -> DVec2 {
    let area = view.area();
    let margin = (MARGIN * stage.pixels_per_point).min(area.half_size().as_dvec2());
    let pixel = view.middle_of(cell);
    pixel.max(area.min.as_dvec2() + margin).min(area.max.as_dvec2() - margin) - pixel
}

pub(super) fn reset(_: On<DocumentShown>, mut cursor: ResMut<Cursor>) {
    cursor.cell = None;
    cursor.is_lent_to_mode = false;
    cursor.focus_requests += 1;
}

pub(super) fn end_gesture(_: On<Interrupted>, mut cursor: ResMut<Cursor>) {
    cursor.gesture = None;
}

/// The cursor goes along when the view moves, and stands in for the pointer.
pub(super) fn keep_in_view(
    board: Res<Board>,
    view: Res<View>,
    stage: Res<Stage>,
    hand: Res<Hand>,
    mut cursor: ResMut<Cursor>,
    mut pointed: ResMut<PointedPixel>,
) {
    if hand.is_holding() && !cursor.was_holding {
        cursor.focus_requests += 1;
    }
    cursor.was_holding = hand.is_holding();
    if !cursor.is_shown {
        return;
    }
    let cell = cursor.cell.unwrap_or_else(|| home(&board, &view));
    let in_view = if view.shows(cell) {
        cell
    } else {
        view.cell_at(view.middle_of(cell) + way_into_view(cell, &view, &stage))
    };
    cursor.cell = Some(board.grid().edges().area().nearest(in_view));
    if let Some(cell) = cursor.cell() {
        pointed.0 = Some(view.middle_of(cell));
    }
}
