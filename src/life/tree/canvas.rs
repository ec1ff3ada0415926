//! Collects cells in any order and makes a tree of them.

use rustc_hash::FxHashMap;

use super::node::{LEAF_BYTES, LEAF_LEVEL, Link, NODE_BYTES, Node, Plane, state_to_bits};
use super::value::{MIN_LEVEL, Tree};
use crate::life::geometry::{Point, Rect};
use crate::life::limit::{DEFAULT_MEMORY_MIB, Limit};

/// The position of a leaf or a larger square, in units of its own side.
type Key = (i64, i64);

/// Cells on their way to becoming a grid.
pub(crate) struct Canvas {
    leaves: Vec<(Key, Vec<Plane>)>,
    index: FxHashMap<Key, usize>,
    /// Where in `leaves` the last cell went; the next usually goes there too.
    recent: usize,
    /// An estimate of what the finished tree will occupy.
    bytes: usize,
    memory_mib: usize,
}

impl Default for Canvas {
    fn default() -> Self {
        Self::within(DEFAULT_MEMORY_MIB)
    }
}

impl Canvas {
    /// An empty one, which refuses cells that would take more memory than this.
    pub fn within(memory_mib: usize) -> Self {
        Self { leaves: Vec::new(), index: FxHashMap::default(), recent: 0, bytes: 0, memory_mib }
    }

    /// Gives `length` empty cells in a row this state, unless that would pass a limit.
    pub fn paint_run(&mut self, start: Point, length: u64, state: u8) -> Result<(), Limit> {
        if length == 0 || state == 0 {
            return Ok(());
        }
        let last = Point::new(start.x.saturating_add_unsigned(length - 1), start.y);
        if !Rect::EVERYTHING.contains(start) || !Rect::EVERYTHING.contains(last) {
            return Err(Limit::Coordinates);
        }
        self.check_memory(usize::try_from(length / 64).unwrap_or(usize::MAX).saturating_mul(LEAF_BYTES))?;
        for x in (start.x..=last.x).step_by(64) {
            let cells = u64::MAX >> 63_u64.saturating_sub(last.x.abs_diff(x));
            self.paint_word(Point::new(x, start.y), cells, state)?;
        }
        Ok(())
    }

    /// Gives this state to those of the 64 empty cells from `start` whose bits are set in `cells`.
    pub fn paint_word(&mut self, start: Point, cells: u64, state: u8) -> Result<(), Limit> {
        let Some(last) = cells.checked_ilog2() else { return Ok(()) };
        let ends = [cells.trailing_zeros(), last].map(|column| start.offset(column.into(), 0));
        if !ends.iter().all(|&end| Rect::EVERYTHING.contains(end)) {
            return Err(Limit::Coordinates);
        }
        self.paint_planes(start, &[cells], state);
        self.check_memory(self.bytes)
    }

    /// Sets the state of one cell, whatever it was, with no regard to limits.
    pub fn put(&mut self, cell: Point, state: u8) {
        if let Some(&leaf) = self.index.get(&(cell.x >> 6, cell.y >> 6)) {
            for plane in &mut self.leaves[leaf].1 {
                plane[cell.y as usize & 63] &= !(1 << (cell.x & 63));
            }
        }
        self.paint_planes(cell, &[1], state);
    }

    /// Gives this state to the empty cells whose bits are set in consecutive rows, with no regard to limits.
    pub fn paint_planes(&mut self, start: Point, rows: &[u64], state: u8) {
        let mut planes = state_to_bits(state);
        while planes != 0 {
            self.paint_rows(start, planes.trailing_zeros() as usize, rows);
            planes &= planes - 1;
        }
    }

    fn check_memory(&self, bytes: usize) -> Result<(), Limit> {
        Limit::check_memory(bytes, self.memory_mib)
    }

    /// Sets bits of one plane in consecutive rows. Those beyond the coordinate limit are dropped at the end.
    pub(in crate::life) fn paint_rows(&mut self, corner: Point, plane: usize, rows: &[u64]) {
        let column = corner.x as u32 & 63;
        let top = corner.y as usize & 63;
        // The rows may straddle four leaves: two down and two across.
        let (upper, lower) = rows.split_at(rows.len().min(64 - top));
        for (rows, top, down) in [(upper, top, 0), (lower, 0, 1)] {
            let all = rows.iter().fold(0, |all, row| all | row);
            for (left_shift, right_shift, across) in [(column, 0, 0), (0, 64 - column, 1)] {
                if (all << left_shift).unbounded_shr(right_shift) != 0 {
                    let target = self.plane(((corner.x >> 6) + across, (corner.y >> 6) + down), plane);
                    for (target, row) in target[top..].iter_mut().zip(rows) {
                        *target |= row << left_shift >> right_shift;
                    }
                }
            }
        }
    }

    fn plane(&mut self, key: Key, plane: usize) -> &mut Plane {
        if self.leaves.get(self.recent).is_none_or(|leaf| leaf.0 != key) {
            self.recent = *self.index.entry(key).or_insert_with(|| {
                // A leaf far from the one before it needs a chain of branches to itself.
                let previous = self.leaves.last().map_or(key, |leaf| leaf.0);
                let distance = key.0.abs_diff(previous.0).max(key.1.abs_diff(previous.1));
                self.bytes += NODE_BYTES * distance.checked_ilog2().unwrap_or(0) as usize;
                self.leaves.push((key, Vec::new()));
                self.leaves.len() - 1
            });
        }
        let planes = &mut self.leaves[self.recent].1;
        if planes.len() <= plane {
            self.bytes += (plane + 1 - planes.len()) * LEAF_BYTES;
            planes.reserve_exact(plane + 1 - planes.len());
            planes.resize(plane + 1, [0; 64]);
        }
        &mut planes[plane]
    }

    pub(in crate::life) fn into_tree(self) -> Tree {
        let within = self.leaves.into_iter().filter(|&(key, _)| is_within_limit(key));
        let mut squares: Vec<(Key, Link)> = within.map(|(key, planes)| (key, Node::leaf(planes))).collect();
        let mut level = LEAF_LEVEL;
        // Join fours until only the squares that touch the origin are left.
        while squares.iter().any(|&((x, y), _)| !(-1..=0).contains(&x) || !(-1..=0).contains(&y)) {
            let mut parents = FxHashMap::<Key, [Link; 4]>::default();
            for ((x, y), link) in squares {
                parents.entry((x >> 1, y >> 1)).or_default()[(x & 1 | (y & 1) << 1) as usize] = link;
            }
            level += 1;
            squares =
                parents.into_iter().map(|(key, quarters)| (key, Node::branch(level, quarters))).collect();
        }
        let mut quarters = <[Link; 4]>::default();
        for ((x, y), link) in squares {
            quarters[(x + 1 + 2 * (y + 1)) as usize] = link;
        }
        let level = MIN_LEVEL.max(level + 1);
        Tree::new(Node::branch(level, quarters), level)
    }
}

fn is_within_limit((x, y): Key) -> bool {
    Rect::EVERYTHING.contains(Point::new(x << 6, y << 6))
}
