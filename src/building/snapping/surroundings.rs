//! What is known about the cells near the pointer. It holds while the pointer stays in one block.

use std::sync::{Arc, OnceLock};

use super::outlook::{MOST_CELLS_IN_A_WINDOW, Outlook, Stream};
use super::ray::Ray;
use crate::building::parts::{PartSet, Route, Signal, Station};
use crate::building::pose::{cells_of, grid_of};
use crate::building::ship::Ship;
use crate::life::{Grid, Point, Rect};

/// The pointer's blocks are this many cells on a side.
const BLOCK_SIDE: i64 = 32;
/// Spaceships are looked for within this many cells of the block.
const WINDOW_MARGIN: u32 = 36;
/// A board with no more squares of 64 by 64 cells than this, and no more cells, is run whole.
const MOST_SQUARES: u64 = 100;
const MOST_CELLS: u128 = 3000;
/// Of a larger one, the cells within this distance of the block are run.
const RUN_MARGIN: u32 = 112;

const EARLY_LOOKS: usize = 5;

/// The block that a cell is in.
pub(super) fn block_at(cell: Point) -> Rect {
    let start = |at: i64| at - at.rem_euclid(BLOCK_SIDE);
    Rect::at((start(cell.x), start(cell.y)), BLOCK_SIDE as u64, BLOCK_SIDE as u64)
}

/// A run, and the streams that it has near the pointer.
pub(super) struct Traffic {
    pub outlook: Arc<Outlook>,
    pub streams: Vec<Stream>,
}

/// What a part on the board would give, if it were sent a signal.
pub(super) struct Outlet {
    pub station: Station,
    route: usize,
    /// The output, as it first appears.
    pub signal: Signal,
    pub delay: u64,
    /// The run with that signal sent, once it has been needed.
    traffic: OnceLock<Traffic>,
}

impl Outlet {
    pub fn route(&self) -> &Route {
        &self.station.part.routes[self.route]
    }

    /// A signal for the part, and the generations until it arrives. A Herschel can only arrive at once.
    pub fn test_signal(&self) -> Option<(Signal, u64)> {
        let route = self.route();
        let arrival =
            (0..self.station.part.period() as u64).find(|&time| self.station.is_ready_after(time, route))?;
        match route.input.posed(self.station.pose) {
            Signal::Ship(ship) => Some((Signal::Ship(ship.after(-(arrival as i64))), arrival)),
            herschel @ Signal::Herschel(_) => (arrival == 0).then_some((herschel, 0)),
        }
    }
}

pub(super) struct Surroundings {
    pub block: Rect,
    /// The cells that are run, at generation 0.
    pub cells: Grid,
    pub stations: Vec<Station>,
    pub outlets: Vec<Outlet>,
    pub traffic: Traffic,
    /// The lanes of streams. Among few cells these are all the streams, and else those near the pointer.
    pub sources: Vec<Ray>,
}

impl Surroundings {
    /// `board` is at generation 0. What `earlier` knows of the same cells is used again.
    pub fn of(board: &Grid, block: Rect, parts: &PartSet, earlier: Option<Self>) -> Self {
        let is_small = board.weight() <= MOST_SQUARES && board.population() <= MOST_CELLS;
        let cells = if is_small { board.clone() } else { whole_objects_in(board, block.grown(RUN_MARGIN)) };
        let cells = cells.without_annotations();
        let earlier = earlier.filter(|earlier| earlier.cells == cells);
        let is_crowded = cells.population() > 2 * MOST_CELLS;
        let (stations, outlook) = match &earlier {
            Some(earlier) => (earlier.stations.clone(), Arc::clone(&earlier.traffic.outlook)),
            None if is_crowded => (Vec::new(), Arc::new(Outlook::of(&cells.emptied()))),
            None => (parts.stations_on(&cells), Arc::new(Outlook::of(&cells))),
        };
        let streams = outlook.streams_in(block.grown(WINDOW_MARGIN));
        let sources_of =
            |streams: &[Stream]| streams.iter().filter_map(|stream| outlook.ray_of(stream)).collect();
        let sources = match (cells.bounds().filter(|_| cells.population() <= MOST_CELLS_IN_A_WINDOW), earlier)
        {
            (Some(_), Some(earlier)) => earlier.sources,
            (Some(bounds), None) => sources_of(&outlook.streams_in(bounds.grown(WINDOW_MARGIN))),
            (None, _) => sources_of(&streams),
        };
        let outlets = stations.iter().flat_map(outlets_of).collect();
        Self { block, cells, stations, outlets, traffic: Traffic { outlook, streams }, sources }
    }

    /// Whether anything is going on between a part's cells, as it is between the blocks of a gun.
    pub fn is_busy(&self, station: &Station) -> bool {
        let cells = station.cells_after(0);
        let Some(area) = Rect::around(cells.iter().map(|&(place, _)| place)) else { return false };
        let mut early_looks = self.traffic.outlook.looks.iter().take(EARLY_LOOKS);
        station.part.period() == 1
            && early_looks.any(|grid| grid.cropped(area).population() != cells.len() as u128)
    }

    /// What happens when the outlet's part is sent a signal, with only the stream that it then gives.
    pub fn traffic_from<'a>(&self, outlet: &'a Outlet, output: &Ship) -> &'a Traffic {
        outlet.traffic.get_or_init(|| {
            let signal = outlet.test_signal().map(|(signal, _)| signal.cells()).unwrap_or_default();
            let outlook = Arc::new(Outlook::of(&self.cells.overlaid(&grid_of(&self.cells, signal))));
            let mut streams = outlook.streams_in(self.block.grown(WINDOW_MARGIN));
            streams.retain(|Stream(ships)| ships[0].time_to(output).is_some());
            Traffic { outlook, streams }
        })
    }
}

fn outlets_of(station: &Station) -> Vec<Outlet> {
    let mut outlets = Vec::new();
    for (route, known) in station.part.routes.iter().enumerate() {
        outlets.extend(known.outputs.iter().map(|output| Outlet {
            station: station.clone(),
            route,
            signal: output.signal.posed(station.pose),
            delay: output.delay,
            traffic: OnceLock::new(),
        }));
    }
    outlets
}

/// The cells in `area`, but for those that are joined to its rim. Half an object would explode.
pub(super) fn whole_objects_in(board: &Grid, area: Rect) -> Grid {
    let cells = board.cropped(area);
    if cells.population() > 2 * MOST_CELLS {
        return cells;
    }
    let rim = board.cropped(area.grown(2)).erased(area);
    let mut waiting: Vec<Point> = cells_of(&rim).into_iter().map(|(place, _)| place).collect();
    let mut cut = rustc_hash::FxHashSet::default();
    while let Some(place) = waiting.pop() {
        let near = Rect::spanning(place, place).grown(2).points();
        waiting.extend(near.filter(|&near| cells.state(near) != 0 && cut.insert(near)));
    }
    cells.without(&grid_of(&cells, cut.into_iter().map(|place| (place, 1))))
}
