//! Copies cells between a grid's leaves and patches.

use super::layout::{Cells, Layout, SIDE};
use crate::life::geometry::Point;
use crate::life::tree::Plane;

/// The patches of a leaf that have cells, with their corners.
pub(super) fn patches_of_leaf(corner: Point, leaf: &Plane) -> impl Iterator<Item = (Point, Cells)> {
    let patch = move |index: usize| {
        let left = index % 4 * SIDE;
        let top = index / 4 * SIDE;
        let cells = Cells(std::array::from_fn(|row| (leaf[top + row] >> left) as u16));
        (corner.offset(left as i64, top as i64), cells)
    };
    (0..16).map(patch).filter(|(_, cells)| *cells != Cells::default())
}

/// The corners of the leaves that a patch lies on, in either array. Some are the same.
pub(super) fn leaves_under(corner: Point) -> [Point; 4] {
    let side = SIDE as i64;
    [(0, 0), (side, 0), (0, side), (side, side)]
        .map(|(dx, dy)| Point::new((corner.x + dx) & !63, (corner.y + dy) & !63))
}

/// The leaf at `corner`, from the `cells` of this array.
pub(super) fn leaf_at(corner: Point, layout: &Layout, cells: &[Cells], array: usize) -> Plane {
    // In the second array, the leaf's first row and column are in the patches before it.
    let first = SIDE - array;
    let mut rows = [0_u128; SIDE + 64];
    for down in 1 - array..5 {
        for across in 1 - array..5 {
            let offset = |patches: usize| (patches * SIDE) as i64 - SIDE as i64;
            let patch = &cells[layout.find(corner.offset(offset(across), offset(down))) as usize];
            for (row, &cells) in rows[down * SIDE..].iter_mut().zip(&patch.0) {
                *row |= u128::from(cells) << (across * SIDE);
            }
        }
    }
    std::array::from_fn(|row| (rows[first + row] >> first) as u64)
}
