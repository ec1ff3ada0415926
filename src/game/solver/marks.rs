//! The previewed answer and the paint, drawn over the board.

use super::choices::{SolverTask, selected_cells};
use super::state::Solver;
use crate::game::panel::{CellMark, CellPainter, Context};
use crate::game::theme::style::translucent;
use crate::life::{Grid, Point};

/// How much the cells that an answer replaces are faded.
const FADE: f32 = 0.9;

pub fn show(cells: &CellPainter, cx: &Context) {
    let solver = cx.get::<Solver>();
    let Some(task) = solver.task else { return };
    let grid = cx.board.grid();
    let layer = |grid: &Grid, mark, colour| cells.marks(grid, Point::default(), mark, colour);
    match (task, solver.preview()) {
        (SolverTask::Still, Some(answer)) => {
            layer(&answer.without(grid), CellMark::Square, cx.palette.gold.into());
        }
        (SolverTask::Still, None) => {
            if let Some(attempt) = &solver.attempt {
                layer(&attempt.overcrowded, CellMark::Square, cx.palette.warm.into());
            }
        }
        (_, Some(answer)) => {
            layer(&selected_cells(cx.board), CellMark::Tint, translucent(cx.palette.board, FADE));
            layer(answer, CellMark::Square, cx.palette.cool.into());
        }
        (_, None) => {}
    }
    if let Some(area) = cx.board.selection().filter(|_| task == SolverTask::Pattern) {
        let painted = solver.paint.within(area, grid);
        layer(&painted.alive, CellMark::Square, cx.palette.gold.into());
        layer(&painted.dead, CellMark::Dot, cx.palette.warm.into());
    }
}
