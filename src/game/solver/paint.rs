//! The cells that are painted as surely alive or surely dead.

use crate::life::{Grid, Point, Rect};

/// What a stroke paints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Brush {
    /// Surely alive.
    #[default]
    Alive,
    /// Surely dead.
    Dead,
}

#[derive(Clone, Default)]
pub(super) struct Painted {
    pub alive: Grid,
    pub dead: Grid,
}

#[derive(Default)]
pub(super) struct Paint {
    pub brush: Brush,
    now: Painted,
    /// As it was before each stroke.
    earlier: Vec<Painted>,
    /// A stroke that begins on its own paint wipes.
    is_wiping: bool,
}

impl Paint {
    /// The paint in an area, as cells of the same world as `board`.
    pub fn within(&self, area: Rect, board: &Grid) -> Painted {
        let of_board = |cells: &Grid| board.emptied().overlaid(&cells.cropped(area));
        Painted { alive: of_board(&self.now.alive), dead: of_board(&self.now.dead) }
    }

    pub fn is_empty(&self) -> bool {
        self.now.alive.population() == 0 && self.now.dead.population() == 0
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn begin_stroke(&mut self, cell: Point) {
        self.earlier.push(self.now.clone());
        let own = if self.brush == Brush::Alive { &self.now.alive } else { &self.now.dead };
        self.is_wiping = own.is_alive(cell);
        self.stroke(&[cell]);
    }

    pub fn stroke(&mut self, cells: &[Point]) {
        for (painted, brush) in [(&mut self.now.alive, Brush::Alive), (&mut self.now.dead, Brush::Dead)] {
            let state = u8::from(brush == self.brush && !self.is_wiping);
            painted.set_cells(cells.iter().map(|&cell| (cell, state)));
        }
    }

    /// Leaves only these cells painted, as alive.
    pub fn replace(&mut self, alive: &Grid) {
        let painted = Painted { alive: Grid::default().overlaid(&alive.living()), dead: Grid::default() };
        self.earlier.push(std::mem::replace(&mut self.now, painted));
    }

    /// Returns whether there was a stroke to take back.
    pub fn undo(&mut self) -> bool {
        let Some(earlier) = self.earlier.pop() else { return false };
        self.now = earlier;
        true
    }
}
