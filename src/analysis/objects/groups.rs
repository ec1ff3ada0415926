//! Gathers what lies close together.

use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};

use super::shape::{Cell, Cluster, Shape, key_of};
use crate::life::{Edges, Point, Rect, Topology};

/// So few boxes are quick to sweep along either axis.
const FEW_BOXES: usize = 32;

/// The groups of cells that can affect each other within a generation, under a rule of this `reach`.
///
/// The cells must be in reading order. A group that lies across a seam is laid out flat, partly off the board.
pub(super) fn clusters(cells: &[Cell], edges: Edges, reach: u32) -> Vec<Cluster> {
    // Two cells this far apart still have a neighbour in common.
    let distance = 2 * reach;
    let mut clusters = clusters_on_the_plane(cells, distance.into());
    if edges.topology() != Topology::Box {
        let is_by_a_seam = |cluster: &mut Cluster| !edges.area().covers(cluster.bounds().grown(distance));
        let by_a_seam: Vec<Cluster> = clusters.extract_if(.., is_by_a_seam).collect();
        let cells: Vec<Cell> = by_a_seam.iter().flat_map(Cluster::cells).collect();
        clusters.extend(clusters_across_seams(&cells, edges, distance));
    }
    clusters
}

/// One sweep, in which each run of cells is joined to those within `distance` in the rows above.
fn clusters_on_the_plane(cells: &[Cell], distance: i64) -> Vec<Cluster> {
    let runs = runs_of(cells, distance);
    let mut sets = UnionFind::<u32>::new(runs.len());
    // For each of those rows, the first run that does not end too soon.
    let mut firsts = vec![0; distance as usize];
    for (index, run) in runs.iter().enumerate() {
        for (rows_up, first) in (1..).zip(&mut firsts) {
            let y = run.y - rows_up;
            while (runs[*first].y, runs[*first].right) < (y, run.left - distance) {
                *first += 1;
            }
            let is_near = |&other: &usize| runs[other].y == y && runs[other].left <= run.right + distance;
            for other in (*first..index).take_while(is_near) {
                sets.union(other as u32, index as u32);
            }
        }
    }
    let mut clusters = Vec::<Cluster>::with_capacity(runs.len() / 2);
    let mut cluster_of_set = vec![u32::MAX; runs.len()];
    for (run, set) in runs.into_iter().zip(sets.into_labeling()) {
        let number = &mut cluster_of_set[set as usize];
        if *number == u32::MAX {
            *number = clusters.len() as u32;
            clusters.push(Cluster { shape: Shape(Vec::with_capacity(8)), origin: run.cells[0].0 });
        }
        let Cluster { shape, origin } = &mut clusters[*number as usize];
        shape.0.extend(
            run.cells.iter().map(|&(place, state)| key_of((place.offset(-origin.x, -origin.y), state))),
        );
    }
    clusters
}

/// Cells of one row, each of which is near the next.
struct Run<'a> {
    y: i64,
    left: i64,
    right: i64,
    cells: &'a [Cell],
}

fn runs_of(cells: &[Cell], distance: i64) -> Vec<Run<'_>> {
    let mut runs = Vec::with_capacity(cells.len());
    for cells in cells.chunk_by(|(a, _), (b, _)| (a.y == b.y) & (b.x <= a.x + distance)) {
        let first = cells[0].0;
        runs.push(Run { y: first.y, left: first.x, right: cells[cells.len() - 1].0.x, cells });
    }
    runs
}

fn clusters_across_seams(cells: &[Cell], edges: Edges, distance: u32) -> Vec<Cluster> {
    let mut unseen: FxHashMap<Point, u8> = cells.iter().copied().collect();
    let mut clusters = Vec::new();
    for (first, _) in cells {
        let mut members = Vec::from_iter(unseen.remove_entry(first));
        let mut visited = 0;
        while let Some(&(place, _)) = members.get(visited) {
            for near in Rect::spanning(place, place).grown(distance).points() {
                if let Some(state) = edges.resolve(near).and_then(|on_board| unseen.remove(&on_board)) {
                    members.push((near, state));
                }
            }
            visited += 1;
        }
        clusters.extend(Cluster::of(members));
    }
    clusters
}

/// The indices of `boxes`, in groups that are linked by pairs that `may_join` and lie within `distance` cells.
pub(in crate::analysis) fn linked(
    boxes: &[Rect],
    distance: u32,
    may_join: impl Fn(usize, usize) -> bool,
) -> Vec<Vec<usize>> {
    let along = sweeping_axis(boxes);
    let mut order: Vec<usize> = (0..boxes.len()).collect();
    order.sort_unstable_by_key(|&index| along(boxes[index].min()));
    let mut sets = UnionFind::new(boxes.len());
    for (position, &a) in order.iter().enumerate() {
        let near = boxes[a].grown(distance);
        for &b in order[position + 1..].iter().take_while(|&&b| along(boxes[b].min()) <= along(near.max())) {
            if near.intersection(boxes[b]).is_some() && may_join(a, b) {
                sets.union(a, b);
            }
        }
    }
    let labels = sets.into_labeling();
    order.sort_unstable_by_key(|&index| (labels[index], index));
    order.chunk_by(|&a, &b| labels[a] == labels[b]).map(<[usize]>::to_vec).collect()
}

/// The axis on which the boxes are less crowded, so that a long column is not compared pair by pair.
fn sweeping_axis(boxes: &[Rect]) -> fn(Point) -> i64 {
    let x: fn(Point) -> i64 = |place| place.x;
    let y: fn(Point) -> i64 = |place| place.y;
    let spread = |axis: fn(Point) -> i64| {
        let stretches: FxHashSet<i64> = boxes.iter().map(|area| axis(area.min()) / 8).collect();
        stretches.len()
    };
    if boxes.len() > FEW_BOXES && spread(y) > spread(x) { y } else { x }
}
