//! The cells that are run for a snap, with their parts and their future.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use super::outlook::{MOST_CELLS_IN_A_WINDOW, Outlook};
use super::ray::Ray;
use crate::building::parts::{PartSet, Station};
use crate::building::pose::{bounds_of, cells_of, grid_of};
use crate::life::{Grid, Point, Rect};

/// A board with no more squares of 64 by 64 cells than this, and no more cells, is run whole.
const MOST_SQUARES: u64 = 100;
const MOST_CELLS_RUN_WHOLE: u128 = 3000;
/// Of a larger one, the cells within this distance of the pointer's block are run, unless there are more than so many.
const RUN_MARGIN: u32 = 112;
const MOST_CELLS: u128 = 6000;
/// Streams are looked for within this many cells of the others.
const STREAM_MARGIN: u32 = 36;
const EARLY_LOOKS: usize = 5;

pub(super) struct Scene {
    /// At generation 0.
    pub cells: Grid,
    pub stations: Vec<Station>,
    pub outlook: Arc<Outlook>,
    all_lanes: OnceLock<Vec<Ray>>,
}

impl Scene {
    /// `board` is at generation 0. If `earlier` has the same cells, it is used again.
    pub fn around(board: &Grid, block: Rect, parts: &PartSet, earlier: Option<Arc<Self>>) -> Arc<Self> {
        let is_small = board.weight() <= MOST_SQUARES && board.population() <= MOST_CELLS_RUN_WHOLE;
        let cells = if is_small { board.clone() } else { whole_objects_in(board, block.grown(RUN_MARGIN)) };
        let cells = cells.without_annotations();
        earlier.filter(|earlier| earlier.cells == cells).unwrap_or_else(|| {
            let outlook = Arc::new(Outlook::of(&cells));
            Arc::new(Self { stations: parts.stations_on(&cells), cells, outlook, all_lanes: OnceLock::new() })
        })
    }

    /// The lanes of all its streams, if it has few enough cells to look for them.
    pub fn all_lanes(&self) -> Option<&[Ray]> {
        let bounds = self.cells.bounds().filter(|_| self.cells.population() <= MOST_CELLS_IN_A_WINDOW)?;
        Some(
            self.all_lanes
                .get_or_init(|| self.outlook.lanes_of(&self.outlook.streams_in(bounds.grown(STREAM_MARGIN)))),
        )
    }

    /// Whether anything is going on between a part's cells, as it is between the blocks of a gun.
    pub fn is_busy(&self, station: &Station) -> bool {
        let cells = station.cells_after(0);
        let Some(area) = bounds_of(&cells) else { return false };
        let is_disturbed = |grid: &Grid| grid.cropped(area).population() != cells.len() as u128;
        station.part.period() == 1 && self.outlook.looks.iter().take(EARLY_LOOKS).any(is_disturbed)
    }
}

/// The cells in `area`, but for those that are joined to its rim. Half an object would explode.
/// There are none if it has too many.
pub(super) fn whole_objects_in(board: &Grid, area: Rect) -> Grid {
    let cells = board.cropped(area);
    if cells.population() > MOST_CELLS {
        return cells.emptied();
    }
    let rim = board.cropped(area.grown(2)).erased(area);
    let mut waiting: Vec<Point> = cells_of(&rim).into_iter().map(|(place, _)| place).collect();
    let mut cut = FxHashSet::default();
    while let Some(place) = waiting.pop() {
        let near = Rect::spanning(place, place).grown(2).points();
        waiting.extend(near.filter(|&near| cells.state(near) != 0 && cut.insert(near)));
    }
    cells.without(&grid_of(&cells, cut.into_iter().map(|place| (place, 1))))
}
