//! The previewed answer and the paint, drawn over the board.

use super::choices::SolverTask;
use super::state::Solver;
use crate::game::panel::{CellMark, CellPainter, Context};
use crate::game::theme::style::translucent;
use crate::life::Point;

/// How much the cells that an answer replaces are faded.
const FADE: f32 = 0.9;

pub fn show(cells: &CellPainter, cx: &Context) {
    let solver = cx.get::<Solver>();
    let Some(task) = solver.task else { return };
    let grid = cx.board.grid();
    let layer = |grid, mark, colour| cells.marks(grid, Point::default(), mark, colour);
    let selected = cx.board.selection().map_or_else(|| grid.clone(), |area| grid.cropped(area));
    let added = solver.preview().map(|answer| answer.without(grid));
    if task == SolverTask::Still {
        if let Some(attempt) = &solver.attempt {
            layer(&attempt.overcrowded, CellMark::Square, cx.palette.warm.into());
        }
        return added.iter().for_each(|added| layer(added, CellMark::Square, cx.palette.gold.into()));
    }
    if let Some(answer) = solver.preview() {
        layer(&selected, CellMark::Tint, translucent(cx.palette.board, FADE));
        layer(answer, CellMark::Square, cx.palette.cool.into());
    }
    if let Some(area) = cx.board.selection().filter(|_| task == SolverTask::Pattern) {
        let painted = solver.paint.within(area, grid);
        cells.marks(&painted.alive, Point::default(), CellMark::Square, cx.palette.gold.into());
        cells.marks(&painted.dead, Point::default(), CellMark::Dot, cx.palette.warm.into());
    }
}
