//! The plainest reason why a drawing cannot be held still.

use super::region::block_around;
use crate::life::{Block, Grid, Point, Rect};

/// The live cells that die in the next generation, whichever cells are added around them.
pub fn overcrowded_cells(grid: &Grid) -> Grid {
    let mut crowded = grid.emptied();
    let Some(rule) = grid.rule().for_one_cell(grid.generation()) else { return crowded };
    let can_live =
        |block: Block| (0..512).any(|fuller| fuller & block == block && rule.is_alive_next(fuller));
    let can_live: Vec<bool> = (0..512).map(can_live).collect();
    let dies = |&cell: &Point| {
        let are_alive =
            block_around(cell, grid.edges()).map(|seen| seen.is_some_and(|seen| grid.is_alive(seen)));
        !can_live[are_alive.into_iter().fold(0, |block, is_alive| block << 1 | usize::from(is_alive))]
    };
    crowded.make_alive(grid.cells_in(Rect::EVERYTHING).map(|(cell, _)| cell).filter(dies));
    crowded
}
