//! Copies cells from a grid into tiles, and back as far as they have changed.

use rayon::ThreadPool;
use rayon::prelude::*;

use super::layout::{Layout, NO_TILE};
use super::tile::{Cells, Key, SIDE};
use crate::life::geometry::{Point, Rect};
use crate::life::tree::{Link, Node, Tree, planes};

/// Fewer tiles or leaves than this are copied on one thread.
pub(super) const FEWEST_SHARED: usize = 512;

fn map_on<T: Sync, U: Send>(
    pool: Option<&ThreadPool>,
    items: &[T],
    convert: impl Fn(&T) -> U + Sync + Send,
) -> Vec<U> {
    match pool {
        Some(pool) if items.len() >= FEWEST_SHARED => {
            pool.install(|| items.par_iter().map(convert).collect())
        }
        _ => items.iter().map(convert).collect(),
    }
}

/// The tiles that hold a tree's cells, in reading order.
pub(super) fn keys_of(tree: &Tree) -> Vec<Key> {
    let mut keys = Vec::new();
    tree.for_each_leaf(&mut |leaf| {
        if let Some(bounds) = leaf.bounds() {
            keys.extend(keys_in(bounds));
        }
    });
    keys.sort_unstable();
    keys.dedup();
    keys
}

pub(super) fn keys_in(area: Rect) -> impl Iterator<Item = Key> {
    keys_between(area.min(), area.max())
}

/// The tiles from that of a top left cell to that of a bottom right one, in reading order.
fn keys_between(min: Point, max: Point) -> impl Iterator<Item = Key> {
    let first = Key::of(min);
    let last = Key::of(max);
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Key { y, x }))
}

/// The planes of the empty tile, and then those of each of these.
pub(super) fn read_tiles(tree: &Tree, keys: &[Key], planes: usize, pool: Option<&ThreadPool>) -> Vec<Cells> {
    let numbers: Vec<usize> = (0..(keys.len() + 1) * planes).collect();
    let read = |place: &usize| match place / planes {
        0 => Cells::EMPTY,
        id => Cells::read(tree, keys[id - 1], place % planes),
    };
    map_on(pool, &numbers, read)
}

/// The top left corners of the leaves that a tile reaches into.
pub(super) fn leaves_under(key: Key) -> impl Iterator<Item = Point> {
    let span = |start: i64| start >> 6..=(start + SIDE as i64 - 1) >> 6;
    span(key.corner().y).flat_map(move |y| span(key.corner().x).map(move |x| Point::new(x << 6, y << 6)))
}

/// The tiles, copied back to a tree.
pub(super) struct Exported {
    /// The cells within the coordinate limit.
    pub tree: Tree,
    pub has_cells_beyond_limit: bool,
}

/// The tiles as they are now.
pub(super) struct TileCells<'a> {
    pub layout: &'a Layout,
    pub cells: &'a [Cells],
    pub planes: usize,
    /// How many of those hold cells.
    pub state_planes: usize,
}

impl TileCells<'_> {
    /// `earlier` with the `changed` tiles brought up to date.
    pub fn update(
        &self,
        earlier: &Tree,
        changed: impl Iterator<Item = Key>,
        pool: Option<&ThreadPool>,
    ) -> Exported {
        let mut corners: Vec<Point> = changed.flat_map(leaves_under).collect();
        corners.sort_unstable_by_key(|corner| (corner.y, corner.x));
        corners.dedup();
        let mut leaves = map_on(pool, &corners, |&corner| (corner, self.leaf(corner, earlier)));
        let has_cells_beyond_limit =
            leaves.iter().any(|(corner, leaf)| leaf.is_some() && !Rect::EVERYTHING.contains(*corner));
        leaves.retain(|(corner, _)| Rect::EVERYTHING.contains(*corner));
        Exported { tree: earlier.with_leaves(leaves), has_cells_beyond_limit }
    }

    /// The leaf at `corner`. It is shared with `earlier` if it is the same there.
    fn leaf(&self, corner: Point, earlier: &Tree) -> Link {
        let mut leaf = vec![[0; 64]; self.state_planes];
        // Not a `Rect`, which cannot lie beyond the limit.
        for key in keys_between(corner, Point::new(corner.x + 63, corner.y + 63)) {
            let id = self.layout.find(key);
            if id == NO_TILE {
                continue;
            }
            let across = key.corner().x - corner.x;
            let down = key.corner().y - corner.y;
            let left = across.max(0) as u32;
            let right = (-across).max(0) as u32;
            let top = down.max(0) as usize;
            let skipped = (-down).max(0) as usize;
            for (plane, cells) in leaf.iter_mut().zip(&self.cells[id as usize * self.planes..]) {
                for (row, source) in plane[top..].iter_mut().zip(skipped..SIDE) {
                    *row |= cells.row(source) >> right << left;
                }
            }
        }
        let leaf = Node::leaf(leaf);
        let old = earlier.leaf_at(corner);
        if planes(&leaf) == planes(old) { old.clone() } else { leaf }
    }
}
