//! Operations that move cells: shifting, turning and mirroring.

use rustc_hash::FxHashMap;

use super::node::{LEAF_LEVEL, Link, Node, Plane, identity, plane, planes, quarters};
use super::value::{MAX_LEVEL, Tree};
use crate::life::geometry::Transform;

impl Tree {
    /// The tree with every cell moved. Those that leave the coordinate limit are lost.
    pub fn shifted(&self, dx: i64, dy: i64) -> Self {
        if dx == i64::MIN || dy == i64::MIN {
            return Self::default();
        }
        if dx == 0 && dy == 0 {
            return self.clone();
        }
        let Some(bounds) = self.square().bounds() else { return self.clone() };
        let reach = bounds.union(bounds.translated(dx, dy));
        let farthest = (!reach.min().x).max(!reach.min().y).max(reach.max().x).max(reach.max().y);
        let level = (65 - farthest.leading_zeros()).clamp(self.level, MAX_LEVEL);
        // The new root is cut from a 2x2 block of squares, of which one is the old root and the rest are empty.
        let mut block = [&None; 4];
        let root = self.root_at(level);
        block[usize::from(dx > 0) + 2 * usize::from(dy > 0)] = &root;
        let mut shifter = Shifter { x: -dx as u64, y: -dy as u64, done: FxHashMap::default() };
        Self::new(shifter.cut_from(block, level), level)
    }

    /// Turns or mirrors the tree about the point between cells (-1, -1) and (0, 0).
    pub fn transformed(&self, transform: Transform) -> Self {
        let each = |change: fn(&Plane) -> Plane| move |planes: &[Plane]| planes.iter().map(change).collect();
        match transform {
            Transform::FlipHorizontal => {
                self.rebuilt([1, 0, 3, 2], each(|plane| plane.map(u64::reverse_bits)))
            }
            Transform::FlipVertical => self.rebuilt([2, 3, 0, 1], each(upside_down)),
            Transform::RotateRight => {
                self.rebuilt([2, 0, 3, 1], each(|plane| transposed(upside_down(plane))))
            }
            Transform::RotateLeft => {
                self.rebuilt([1, 3, 0, 2], each(|plane| upside_down(&transposed(*plane))))
            }
        }
    }

    /// The tree with every branch's quarters taken in this `order`, and every leaf changed.
    pub(super) fn rebuilt(&self, order: [usize; 4], change: impl Fn(&[Plane]) -> Vec<Plane>) -> Self {
        let mut rebuilder = Rebuilder { order, change: &change, done: FxHashMap::default() };
        Self::new(rebuilder.rebuild(&self.root, self.level), self.level)
    }
}

/// The state of [`Tree::rebuilt`].
struct Rebuilder<'a> {
    order: [usize; 4],
    change: &'a dyn Fn(&[Plane]) -> Vec<Plane>,
    done: FxHashMap<usize, Link>,
}

impl Rebuilder<'_> {
    fn rebuild(&mut self, link: &Link, level: u32) -> Link {
        if link.is_none() {
            return None;
        }
        if let Some(rebuilt) = self.done.get(&identity(link)) {
            return rebuilt.clone();
        }
        let rebuilt = if level == LEAF_LEVEL {
            Node::leaf((self.change)(planes(link)))
        } else {
            Node::branch(level, self.order.map(|index| self.rebuild(&quarters(link)[index], level - 1)))
        };
        self.done.insert(identity(link), rebuilt.clone());
        rebuilt
    }
}

/// Cuts squares out of 2x2 blocks of squares, always at (x, y) modulo the squares' side.
struct Shifter {
    x: u64,
    y: u64,
    done: FxHashMap<[usize; 4], Link>,
}

impl Shifter {
    fn cut_from(&mut self, block: [&Link; 4], level: u32) -> Link {
        let x = self.x & ((1 << level) - 1);
        let y = self.y & ((1 << level) - 1);
        let key = block.map(identity);
        if (x, y) == (0, 0) || key == [0; 4] {
            return block[0].clone();
        }
        if let Some(link) = self.done.get(&key) {
            return link.clone();
        }
        let link = if level == LEAF_LEVEL {
            let depth = block.iter().map(|link| planes(link).len()).max().unwrap_or(0);
            let row = |index: usize, row: usize| {
                let west = row / 64 * 2;
                let row = row % 64;
                plane(block[west], index)[row] >> x
                    | plane(block[west + 1], index)[row].unbounded_shl(64 - x as u32)
            };
            Node::leaf((0..depth).map(|index| std::array::from_fn(|r| row(index, r + y as usize))).collect())
        } else {
            let sixteenth = |x: usize, y: usize| &quarters(block[x / 2 + y / 2 * 2])[x % 2 + y % 2 * 2];
            let left = (x >> (level - 1)) as usize;
            let top = (y >> (level - 1)) as usize;
            let parts = std::array::from_fn(|part| {
                let x = left + part % 2;
                let y = top + part / 2;
                self.cut_from(std::array::from_fn(|i| sixteenth(x + i % 2, y + i / 2)), level - 1)
            });
            Node::branch(level, parts)
        };
        self.done.insert(key, link.clone());
        link
    }
}

fn upside_down(plane: &Plane) -> Plane {
    std::array::from_fn(|row| plane[63 - row])
}

/// Swaps rows and columns by swapping ever smaller off-diagonal blocks.
fn transposed(mut plane: Plane) -> Plane {
    for size in [32, 16, 8, 4, 2, 1] {
        let left_halves = u64::MAX / ((1 << size) + 1);
        for row in (0..64).filter(|row| row & size == 0) {
            let differing = (plane[row] >> size ^ plane[row + size]) & left_halves;
            plane[row] ^= differing << size;
            plane[row + size] ^= differing;
        }
    }
    plane
}
