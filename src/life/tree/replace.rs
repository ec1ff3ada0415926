//! Replaces some leaves of a tree, at a cost that depends only on how many.

use super::node::{LEAF_LEVEL, Link, Node, quarters};
use super::value::Tree;
use crate::life::geometry::Point;

impl Tree {
    /// The tree with these leaves, each given with its top left corner. They must be within the coordinate limit.
    pub fn with_leaves(&self, mut leaves: Vec<(Point, Link)>) -> Self {
        let level_for = |at: i64| i64::BITS - (at ^ at >> 63).leading_zeros() + 1;
        let level = leaves
            .iter()
            .fold(self.level, |level, (corner, _)| level.max(level_for(corner.x)).max(level_for(corner.y)));
        let half = 1 << (level - 1);
        leaves.iter_mut().for_each(|(corner, _)| *corner = Point::new(corner.x + half, corner.y + half));
        Self::new(replaced(&self.root_at(level), level, &mut leaves), level)
    }
}

/// The corners are counted from that of the root.
fn replaced(square: &Link, level: u32, leaves: &mut [(Point, Link)]) -> Link {
    match leaves {
        [] => square.clone(),
        [(_, leaf), ..] if level == LEAF_LEVEL => leaf.take(),
        _ => {
            let (north, south) = split(leaves, |corner| corner.y >> (level - 1) & 1 == 1);
            let [(nw, ne), (sw, se)] =
                [north, south].map(|half| split(half, |corner| corner.x >> (level - 1) & 1 == 1));
            let mut old = quarters(square).iter();
            Node::branch(level, [nw, ne, sw, se].map(|leaves| replaced(old.next()?, level - 1, leaves)))
        }
    }
}

type Leaves<'a> = &'a mut [(Point, Link)];

fn split(leaves: Leaves<'_>, is_later: impl Fn(Point) -> bool) -> (Leaves<'_>, Leaves<'_>) {
    let mut earlier = 0;
    for index in 0..leaves.len() {
        if !is_later(leaves[index].0) {
            leaves.swap(earlier, index);
            earlier += 1;
        }
    }
    leaves.split_at_mut(earlier)
}
