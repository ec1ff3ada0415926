//! Tiling, inverting and flood fill.

use rustc_hash::FxHashSet;

use super::error::BuildError;
use super::region::Region;
use crate::life::{Edges, Grid, Lattice, Neighbourhood, Point, Rect};

const LARGEST_TILED_SIDE: u64 = 8192;
const MOST_FLOODED_CELLS: usize = 1_000_000;

/// `board` with `region` covered by copies of the cells that `tile` has in `frame`. One copy stays on `frame`.
///
/// # Errors
/// If the tile has no cells, or the region is too large.
pub fn tiled(board: &Grid, region: &Region, tile: &Grid, frame: Rect) -> Result<Grid, BuildError> {
    let area = region.bounds();
    let tile = tile.cropped(frame).with_rule(*board.rule()).with_edges(Edges::PLANE);
    if tile.population() == 0 {
        return Err(BuildError::NoCells);
    }
    // Counted in squares of 64 by 64 cells, which a thin strip has many of too.
    let squares = area.width().div_ceil(64).saturating_mul(area.height().div_ceil(64));
    if squares > (LARGEST_TILED_SIDE / 64).pow(2) {
        return Err(BuildError::TooLargeToTile);
    }
    let length = |side: u64| i64::try_from(side).unwrap_or(i64::MAX);
    // How far before the area the first copy begins.
    let overhang = |start: i64, own: i64, side: u64| (start - own).rem_euclid(length(side));
    let left = area.min().x.saturating_sub(overhang(area.min().x, frame.min().x, frame.width()));
    let top = area.min().y.saturating_sub(overhang(area.min().y, frame.min().y, frame.height()));
    let mut copies = tile.translated(left.saturating_sub(frame.min().x), top.saturating_sub(frame.min().y));
    let mut width = length(frame.width());
    while left.saturating_add(width) <= area.max().x {
        copies = copies.overlaid(&copies.translated(width, 0));
        width = width.saturating_mul(2);
    }
    copies = copies.cropped(Rect::spanning((area.min().x, top), (area.max().x, i64::MAX)));
    let mut height = length(frame.height());
    while top.saturating_add(height) <= area.max().y {
        copies = copies.overlaid(&copies.translated(0, height));
        height = height.saturating_mul(2);
    }
    Ok(region.patched(board, &copies.with_edges(board.edges())))
}

/// The part of `area` that has only whole copies of `cells`, if they are repeated as often as `frame` is.
pub fn whole_copies_in(area: Rect, cells: Rect, frame: Rect) -> Option<Rect> {
    let along = |axis: fn(Point) -> i64, pitch: u64| {
        let at = |cell: Point| i128::from(axis(cell));
        let first = at(area.min()) + (at(cells.min()) - at(area.min())).rem_euclid(pitch.into());
        let last = at(area.max()) - (at(area.max()) - at(cells.max())).rem_euclid(pitch.into());
        (last - first >= at(cells.max()) - at(cells.min())).then_some((first as i64, last as i64))
    };
    let (left, right) = along(|cell| cell.x, frame.width())?;
    let (top, bottom) = along(|cell| cell.y, frame.height())?;
    Some(Rect::spanning((left, top), (right, bottom)))
}

/// `board` with the cells of `region` emptied, and its empty ones in `state`. Marks that change nothing count as empty.
pub fn inverted(board: &Grid, region: &Region, state: u8) -> Grid {
    let area = region.bounds();
    let cells = board.cropped(area).without_annotations();
    region.patched(board, &board.emptied().filled(area, state).without(&cells))
}

/// `board` with `state` given to `start`, and to every cell that is joined to it by the sides of cells in the same state.
/// The flood keeps within a `region`, if there is one.
///
/// # Errors
/// If the flood would never end, or is too large.
pub fn flooded(board: &Grid, start: Point, state: u8, region: Option<&Region>) -> Result<Grid, BuildError> {
    let edges = board.edges();
    let old = board.state(start);
    let is_floodable =
        |cell: Point| board.state(cell) == old && region.is_none_or(|region| region.contains(cell));
    if !edges.area().contains(start) || !is_floodable(start) {
        return Ok(board.clone());
    }
    let neighbourhood = match Lattice::of(board.rule()) {
        Lattice::Square => Neighbourhood::VonNeumann,
        Lattice::Hexagonal => Neighbourhood::Hexagonal,
    };
    let bounds = board.bounds();
    let mut reached = FxHashSet::from_iter([start]);
    let mut waiting = vec![start];
    while let Some(cell) = waiting.pop() {
        if region.is_none() && is_in_the_open(cell, bounds, edges) {
            return Err(BuildError::NotEnclosed);
        }
        if reached.len() > MOST_FLOODED_CELLS {
            return Err(BuildError::TooLargeToFlood);
        }
        for next in neighbourhood.offsets().filter_map(|(dx, dy)| edges.resolve(cell.offset(dx, dy))) {
            if is_floodable(next) && reached.insert(next) {
                waiting.push(next);
            }
        }
    }
    let mut flooded = board.clone();
    flooded.set_cells(reached.into_iter().map(|cell| (cell, state)));
    Ok(flooded)
}

/// Whether a cell lies beyond all the others, on a side where the world has no end.
fn is_in_the_open(cell: Point, bounds: Option<Rect>, edges: Edges) -> bool {
    let nearest = bounds.map(|bounds| bounds.nearest(cell));
    edges.width().is_none() && nearest.is_none_or(|nearest| nearest.x != cell.x)
        || edges.height().is_none() && nearest.is_none_or(|nearest| nearest.y != cell.y)
}
