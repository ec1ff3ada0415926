//! Operations that keep cells in place: cropping, erasing and laying one tree over another.

use rustc_hash::FxHashMap;

use super::node::{LEAF_LEVEL, Link, Node, Plane, identity, is_shared, occupied, plane, planes, quarters};
use super::value::{Square, Tree};
use crate::life::geometry::Rect;

/// How pasted cells meet those that are already there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PasteMode {
    /// The pasted cells join them.
    #[default]
    Add,
    /// Everything under the pasted rectangle is erased first.
    Overwrite,
    /// Where both have a cell, it is erased.
    Toggle,
}

/// Which side of a rectangle survives a cut.
#[derive(Clone, Copy, PartialEq)]
enum Keep {
    Inside,
    Outside,
}

/// What is left where both of two trees have a cell.
#[derive(Clone, Copy, PartialEq)]
enum Merge {
    /// The upper one.
    Overlay,
    /// Nothing.
    Toggle,
    /// The bits in which their states differ.
    DifferingBits,
}

impl Tree {
    pub fn cropped(&self, area: Rect) -> Self {
        Self::new(cut(self.square(), area, Keep::Inside, &mut FxHashMap::default()), self.level)
    }

    pub fn erased(&self, area: Rect) -> Self {
        Self::new(cut(self.square(), area, Keep::Outside, &mut FxHashMap::default()), self.level)
    }

    /// The cells of both trees; where both have one, that of `top`.
    pub fn overlaid(&self, top: &Self) -> Self {
        self.merged(top, Merge::Overlay)
    }

    /// The cells that only one of the trees has.
    pub fn toggled(&self, other: &Self) -> Self {
        self.merged(other, Merge::Toggle)
    }

    /// A cell in state 1 wherever the two trees have different states.
    pub fn differences(&self, other: &Self) -> Self {
        let differing = self.merged(other, Merge::DifferingBits);
        differing.map_leaves(|planes| vec![std::array::from_fn(|row| occupied(planes, row))])
    }

    fn merged(&self, top: &Self, how: Merge) -> Self {
        let level = self.level.max(top.level);
        let below = self.root_at(level);
        let above = top.root_at(level);
        Self::new(merge(&below, &above, level, how, &mut FxHashMap::default()), level)
    }

    /// Only the live cells, without the dying ones.
    pub fn living(&self) -> Self {
        self.map_leaves(|planes| vec![planes[0]])
    }

    /// The tree with `change` applied to the planes of every leaf.
    pub fn map_leaves(&self, change: impl Fn(&[Plane]) -> Vec<Plane>) -> Self {
        self.rebuilt([0, 1, 2, 3], change)
    }
}

fn cut(square: Square<'_>, area: Rect, keep: Keep, done: &mut FxHashMap<(usize, [i64; 4]), Link>) -> Link {
    let whole_if = |side| if keep == side { square.link.clone() } else { None };
    let Some(overlap) = square.bounds_within(area) else { return whole_if(Keep::Outside) };
    if square.bounds() == Some(overlap) {
        return whole_if(Keep::Inside);
    }
    let left = overlap.min().x - square.corner.x;
    let right = overlap.max().x - square.corner.x;
    let top = overlap.min().y - square.corner.y;
    let bottom = overlap.max().y - square.corner.y;
    let key = (identity(square.link), [left, right, top, bottom]);
    if let Some(link) = done.get(&key) {
        return link.clone();
    }
    let link = if square.level == LEAF_LEVEL {
        let columns = u64::MAX << left & u64::MAX >> (63 - right);
        let kept = |row: usize| {
            let inside = if (top..=bottom).contains(&(row as i64)) { columns } else { 0 };
            if keep == Keep::Inside { inside } else { !inside }
        };
        let cut_plane = |plane: &Plane| std::array::from_fn(|row| plane[row] & kept(row));
        Node::leaf(planes(square.link).iter().map(cut_plane).collect())
    } else {
        Node::branch(square.level, square.quarters().map(|quarter| cut(quarter, area, keep, done)))
    };
    done.insert(key, link.clone());
    link
}

fn merge(below: &Link, above: &Link, level: u32, how: Merge, done: &mut FxHashMap<[usize; 2], Link>) -> Link {
    if below.is_none() || above.is_none() {
        return below.clone().or_else(|| above.clone());
    }
    let key = [identity(below), identity(above)];
    if key[0] == key[1] {
        return if how == Merge::Overlay { above.clone() } else { None };
    }
    if let Some(link) = done.get(&key) {
        return link.clone();
    }
    let link = if level == LEAF_LEVEL {
        let merged_row = |index: usize, row: usize| {
            let lower = plane(below, index)[row];
            let upper = plane(above, index)[row];
            let uncovered = lower & !occupied(planes(above), row);
            match how {
                Merge::Overlay => uncovered | upper,
                Merge::Toggle => uncovered | upper & !occupied(planes(below), row),
                Merge::DifferingBits => lower ^ upper,
            }
        };
        let depth = planes(below).len().max(planes(above).len());
        Node::leaf((0..depth).map(|index| std::array::from_fn(|row| merged_row(index, row))).collect())
    } else {
        let part = |i: usize| merge(&quarters(below)[i], &quarters(above)[i], level - 1, how, done);
        Node::branch(level, std::array::from_fn(part))
    };
    if is_shared(below) || is_shared(above) {
        done.insert(key, link.clone());
    }
    link
}
