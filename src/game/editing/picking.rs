//! Picking one object up from the board with a double click.

use super::ghost::Ghost;
use super::hand::{Editing, Tool};
use crate::analysis::object_at;
use crate::game::document::Ability;
use crate::life::{Grid, Point, Rect};

/// An object is looked for within this many cells of the click.
const REACH: u32 = 64;

impl Editing<'_, '_> {
    /// The first click has been acted on already. If there is no object, the second is an ordinary click too.
    pub(super) fn double_click(&mut self, cell: Point) {
        let board = &self.editor.board;
        // With the pen, the first click emptied the cell.
        let has_erased = self.hand.last_erased == Some((cell, board.version()));
        let is_selecting = self.hand.tool == Tool::Select;
        let mut before = board.grid().cropped(Rect::at(cell, 1, 1).grown(REACH));
        if has_erased && !is_selecting {
            let state = self.hand.state_under(before.rule());
            before.set_cells([(cell, state)]);
        }
        let may_pick = board.permissions().allows(Ability::Building) && (is_selecting || has_erased);
        let object = if may_pick { object_at(&before, cell, is_selecting) } else { None };
        match object {
            None if is_selecting => self.begin_selecting(cell),
            None => self.begin_stroke(cell),
            Some(object) => {
                if !is_selecting {
                    self.editor.take_back();
                }
                // The object is found by its live cells, and is picked up with their states.
                self.take_up(&before.without(&before.without(&object)), cell);
            }
        }
    }

    fn take_up(&mut self, object: &Grid, at: Point) {
        self.editor.playback.stop();
        self.hand.ghost = Ghost::picked(object, self.editor.board.version(), at);
    }

    pub(super) fn holds_picked_object(&self) -> bool {
        self.hand.ghost.as_ref().is_some_and(|ghost| ghost.picked_from(&self.editor.board).is_some())
    }

    /// Lets go of the ghost, and returns whether there was one.
    pub(super) fn let_go(&mut self) -> bool {
        self.hand.ghost.take().is_some()
    }
}
