//! What the player asks of the solver, and the question that this makes of the board.

use super::paint::Paint;
use crate::game::document::Board;
use crate::life::{Grid, Velocity};
use crate::search::SoupSymmetry;
use crate::solver::{Goal, Question, Room};

/// Cells that are further than this from the box of a pattern do not count as its neighbours.
pub(super) const NEIGHBOURLY_DISTANCE: u32 = 3;
pub(super) const STILL: Velocity = Velocity { dx: 0, dy: 0, period: 1 };

/// One of the three things that the solver does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolverTask {
    /// Find cells that become the selection, or else the board.
    Parent,
    /// Add the fewest cells that hold it still.
    Still,
    /// Find a pattern that repeats within the selection.
    Pattern,
}

impl SolverTask {
    pub(in crate::game) const ALL: [Self; 3] = [Self::Parent, Self::Still, Self::Pattern];
}

/// What is set in the panel. It lasts from one search to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choices {
    /// How far a parent goes back.
    pub generations: u64,
    /// When and where a pattern comes back.
    pub velocity: Velocity,
    /// A pattern's symmetry.
    pub symmetry: SoupSymmetry,
}

impl Default for Choices {
    fn default() -> Self {
        Self { generations: 1, velocity: Velocity { period: 2, ..STILL }, symmetry: SoupSymmetry::default() }
    }
}

impl Choices {
    /// There is none for a pattern while nothing is selected.
    pub(super) fn question(self, task: SolverTask, board: &Board, paint: &Paint) -> Option<Question> {
        let grid = board.grid();
        let neighbours = unselected_cells(task, board).filter(|rest| rest.population() > 0);
        Some(match task {
            SolverTask::Parent => {
                let goal = Goal::Parent { generations: self.generations, margin: None };
                Question { neighbours, ..Question::new(selected_cells(board), goal) }
            }
            SolverTask::Still => {
                let goal = Goal::Repeat { velocity: STILL, room: Room::Anywhere, dead: None };
                Question { neighbours, wants_fewest: true, ..Question::new(selected_cells(board), goal) }
            }
            SolverTask::Pattern => {
                let area = board.selection()?;
                let painted = paint.within(area, grid);
                let goal =
                    Goal::Repeat { velocity: self.velocity, room: Room::Box(area), dead: Some(painted.dead) };
                // Without neighbours the search is much faster, since an answer can then be moved about the box.
                let neighbours = neighbours
                    .filter(|rest| rest.cells_in(area.grown(NEIGHBOURLY_DISTANCE)).next().is_some());
                Question { neighbours, symmetry: self.symmetry.into(), ..Question::new(painted.alive, goal) }
            }
        })
    }
}

/// The cells of the selection, or else all of them.
pub(super) fn selected_cells(board: &Board) -> Grid {
    board.selected_cells().unwrap_or_else(|| board.grid().clone())
}

/// The cells that an answer leaves alone, if anything is selected. A pattern is sought in the selection's whole box.
pub(super) fn unselected_cells(task: SolverTask, board: &Board) -> Option<Grid> {
    let region = board.region()?;
    Some(if task == SolverTask::Pattern {
        board.grid().erased(region.bounds())
    } else {
        region.outside(board.grid())
    })
}
