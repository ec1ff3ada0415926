//! Commands that move the cursor, and act on its cell as the pointer would.

use bevy::ecs::system::SystemParam;
use bevy::math::DVec2;
use bevy::prelude::*;

use super::state::{Cursor, Gesture, home, way_into_view};
use crate::game::document::{Ability, Board, BoardInput, View};
use crate::game::editing::{self, EditCommand, Hand, Tool};
use crate::game::labels::{self, LabelCommand};
use crate::game::simulation::{self, RunCommand};
use crate::game::solver::{self, Solver, SolverCommand};
use crate::game::stage::{PointedPixel, Stage};
use crate::life::{Point, Rect};

/// With fewer pixels to a cell than this, the arrows move the view.
const SMALLEST_CELL: f64 = 3.0;

/// What a player can do with the cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CursorCommand {
    /// Show it, or move it by so many cells to the right and down.
    Move(i64, i64),
    /// Stretch a selection that way, or move the cells of one that was there before.
    Stretch(i64, i64),
    /// Put down what is in hand, accept the solver's answer, or click its cell. Otherwise, start or stop.
    Press,
    /// Show it.
    Show,
    /// Hide it.
    Hide,
}

#[derive(SystemParam)]
pub struct Pointing<'w, 's> {
    cursor: ResMut<'w, Cursor>,
    view: ResMut<'w, View>,
    pointed: ResMut<'w, PointedPixel>,
    board: Res<'w, Board>,
    hand: Res<'w, Hand>,
    solver: Res<'w, Solver>,
    stage: Res<'w, Stage>,
    commands: Commands<'w, 's>,
}

pub fn handle(In(command): In<CursorCommand>, mut pointing: Pointing) {
    match command {
        CursorCommand::Move(dx, dy) => pointing.move_by(dx, dy),
        CursorCommand::Stretch(dx, dy) => pointing.stretch(dx, dy),
        CursorCommand::Press => pointing.press(),
        CursorCommand::Show => pointing.show(),
        CursorCommand::Hide => {
            pointing.hide();
        }
    }
}

/// Hides the cursor, and returns whether it was shown.
pub fn cancel(mut pointing: Pointing) -> bool {
    pointing.hide()
}

impl Pointing<'_, '_> {
    fn edit(&mut self, command: EditCommand) {
        self.commands.run_system_cached_with(editing::handle, command);
    }

    fn show(&mut self) {
        let remembered = self.cursor.cell.filter(|&cell| self.view.shows(cell));
        self.cursor.is_shown = true;
        self.go_to(remembered.unwrap_or_else(|| home(&self.board, &self.view)));
    }

    fn hide(&mut self) -> bool {
        self.end_gesture();
        std::mem::take(&mut self.cursor.is_shown)
    }

    fn go_to(&mut self, cell: Point) {
        let cell = self.board.grid().edges().area().nearest(cell);
        let way = way_into_view(cell, &self.view, &self.stage);
        if way != DVec2::ZERO {
            self.view.pan(way);
        }
        self.cursor.cell = Some(cell);
        self.pointed.0 = Some(self.view.middle_of(cell));
        match self.cursor.gesture {
            Some(Gesture::Drawing) => self.edit(EditCommand::StrokeTo(cell)),
            Some(Gesture::Selecting) => self.edit(EditCommand::SelectTo(cell)),
            Some(Gesture::Stretching(from)) => {
                self.edit(EditCommand::Select(Some(Rect::spanning(from, cell))));
            }
            None if self.hand.is_holding() => self.edit(EditCommand::HoverAt(cell)),
            None => {}
        }
    }

    fn move_by(&mut self, dx: i64, dy: i64) {
        if self.cursor.is_lent_to_mode {
            return self.commands.trigger(BoardInput::Step(dx));
        }
        self.cursor.gesture.take_if(|gesture| matches!(gesture, Gesture::Stretching(_)));
        let is_aimed_by_pointer = self.pointed.0.is_some() && !self.cursor.is_shown;
        let is_too_small = self.view.cell_size() < SMALLEST_CELL;
        if self.hand.is_holding() && (is_aimed_by_pointer || is_too_small) {
            self.edit(EditCommand::Nudge(dx, dy));
        } else if is_too_small {
            self.view.nudge(dx, dy);
        } else if let Some(cell) = self.cursor.cell() {
            self.go_to(cell.offset(dx, dy));
        } else {
            self.show();
        }
    }

    fn stretch(&mut self, dx: i64, dy: i64) {
        if !self.board.permissions().allows(Ability::Play) {
            return self.move_by(dx, dy);
        }
        let is_idle = self.cursor.gesture.is_none();
        if is_idle && (self.board.selection().is_some() || self.hand.ghost.is_some()) {
            if self.hand.ghost.is_none()
                && let Some(cell) = self.cursor.cell()
            {
                self.go_to(cell.offset(dx, dy));
            }
            return self.edit(EditCommand::MoveCells(dx, dy));
        }
        let Some(cell) = self.cursor.cell() else { return self.move_by(dx, dy) };
        self.cursor.gesture.get_or_insert(Gesture::Stretching(cell));
        self.go_to(cell.offset(dx, dy));
    }

    fn press(&mut self) {
        if self.end_gesture() {
            return;
        }
        if self.hand.is_holding() {
            return self.edit(EditCommand::PutDown);
        }
        let is_painting = self.hand.tool == Tool::Paint && self.cursor.cell().is_some();
        if self.solver.can_accept() && !is_painting {
            return self.commands.run_system_cached_with(solver::handle, SolverCommand::Accept);
        }
        match self.cursor.cell() {
            Some(cell) => self.click(cell),
            None => self.commands.run_system_cached_with(simulation::handle, RunCommand::StartOrStop),
        }
    }

    fn click(&mut self, cell: Point) {
        match self.hand.tool {
            Tool::Select => {
                self.cursor.gesture = Some(Gesture::Selecting);
                self.edit(EditCommand::BeginSelecting(cell));
            }
            Tool::Label => self.commands.run_system_cached_with(labels::handle, self.label_command(cell)),
            Tool::Draw if self.hand.draws_figures() => {
                self.cursor.gesture = Some(Gesture::Drawing);
                self.edit(EditCommand::BeginStroke(cell));
            }
            Tool::Draw
            | Tool::Explain
            | Tool::Eyedropper
            | Tool::Paint
            | Tool::Pan
            | Tool::Flood
            | Tool::Lanes => {
                self.edit(EditCommand::BeginStroke(cell));
                self.edit(EditCommand::EndStroke);
            }
        }
    }

    /// Rewords the label on this cell, or else adds one.
    fn label_command(&self, cell: Point) -> LabelCommand {
        let origin = self.board.label_origin();
        let generation = self.board.grid().generation();
        let mut cells = self.board.labels().iter().map(|label| label.cell_at(generation));
        let index = cells.position(|at| at.map(|at| at.offset(origin.x, origin.y)) == Some(cell));
        index.map_or(LabelCommand::Begin(cell), LabelCommand::Open)
    }

    /// Ends the gesture, and returns whether there was one.
    fn end_gesture(&mut self) -> bool {
        let gesture = self.cursor.gesture.take();
        match gesture {
            Some(Gesture::Drawing) => self.edit(EditCommand::EndStroke),
            Some(Gesture::Selecting) => self.edit(EditCommand::EndSelecting),
            Some(Gesture::Stretching(_)) | None => {}
        }
        gesture.is_some()
    }
}
