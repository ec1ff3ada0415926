//! Replaces some leaves of a tree, at a cost that depends only on how many.

use super::node::{LEAF_LEVEL, Link, Node, quarters};
use super::value::Tree;
use crate::life::geometry::Point;

impl Tree {
    /// The tree with these leaves, each given with its top left corner. They must be within the coordinate limit.
    pub fn with_leaves(&self, mut leaves: Vec<(Point, Link)>) -> Self {
        // The level of the smallest root that holds this coordinate.
        let level_for = |at: i64| i64::BITS - (at ^ at >> 63).leading_zeros() + 1;
        let mut level = self.level;
        for (corner, _) in &leaves {
            level = level.max(level_for(corner.x)).max(level_for(corner.y));
        }
        let half = 1 << (level - 1);
        for (corner, _) in &mut leaves {
            *corner = Point::new(corner.x + half, corner.y + half);
        }
        Self::new(replaced(&self.root_at(level), level, &mut leaves), level)
    }
}

/// The corners are counted from that of the root.
fn replaced(square: &Link, level: u32, leaves: &mut [(Point, Link)]) -> Link {
    if leaves.is_empty() {
        return square.clone();
    }
    if level == LEAF_LEVEL {
        return leaves[0].1.take();
    }
    let is_south = |corner: Point| corner.y >> (level - 1) & 1 == 1;
    let is_east = |corner: Point| corner.x >> (level - 1) & 1 == 1;
    let (north, south) = partition(leaves, is_south);
    let (north_west, north_east) = partition(north, is_east);
    let (south_west, south_east) = partition(south, is_east);
    let parts = [north_west, north_east, south_west, south_east];
    let old = quarters(square);
    Node::branch(level, std::array::from_fn(|index| replaced(&old[index], level - 1, parts[index])))
}

type Leaves<'a> = &'a mut [(Point, Link)];

/// Reorders the leaves, and splits them into those for which `is_later` is false and those for which it is true.
fn partition(leaves: Leaves<'_>, is_later: impl Fn(Point) -> bool) -> (Leaves<'_>, Leaves<'_>) {
    let mut earlier = 0;
    for index in 0..leaves.len() {
        if !is_later(leaves[index].0) {
            leaves.swap(earlier, index);
            earlier += 1;
        }
    }
    leaves.split_at_mut(earlier)
}
