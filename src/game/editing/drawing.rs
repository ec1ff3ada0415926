//! Drawing on the board, and starting it afresh.

use super::hand::{Drag, DragKind, Editing, Hand, LaneClicked, PaintInput, Tool};
use super::pen::{Mirror, Pen};
use crate::game::document::{Ability, Click, Contents, Gesture};
use crate::life::{Grid, Point, Rect, Rule, Soup, Symmetry};

/// Random fills no more than this many cells along a side, so that it is done within a frame.
const LARGEST_RANDOM_SIDE: u32 = 2048;
const RANDOM_PERCENT: u8 = 35;

impl Hand {
    /// The state that the pens draw under this rule.
    pub(in crate::game) fn state_under(&self, rule: &Rule) -> u8 {
        // With two states there is no palette to show another choice, or to take it back.
        self.state.filter(|&state| rule.has_many_states() && u16::from(state) < rule.states()).unwrap_or(1)
    }

    /// A click gives a cell the pens' state, and empties one that has it already.
    pub(super) fn state_after_click(&self, grid: &Grid, cell: Point) -> u8 {
        let state = self.state_under(grid.rule());
        if grid.state(cell) == state { 0 } else { state }
    }
}

impl Editing<'_, '_> {
    pub(super) fn begin_stroke(&mut self, cell: Point) {
        if self.hand.tool == Tool::Lanes {
            return self.editor.commands.trigger(LaneClicked(cell));
        }
        if self.editor.view.cell_size() < 1.0 {
            return self.editor.notices.tell("Zoom in to draw: here a pixel holds many cells.");
        }
        self.end_stroke();
        if self.hand.tool == Tool::Paint {
            self.hand.drag = Some(Drag::new(DragKind::Painting, cell));
            return self.editor.commands.trigger(PaintInput::Begin(cell));
        }
        if self.hand.tool == Tool::Flood {
            return self.flood(cell);
        }
        self.warn_once_if_running();
        let board = &self.editor.board;
        if self.hand.tool == Tool::Eyedropper {
            self.hand.state = Some(board.grid().state(cell));
            self.hand.tool = Tool::Draw;
            return;
        }
        match board.permissions().click(board.grid(), cell) {
            Click::Draw => {
                let before = board.grid().state(cell);
                let state = self.hand.state_after_click(board.grid(), cell);
                let is_freehand = self.hand.pen == Pen::Freehand;
                let kind = if is_freehand { DragKind::Stroke(state) } else { DragKind::Figure(state) };
                self.hand.drag = Some(Drag::new(kind, cell));
                self.stroke_to(cell);
                let is_toggled =
                    state == 0 && before == self.hand.state_under(self.editor.board.grid().rule());
                let has_erased = is_toggled && before != 0 && is_freehand;
                self.hand.last_erased = has_erased.then(|| (cell, self.editor.board.version()));
            }
            Click::Reset => self.editor.reset(),
            Click::Refuse(reason) => self.editor.notices.tell(reason),
            Click::PickUp { pattern, rest } => {
                self.editor.restart_with(*rest);
                self.hold(&(*pattern).into());
            }
        }
    }

    /// A newcomer does not see why each click vanishes.
    fn warn_once_if_running(&mut self) {
        let is_free_play = self.editor.board.permissions().allows(Ability::Building);
        if is_free_play && self.editor.playback.is_playing() && !self.hand.has_drawn_while_running {
            self.hand.has_drawn_while_running = true;
            let advice = "The board is running, so a lone cell dies at once. Press Stop to draw.";
            self.editor.notices.tell(advice);
        }
    }

    pub(super) fn stroke_to(&mut self, cell: Point) {
        let Some(drag) = &mut self.hand.drag else { return };
        let from = std::mem::replace(&mut drag.at, cell);
        match drag.kind {
            DragKind::Stroke(state) => self.paint(from, cell, state),
            DragKind::Painting => {
                self.editor.commands.trigger(PaintInput::Over(Pen::Freehand.figure(from, cell)));
            }
            _ => {}
        }
    }

    fn paint(&mut self, from: Point, to: Point, state: u8) {
        let board = &self.editor.board;
        let cells = self.hand.painted(self.hand.pen.figure(from, to), state, board, &self.editor.view);
        let mut grid = board.grid().clone();
        grid.set_cells(cells.iter().copied());
        self.editor.edit(grid, Some(cells));
    }

    pub(super) fn end_stroke(&mut self) {
        if let Some(Drag { kind: DragKind::Figure(state), from, at }) = self.hand.drag.take() {
            self.paint(from, at, state);
        }
        self.editor.board.end_gesture(Gesture::Stroke);
    }

    pub(super) fn toggle_pens(&mut self) {
        if self.hand.shows_pens || self.hand.tool == Tool::Flood {
            return self.hand.put_pens_away();
        }
        self.set_pen(Pen::Freehand);
        self.hand.shows_pens = true;
    }

    pub(super) fn set_pen(&mut self, pen: Pen) {
        self.let_go();
        self.hand.pen = pen;
        self.hand.tool = Tool::Draw;
    }

    pub(super) fn set_symmetry(&mut self, symmetry: Symmetry) {
        let board = &self.editor.board;
        let middle = board.grid().edges().area().nearest(self.editor.view.centre());
        let area = board.selection().unwrap_or(Rect::at(middle, 1, 1));
        self.hand.mirror = (symmetry != Symmetry::None).then(|| Mirror::new(symmetry, area));
        self.set_pen(self.hand.pen);
    }

    pub(super) fn clear(&mut self) {
        self.editor.view.hold_still();
        match self.editor.board.permissions().cleared() {
            Some(grid) => self.editor.restart_with(grid),
            None => self.editor.replace(Contents::from_library(self.empty_board().into())),
        }
    }

    pub(super) fn randomise(&mut self) {
        if !self.editor.board.permissions().allows(Ability::Random) {
            return self.editor.notices.tell("Random is for the sandbox.");
        }
        let empty = self.empty_board();
        let view = &self.editor.view;
        let world = empty.edges().area();
        let is_small = world.longer_side() <= LARGEST_RANDOM_SIDE.into();
        let near = Rect::at(world.nearest(view.centre()), 1, 1).grown(LARGEST_RANDOM_SIDE / 2);
        let area = if is_small { world } else { view.visible().intersection(near).unwrap_or(near) };
        let soup = Soup { percent: RANDOM_PERCENT, symmetry: Symmetry::None, seed: fastrand::u64(..) };
        match empty.randomised(area, soup) {
            Ok(grid) => {
                self.editor.replace(Contents { is_random_fill: true, ..Contents::unsaved(grid.into()) });
            }
            Err(limit) => self.editor.notices.warn(format!("{limit}.")),
        }
    }

    fn empty_board(&self) -> Grid {
        self.editor.board.grid().emptied().with_generation(0)
    }
}
