//! The matches on the board, and what would replace the one that has been stepped to.

use super::state::Find;
use crate::game::panel::{CellMark, CellPainter, Context};
use crate::game::theme::size;
use crate::life::Point;

pub fn show(cells: &CellPainter, cx: &Context) {
    let find = cx.get::<Find>();
    let Some(found) = find.found_on(cx.board) else { return };
    cells.cells(&found.cells, Point::default(), cx.palette.gold.into());
    if let Some(region) = &find.query.within {
        cells.outline_region(region, size::LINE_THIN, cx.palette.gold.into());
    }
    let Some(&current) = find.current.and_then(|place| found.matches.get(place)) else { return };
    cells.outline(found.matcher.bounds(current).grown(1), size::LINE_THICK, cx.palette.gold);
    let mut replacement = cx.board.grid().emptied();
    replacement.set_cells(find.replacement_of(found).cells_for(&found.matcher, current));
    cells.marks(&replacement, Point::default(), CellMark::Ring, cx.palette.cool.into());
}
