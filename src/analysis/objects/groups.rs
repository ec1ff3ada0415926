//! Gathers what lies close together.

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashSet;

use super::shape::Shape;
use crate::life::{Edges, Point, Rect};

/// A shape, and where its first cell is.
pub(super) type Cluster = (Shape, Point);

/// The groups of cells that can affect each other within a generation. A group that lies across a seam is
/// laid out flat, partly off the board.
pub(super) fn clusters(cells: &[Point], edges: Edges) -> Vec<Cluster> {
    let mut unseen: FxHashSet<Point> = cells.iter().copied().collect();
    let mut clusters = Vec::new();
    for first in cells {
        let (mut members, mut visited) = (Vec::from_iter(unseen.take(first)), 0);
        while let Some(&cell) = members.get(visited) {
            let near = Rect::spanning(cell, cell).grown(2).points();
            members.extend(near.filter(|&near| edges.resolve(near).is_some_and(|near| unseen.remove(&near))));
            visited += 1;
        }
        clusters.extend(Shape::of(members));
    }
    clusters
}

/// The indices of `boxes`, in groups that are linked by pairs that `may_join` and lie within `reach` cells.
pub(super) fn linked(boxes: &[Rect], reach: u32, may_join: impl Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    let mut order: Vec<usize> = (0..boxes.len()).collect();
    // Sweeping along the axis on which they are less crowded keeps a long column from being compared pair by pair.
    let spread = |along: fn(Point) -> i64| {
        boxes.iter().map(|area| along(area.min()) / 8).collect::<FxHashSet<_>>().len()
    };
    let axes: [fn(Point) -> i64; 2] = [|cell| cell.x, |cell| cell.y];
    let along = axes[usize::from(spread(axes[1]) > spread(axes[0]))];
    order.sort_unstable_by_key(|&index| along(boxes[index].min()));
    let mut sets = UnionFind::new(boxes.len());
    for (place, &a) in order.iter().enumerate() {
        let near = boxes[a].grown(reach);
        for &b in order[place + 1..].iter().take_while(|&&b| along(boxes[b].min()) <= along(near.max())) {
            if near.intersection(boxes[b]).is_some() && may_join(a, b) {
                sets.union(a, b);
            }
        }
    }
    let labels = sets.into_labeling();
    order.sort_unstable_by_key(|&index| (labels[index], index));
    order.chunk_by(|&a, &b| labels[a] == labels[b]).map(<[usize]>::to_vec).collect()
}
