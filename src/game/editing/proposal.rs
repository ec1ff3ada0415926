//! What the next click or release would do to the board.

use super::ghost::Ghost;
use super::hand::{DragKind, Hand, Tool};
use super::hex_drawing;
use crate::game::document::{Ability, Board, Click, View};
use crate::life::{Grid, Lattice, PasteMode, Point, Rect};

/// A change that has not been made. It is cheap to take and to compare.
#[derive(Clone, PartialEq)]
pub enum Proposal {
    Cells(Vec<(Point, u8)>),
    Ghost(Box<Ghost>, PasteMode),
}

impl Proposal {
    pub fn of_cells(cells: &Grid) -> Self {
        Self::Cells(cells.cells_in(Rect::EVERYTHING).collect())
    }

    pub fn applied_to(&self, board: &Grid) -> Grid {
        match self {
            Self::Ghost(ghost, mode) => ghost.landed_on(board, *mode),
            Self::Cells(cells) => {
                let mut grid = board.clone();
                grid.set_cells(cells.iter().copied());
                grid
            }
        }
    }

    /// The change as the start of a sentence.
    pub fn condition(&self) -> &'static str {
        match self {
            Self::Ghost(..) => "If it is placed here",
            Self::Cells(cells) => match cells[..] {
                [(_, 0)] => "Without this cell",
                [_] => "With this cell",
                [(_, 0), ..] => "Without these cells",
                _ => "With these cells",
            },
        }
    }
}

impl Hand {
    pub(in crate::game) fn proposal(
        &self,
        board: &Board,
        view: &View,
        pointed: Option<Point>,
    ) -> Option<Proposal> {
        if let Some(ghost) = &self.ghost {
            return Some(Proposal::Ghost(Box::new(ghost.over(board)), self.mode_on(board)));
        }
        let cells = match (self.drag, pointed) {
            (Some(drag), _) => {
                let DragKind::Figure(state) = drag.kind else { return None };
                self.painted(self.pen.figure(drag.from, drag.at), state, board, view)
            }
            (None, Some(cell))
                if self.tool == Tool::Draw && view.cell_size() >= 1.0 && self.just_edited != Some(cell) =>
            {
                if !matches!(board.permissions().click(board.grid(), cell), Click::Draw) {
                    return None;
                }
                self.painted(vec![cell], self.state_after_click(board.grid(), cell), board, view)
            }
            (None, _) => return None,
        };
        if cells.is_empty() { None } else { Some(Proposal::Cells(cells)) }
    }

    /// How a ghost meets the cells of this board.
    pub(super) fn mode_on(&self, board: &Board) -> PasteMode {
        if board.permissions().allows(Ability::PasteModes) { self.mode } else { PasteMode::Add }
    }

    /// A cell, and those that the pen's symmetry repeats it on.
    pub(super) fn images_of(&self, cell: Point, lattice: Lattice) -> Vec<Point> {
        match (self.mirror, lattice) {
            (None, _) => vec![cell],
            (Some(mirror), Lattice::Square) => mirror.images(cell),
            (Some(mirror), Lattice::Hexagonal) => {
                hex_drawing::images(mirror.symmetry, mirror.middle.max(), cell).collect()
            }
        }
    }

    /// What drawing on these cells would set, with their mirror images.
    pub(super) fn painted(
        &self,
        mut cells: Vec<Point>,
        state: u8,
        board: &Board,
        view: &View,
    ) -> Vec<(Point, u8)> {
        if view.lattice() == Lattice::Hexagonal {
            cells = hex_drawing::joined(&cells);
        }
        // A drag that strays over a panel must not paint what the player cannot see.
        cells.retain(|&cell| view.shows(cell));
        if self.mirror.is_some() {
            cells = cells.into_iter().flat_map(|cell| self.images_of(cell, view.lattice())).collect();
        }
        cells
            .into_iter()
            .filter(|&cell| board.permissions().may_paint(cell))
            .map(|cell| (cell, state))
            .collect()
    }
}
