//! Tiling, inverting and flood fill.

use super::hand::Editing;
use crate::building::{BuildError, flooded, inverted, tiled, whole_copies_in};
use crate::game::document::Ability;
use crate::life::{Grid, Point, Rect};

/// How a selection is tiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tiling {
    /// Whether the tile is on the clipboard. If not, it is the selection's own cells.
    pub uses_clipboard: bool,
    /// Whether a copy that the edge would cut is left out.
    pub keeps_copies_whole: bool,
    /// The empty columns between one copy and the next.
    pub gap_across: u32,
    /// Likewise the empty rows.
    pub gap_down: u32,
}

impl Editing<'_, '_> {
    /// `pasted` is the clipboard's cells and their frame, if those are the tile.
    pub(super) fn tile(&mut self, tiling: Tiling, pasted: Option<(&Grid, Rect)>) {
        let Some(region) = self.selection() else { return };
        let board = self.editor.board.grid();
        let (tile, frame) = if let Some((cells, frame)) = pasted {
            let corner = region.bounds().min();
            let moved = cells.translated(corner.x - frame.min().x, corner.y - frame.min().y);
            (moved, Rect::at(corner, frame.width(), frame.height()))
        } else {
            let cells = region.inside(board);
            let frame = cells.bounds().unwrap_or(region.bounds());
            (cells, frame)
        };
        let frame =
            Rect::spanning(frame.min(), frame.max().offset(tiling.gap_across.into(), tiling.gap_down.into()));
        let covered = match tile.bounds().filter(|_| tiling.keeps_copies_whole) {
            Some(cells) => {
                whole_copies_in(region.bounds(), cells, frame).and_then(|area| region.within(area))
            }
            None => Some(region.clone()),
        };
        match covered.map(|covered| tiled(&region.outside(board), &covered, &tile, frame)) {
            Some(outcome) if outcome.as_ref() != Ok(board) => self.finish("tile", outcome),
            _ => self.editor.notices.tell("There is no room for another copy. Select a larger area."),
        }
    }

    pub(super) fn invert(&mut self) {
        let Some(region) = self.selection() else { return };
        let board = self.editor.board.grid();
        let state = self.hand.state_under(board.rule()).max(1);
        self.editor.edit(inverted(board, &region, state), None);
    }

    pub(super) fn flood(&mut self, cell: Point) {
        let board = &self.editor.board;
        if !board.permissions().allows(Ability::Building) {
            return self.editor.notices.tell("Flood fill is for the sandbox.");
        }
        let state = self.hand.state_after_click(board.grid(), cell);
        let region = board.region().filter(|region| region.contains(cell));
        self.finish("fill", flooded(board.grid(), cell, state, region));
    }

    fn finish(&mut self, verb: &str, outcome: Result<Grid, BuildError>) {
        match outcome {
            Ok(grid) => {
                self.editor.edit(grid, None);
            }
            Err(error) => self.editor.notices.tell(format!("Cannot {verb}: {error}.")),
        }
    }
}
