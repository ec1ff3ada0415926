//! A whole tree, and the questions that it answers.

use rustc_hash::FxHashSet;

use super::node::{LEAF_LEVEL, Link, NODE_BYTES, Node, identity, is_shared, planes, quarters, state_at};
use crate::life::geometry::{Point, Rect};

/// The root at this level covers exactly [`Rect::EVERYTHING`].
pub(in crate::life) const MAX_LEVEL: u32 = 63;
pub(super) const MIN_LEVEL: u32 = LEAF_LEVEL + 1;

/// The smallest square of side 2^`level`, centred on the origin, that holds all the cells.
#[derive(Clone, Debug)]
pub(in crate::life) struct Tree {
    pub root: Link,
    pub level: u32,
}

/// A square of a tree together with its place.
#[derive(Clone, Copy)]
pub(in crate::life) struct Square<'a> {
    pub link: &'a Link,
    pub level: u32,
    pub corner: Point,
}

impl Square<'_> {
    pub fn bounds(self) -> Option<Rect> {
        self.link.as_ref().map(|node| node.bounds(self.corner))
    }

    /// The part of the cells' bounds that lies in `area`.
    pub fn bounds_within(self, area: Rect) -> Option<Rect> {
        self.bounds()?.intersection(area)
    }

    pub fn quarters(self) -> [Self; 4] {
        let half = 1 << (self.level - 1);
        std::array::from_fn(|index| Self {
            link: &quarters(self.link)[index],
            level: self.level - 1,
            corner: self.corner.offset((index & 1) as i64 * half, (index >> 1) as i64 * half),
        })
    }
}

impl Default for Tree {
    fn default() -> Self {
        Self { root: None, level: MIN_LEVEL }
    }
}

impl Tree {
    /// The tree whose cells are those of `root`, a square above the leaves that is centred on the origin.
    pub fn new(mut root: Link, mut level: u32) -> Self {
        let population = |link: &Link| link.as_ref().map_or(0, |node| node.population);
        while level > MIN_LEVEL {
            let middle: [Link; 4] =
                std::array::from_fn(|index| quarters(&quarters(&root)[index])[3 - index].clone());
            if middle.iter().map(population).sum::<u128>() < population(&root) {
                break;
            }
            level -= 1;
            root = Node::branch(level, middle);
        }
        Self { root, level }
    }

    /// The root with empty space around it, up to `level`.
    pub(super) fn root_at(&self, level: u32) -> Link {
        (self.level..level).fold(self.root.clone(), |root, level| {
            let padded = std::array::from_fn(|index| {
                let mut outer = <[Link; 4]>::default();
                outer[3 - index].clone_from(&quarters(&root)[index]);
                Node::branch(level, outer)
            });
            Node::branch(level + 1, padded)
        })
    }

    pub fn square(&self) -> Square<'_> {
        let start = -(1 << (self.level - 1));
        Square { link: &self.root, level: self.level, corner: Point::new(start, start) }
    }

    pub fn population(&self) -> u128 {
        self.root.as_ref().map_or(0, |node| node.population)
    }

    /// The number of leaves that it would take to hold the cells without sharing.
    pub fn leaves(&self) -> u64 {
        self.root.as_ref().map_or(0, |node| node.leaves)
    }

    #[inline]
    pub fn state(&self, cell: Point) -> u8 {
        state_at(planes(self.leaf_at(cell)), cell.x as u32 & 63, cell.y as usize & 63)
    }

    /// The leaf that holds `cell`.
    #[inline]
    pub fn leaf_at(&self, cell: Point) -> &Link {
        let half = 1_i64 << (self.level - 1);
        if !(-half..half).contains(&cell.x) || !(-half..half).contains(&cell.y) {
            return &None;
        }
        let x = cell.x + half;
        let y = cell.y + half;
        let quarter = |level: u32| (x >> level & 1 | (y >> level & 1) << 1) as usize;
        (LEAF_LEVEL..self.level).rev().fold(&self.root, |link, level| &quarters(link)[quarter(level)])
    }

    /// Calls `visit` on every leaf, as often as it appears.
    pub fn for_each_leaf(&self, visit: &mut impl FnMut(Square<'_>)) {
        fn walk(square: Square<'_>, visit: &mut impl FnMut(Square<'_>)) {
            if square.link.is_none() {
                return;
            }
            if square.level == LEAF_LEVEL {
                return visit(square);
            }
            for quarter in square.quarters() {
                walk(quarter, visit);
            }
        }
        walk(self.square(), visit);
    }

    /// The bytes that the tree occupies, counting each shared square once, and none that `other` has in the
    /// same place.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        fn walk(link: &Link, other: &Link, seen: &mut FxHashSet<usize>) -> usize {
            if link.is_none() || identity(link) == identity(other) {
                return 0;
            }
            if is_shared(link) && !seen.insert(identity(link)) {
                return 0;
            }
            let below =
                quarters(link).iter().zip(quarters(other)).map(|(link, other)| walk(link, other, seen));
            NODE_BYTES + size_of_val(planes(link)) + below.sum::<usize>()
        }
        let level = self.level.max(other.level);
        walk(&self.root_at(level), &other.root_at(level), &mut FxHashSet::default())
    }

    pub fn bytes(&self) -> usize {
        self.bytes_beyond(&Self::default())
    }
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        fn same(a: &Link, b: &Link, known: &mut FxHashSet<(usize, usize)>) -> bool {
            if identity(a) == identity(b) {
                return true;
            }
            let Some(first) = a else { return false };
            let Some(second) = b else { return false };
            // A pair met before was equal, or the walk would have ended there.
            let may_repeat = is_shared(a) || is_shared(b);
            if may_repeat && !known.insert((identity(a), identity(b))) {
                return true;
            }
            first.population == second.population
                && planes(a) == planes(b)
                && quarters(a).iter().zip(quarters(b)).all(|(a, b)| same(a, b, known))
        }
        self.level == other.level && same(&self.root, &other.root, &mut FxHashSet::default())
    }
}

impl Eq for Tree {}
