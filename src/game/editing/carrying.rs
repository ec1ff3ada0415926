//! Takes labels along with the cells that are moved or copied.

use super::ghost::Ghost;
use crate::building::Region;
use crate::format::{Info, Pattern};
use crate::game::document::{Ability, Board, PlacedLabel, View};
use crate::life::{Edges, Point};

/// The selected cells and their labels on their own, with `corner` at the origin.
pub fn excerpt(board: &Board, region: &Region, corner: Point, view: &View) -> Pattern {
    let cells = region.inside(board.grid()).with_edges(Edges::PLANE).with_generation(0);
    let mut info = Info::default();
    add(&mut info, board.labels_in(region).collect(), corner, view.cell_size());
    Pattern::new(cells.translated(-corner.x, -corner.y), info)
}

/// What landing does to the board's labels. A selection moves its own, and anything else adds those that it brings.
pub(super) fn landing(ghost: &Ghost, board: &Board, view: &View) -> impl FnOnce(&mut Info, Point) + use<> {
    let edges = board.grid().edges();
    let wrapped =
        |label: PlacedLabel| PlacedLabel { cell: edges.resolve(label.cell).unwrap_or(label.cell), ..label };
    let mut landed: Vec<PlacedLabel> = ghost.labels().map(wrapped).collect();
    if !board.permissions().allows(Ability::Building) {
        landed.clear();
    }
    let lifted: Option<Vec<PlacedLabel>> = ghost.source().map(|source| board.labels_in(source).collect());
    let zoom = view.cell_size();
    move |info, origin| match lifted {
        Some(lifted) => {
            let way = |(from, to): (&PlacedLabel, &PlacedLabel)| {
                (from.index, to.cell.offset(-from.cell.x, -from.cell.y))
            };
            info.move_labels(&lifted.iter().zip(&landed).map(way).collect::<Vec<_>>());
        }
        None => add(info, landed, origin, zoom),
    }
}

fn add(info: &mut Info, labels: Vec<PlacedLabel>, origin: Point, zoom: f64) {
    // Each goes before all the others.
    for label in labels.into_iter().rev() {
        info.add_label(label.cell.offset(-origin.x, -origin.y), zoom, &label.text);
    }
}
