//! One immutable square of cells.

use std::sync::Arc;

use crate::life::geometry::{Point, Rect};

/// A leaf is 2^6 = 64 cells on a side, so that a row is one word.
pub(in crate::life) const LEAF_LEVEL: u32 = 6;

/// One bit for each cell of a leaf. Bit 0 of a row is its leftmost cell.
///
/// A leaf's first plane marks the live cells. For the higher states, the others hold state - 1 in binary.
pub(in crate::life) type Plane = [u64; 64];

/// The most planes that a leaf has, which is with 256 states.
pub(in crate::life) const MAX_PLANES: usize = 9;

/// A square of cells, or `None` if all of them are empty.
pub(in crate::life) type Link = Option<Arc<Node>>;

/// What a leaf costs in memory, with its node, for each of its planes.
pub(in crate::life) const LEAF_BYTES: usize = size_of::<Plane>() + NODE_BYTES;
pub(in crate::life) const NODE_BYTES: usize = size_of::<Node>() + 2 * size_of::<usize>();

/// The planes in which a cell of this state has its bit set.
pub(in crate::life) fn state_to_bits(state: u8) -> u16 {
    if state < 2 { u16::from(state) } else { u16::from(state - 1) << 1 }
}

pub(in crate::life) fn state_at(planes: &[Plane], column: u32, row: usize) -> u8 {
    let bits = planes.iter().rev().fold(0, |bits, plane| bits << 1 | plane[row] >> column & 1);
    if bits < 2 { bits as u8 } else { (bits >> 1) as u8 + 1 }
}

/// The cells of a row that are not empty.
pub(in crate::life) fn occupied(planes: &[Plane], row: usize) -> u64 {
    planes.iter().fold(0, |cells, plane| cells | plane[row])
}

#[derive(Debug)]
pub(in crate::life) enum Content {
    Leaf(Box<[Plane]>),
    /// North-west, north-east, south-west and south-east.
    Branch([Link; 4]),
}

/// A square that holds at least one cell, with totals that answer most questions without a walk.
#[derive(Debug)]
pub(in crate::life) struct Node {
    pub population: u128,
    /// The number of leaves, counting a shared one each time it appears.
    pub leaves: u64,
    /// The first and last occupied column, and the first and last occupied row.
    extent: [[i64; 2]; 2],
    pub content: Content,
}

impl Node {
    pub fn leaf(mut planes: Vec<Plane>) -> Link {
        while planes.last().is_some_and(|plane| plane.iter().all(|&row| row == 0)) {
            planes.pop();
        }
        let mut population = 0;
        // A bit for each column, and each row, that has a cell.
        let mut columns = 0;
        let mut rows = 0_u64;
        for row in 0..64 {
            let cells = occupied(&planes, row);
            population += cells.count_ones();
            columns |= cells;
            rows |= u64::from(cells != 0) << row;
        }
        if population == 0 {
            return None;
        }
        let span = |bits: u64| [i64::from(bits.trailing_zeros()), 63 - i64::from(bits.leading_zeros())];
        let extent = [span(columns), span(rows)];
        let content = Content::Leaf(planes.into());
        Some(Arc::new(Self { population: population.into(), leaves: 1, extent, content }))
    }

    /// The square of side 2^`level` with these quarters.
    pub fn branch(level: u32, quarters: [Link; 4]) -> Link {
        let mut population = 0;
        let mut leaves = 0_u64;
        let mut extent = [[i64::MAX, 0]; 2];
        for (index, quarter) in quarters.iter().enumerate() {
            let Some(quarter) = quarter else { continue };
            population += quarter.population;
            leaves = leaves.saturating_add(quarter.leaves);
            for (axis, [first, last]) in extent.iter_mut().enumerate() {
                let start = ((index >> axis & 1) as i64) << (level - 1);
                *first = (*first).min(start + quarter.extent[axis][0]);
                *last = (*last).max(start + quarter.extent[axis][1]);
            }
        }
        if population == 0 {
            return None;
        }
        Some(Arc::new(Self { population, leaves, extent, content: Content::Branch(quarters) }))
    }

    /// The smallest rectangle around the cells, given where the square's top left corner lies.
    pub fn bounds(&self, corner: Point) -> Rect {
        let [[left, right], [top, bottom]] = self.extent;
        Rect::spanning(corner.offset(left, top), corner.offset(right, bottom))
    }
}

/// The quarters of a square above the leaves.
pub(in crate::life) fn quarters(link: &Link) -> &[Link; 4] {
    static EMPTY: [Link; 4] = [None, None, None, None];
    match link.as_deref() {
        Some(Node { content: Content::Branch(quarters), .. }) => quarters,
        _ => &EMPTY,
    }
}

/// The planes of a leaf; none if it is empty.
pub(in crate::life) fn planes(link: &Link) -> &[Plane] {
    match link.as_deref() {
        Some(Node { content: Content::Leaf(planes), .. }) => planes,
        _ => &[],
    }
}

/// One plane of a leaf, which is blank if the leaf does not store it.
pub(in crate::life) fn plane(link: &Link, index: usize) -> &Plane {
    planes(link).get(index).unwrap_or(&[0; 64])
}

/// A key under which to remember work done on a square, valid while the square is kept alive.
pub(in crate::life) fn identity(link: &Link) -> usize {
    link.as_ref().map_or(0, |node| Arc::as_ptr(node) as usize)
}

/// Whether a walk could meet this square again, so that remembering it may pay.
pub(in crate::life) fn is_shared(link: &Link) -> bool {
    link.as_ref().is_some_and(|node| Arc::strong_count(node) > 1)
}
