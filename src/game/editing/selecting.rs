//! Making a selection, and changing what is in it.

use super::ghost::Ghost;
use super::hand::{Amendment, Drag, DragKind, Editing, Tool};
use super::hex_drawing;
use super::placing::MOST_SQUARES;
use super::resizing::Grip;
use crate::building::Region;
use crate::game::document::Board;
use crate::game::notices::Notices;
use crate::life::{Grid, Lattice, Point, Rect, Soup, Symmetry, Transform};

/// The selection, or else a notice that there is none.
pub fn selection(board: &Board, notices: &mut Notices) -> Option<Region> {
    if board.region().is_none() {
        notices.tell("Select some cells first: choose Select, and drag over them.");
    }
    board.region().cloned()
}

impl Editing<'_, '_> {
    pub(super) fn selection(&mut self) -> Option<Region> {
        selection(&self.editor.board, &mut self.editor.notices)
    }

    pub(super) fn begin_selecting(&mut self, cell: Point) {
        if let Some(selection) = self.editor.board.region().filter(|region| region.contains(cell)).cloned() {
            // The cells that are put down must be of the generation that they land in.
            self.editor.playback.stop();
            self.hand.ghost = Some(Ghost::lifted(&self.editor.board, selection, cell));
            self.hand.drag = Some(Drag::new(DragKind::Moving, cell));
        } else {
            self.editor.board.select(None);
            self.hand.drag = Some(Drag::new(DragKind::Selecting, cell));
        }
    }

    pub(super) fn begin_amending(&mut self, how: Amendment, cell: Point) {
        self.hand.amended = self.editor.board.region().cloned();
        self.hand.drag = Some(Drag::new(DragKind::Amending(how), cell));
        self.select_to(cell);
    }

    /// Selects `before` with `area` added or taken away.
    pub(super) fn amend(&mut self, before: Option<Region>, how: Amendment, area: Rect) {
        self.editor.board.select_region(match how {
            Amendment::Add => Some(before.map_or(area.into(), |before| before.with(area))),
            Amendment::Take => before.and_then(|before| before.without(area)),
        });
    }

    pub(super) fn begin_resizing(&mut self, grip: Grip, cell: Point) {
        self.hand.drag =
            self.editor.board.selection().map(|area| Drag::new(DragKind::Resizing(grip, area), cell));
    }

    pub(super) fn select_to(&mut self, cell: Point) {
        let Some(drag) = &mut self.hand.drag else { return };
        drag.at = cell;
        match drag.kind {
            DragKind::Selecting => self.editor.board.select(Some(Rect::spanning(drag.from, cell))),
            DragKind::Resizing(grip, area) => {
                self.editor.board.select(Some(grip.dragged(area, drag.from, cell)));
            }
            DragKind::Amending(how) => {
                let area = Rect::spanning(drag.from, cell);
                self.amend(self.hand.amended.clone(), how, area);
            }
            DragKind::Moving => self.change_ghost(|ghost| ghost.hover_at(cell)),
            DragKind::Stroke(_) | DragKind::Figure(_) | DragKind::Painting => {}
        }
    }

    pub(super) fn end_selecting(&mut self) {
        if matches!(self.hand.drag.take(), Some(Drag { kind: DragKind::Moving, .. }))
            && let Some(moved) =
                self.hand.ghost.take().filter(|ghost| ghost.source() != Some(&ghost.region()))
        {
            self.land(&moved);
        }
    }

    pub(super) fn select_all(&mut self) {
        let grid = self.editor.board.grid();
        let world = Region::from(grid.edges().area());
        let labels = Rect::around(self.editor.board.labels_in(&world).map(|label| label.cell));
        let everything = grid.bounds().into_iter().chain(labels).reduce(Rect::union).or(grid.edges().board());
        self.editor.board.select(everything);
        self.hand.tool = Tool::Select;
    }

    pub(super) fn shrink(&mut self) {
        let Some(region) = self.selection() else { return };
        match region.inside(self.editor.board.grid()).bounds() {
            Some(bounds) => self.editor.board.select_region(region.within(bounds)),
            None => self.editor.notices.tell("The selection has no cells."),
        }
    }

    pub(super) fn move_cells(&mut self, dx: i64, dy: i64) {
        let Some(selection) = self.selection() else { return };
        let corner = selection.bounds().min();
        let mut ghost = Ghost::lifted(&self.editor.board, selection, corner);
        ghost.nudge(dx, dy);
        self.land(&ghost);
    }

    pub(super) fn move_frame(&mut self, dx: i64, dy: i64) {
        let Some(region) = self.selection() else { return };
        let moved = region.mapped(|cell| cell.offset(dx, dy));
        if self.editor.board.grid().edges().area().covers(moved.bounds()) {
            self.editor.board.select_region(Some(moved));
        }
    }

    pub(super) fn change_selection(&mut self, change: impl FnOnce(&Region, &Grid) -> Grid) {
        if let Some(selection) = self.selection() {
            self.editor.edit(change(&selection, self.editor.board.grid()), None);
        }
    }

    /// Empties the selection, and removes its labels.
    pub(super) fn cut_out(&mut self) {
        let Some(region) = self.selection() else { return };
        let labels: Vec<usize> = self.editor.board.labels_in(&region).map(|label| label.index).collect();
        self.editor
            .edit_with_labels(region.outside(self.editor.board.grid()), |info, _| info.remove_labels(labels));
    }

    /// Turns the ghost, or else the selection about its middle. A ghost that has snapped can turn only to another way.
    pub(super) fn transform(&mut self, transform: Transform) {
        if self.take_next_way() {
            return;
        }
        let lattice = Lattice::of(self.editor.board.grid().rule());
        let turned = if let Some(ghost) = &mut self.hand.ghost {
            ghost.transform(transform, lattice)
        } else {
            let Some(selection) = self.selection() else { return };
            let centre = selection.bounds().centre();
            let mut ghost = Ghost::lifted(&self.editor.board, selection, centre);
            let turned = ghost.transform(transform, lattice);
            if turned.is_ok() {
                self.land(&ghost);
            }
            turned
        };
        if let Err(error) = turned {
            self.editor.notices.warn(format!("Cannot turn or flip: {error}."));
        }
    }

    pub(super) fn fill(&mut self, soup: Soup) {
        let Some(region) = self.selection() else { return };
        let selection = region.bounds();
        if selection.width().div_ceil(64).saturating_mul(selection.height().div_ceil(64)) > MOST_SQUARES {
            let refusal = "Cannot fill: the selection is over the limit of 4096 by 4096 cells.";
            return self.editor.notices.warn(refusal);
        }
        let grid = self.editor.board.grid();
        let filled = if Lattice::of(grid.rule()) == Lattice::Square || soup.symmetry == Symmetry::None {
            grid.randomised(selection, soup)
        } else if selection.area() <= hex_drawing::LARGEST_SYMMETRIC_FILL {
            let plain = grid.randomised(selection, Soup { symmetry: Symmetry::None, ..soup });
            plain.map(|plain| hex_drawing::made_symmetric(&plain, selection, soup.symmetry))
        } else {
            let refusal = "Cannot fill: with a symmetry, the limit is 1024 by 1024 hexagons.";
            return self.editor.notices.warn(refusal);
        };
        match filled {
            Ok(filled) => {
                self.editor.edit(region.patched(self.editor.board.grid(), &filled), None);
            }
            Err(limit) => self.editor.notices.warn(format!("Cannot fill: {limit}.")),
        }
    }
}
