//! The last step: puts the cells, and the labels with them, where they belong on the board.

use super::parsed::{Placement, Stated};
use crate::format::error::{ReadError, Warning};
use crate::format::pattern::Pattern;
use crate::life::{Edges, Grid, Limit, Point, Rect};

/// Where a text's cells and scripts count from, on the board.
pub struct Origins {
    pub cells: Point,
    pub script: Point,
}

impl Origins {
    /// A script counts from the first row and column, unless the text gives its cells' coordinates.
    pub fn of(placement: Placement, unplaced: &Grid, edges: Edges) -> Result<Self, ReadError> {
        let origin = edges.golly_origin();
        let Placement::At(corner, line) = placement else {
            let cells = centred(placement, unplaced.bounds(), edges);
            return Ok(Self { cells, script: cells });
        };
        let cells = corner.offset(origin.x, origin.y);
        let is_within_limit = |corner: Point| Rect::EVERYTHING.contains(corner.offset(cells.x, cells.y));
        if let Some(bounds) = unplaced.bounds()
            && !(is_within_limit(bounds.min()) && is_within_limit(bounds.max()))
        {
            return Err(ReadError::Limit { line, source: Limit::Coordinates });
        }
        Ok(Self { cells, script: origin })
    }
}

/// Where the first row and column go of a text that gives no position.
fn centred(placement: Placement, bounds: Option<Rect>, edges: Edges) -> Point {
    if edges == Edges::PLANE {
        return Point::default();
    }
    let fits = |size: u64, side: Option<u32>| size > 0 && side.is_none_or(|side| size <= side.into());
    let corner =
        |width: u64, height: u64| edges.golly_origin().offset(-((width / 2) as i64), -((height / 2) as i64));
    let rounded_up = |side: Option<u32>, size: u64| {
        side.map_or(-((size / 2) as i64), |side| (i64::from(side) - size as i64 + 1).div_euclid(2))
    };
    match (placement, bounds) {
        (Placement::BySize(width, height), _)
            if fits(width, edges.width()) && fits(height, edges.height()) =>
        {
            corner(width, height)
        }
        (Placement::ByExtent, Some(bounds)) => {
            corner(bounds.width(), bounds.height()).offset(-bounds.min().x, -bounds.min().y)
        }
        (Placement::ByExtentRoundedUp, Some(bounds)) => {
            Point::new(rounded_up(edges.width(), bounds.width()), rounded_up(edges.height(), bounds.height()))
                .offset(-bounds.min().x, -bounds.min().y)
        }
        _ => Point::default(),
    }
}

/// The pattern of cells that are in their places, but still on the plane.
pub fn on_board(placed: &Grid, edges: Edges, origins: &Origins, stated: Stated) -> Pattern {
    let grid = placed.with_edges(edges).with_generation(stated.generation);
    let mut warnings = stated.warnings;
    if grid.population() < placed.population() {
        warnings.push(Warning::OutsideBoard(placed.population() - grid.population()));
    }
    let info = stated.info.counted_from(origins.script, edges.golly_origin());
    Pattern { warnings, ..Pattern::new(grid, info) }
}
