//! What is known about the cells near the pointer. It holds while the pointer stays in one block.

use std::sync::{Arc, OnceLock};

use super::outlook::{Outlook, Stream};
use super::ray::Ray;
use super::scene::Scene;
use crate::building::parts::{Route, Signal, Station};
use crate::building::pose::grid_of;
use crate::building::ship::Ship;
use crate::life::{Point, Rect};

/// The pointer's blocks are this many cells on a side.
const BLOCK_SIDE: i64 = 32;
/// Spaceships are looked for within this many cells of the block.
const WINDOW_MARGIN: u32 = 36;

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
    block: Rect,
    pub scene: Arc<Scene>,
    pub outlets: Vec<Outlet>,
    pub traffic: Traffic,
    /// The lanes of streams. Among few cells these are all the streams, and else those near the pointer.
    pub lanes: Vec<Ray>,
}

impl Surroundings {
    pub fn of(scene: Arc<Scene>, block: Rect) -> Self {
        let outlook = Arc::clone(&scene.outlook);
        let streams = outlook.streams_in(block.grown(WINDOW_MARGIN));
        let lanes = scene.all_lanes().map_or_else(|| outlook.lanes_of(&streams), <[_]>::to_vec);
        let outlets = scene.stations.iter().flat_map(outlets_of).collect();
        Self { block, scene, outlets, traffic: Traffic { outlook, streams }, lanes }
    }

    /// What happens when the outlet's part is sent a signal, with only the stream that it then gives.
    pub fn traffic_from<'a>(&self, outlet: &'a Outlet, output: &Ship) -> &'a Traffic {
        outlet.traffic.get_or_init(|| {
            let signal = outlet.test_signal().map(|(signal, _)| signal.cells()).unwrap_or_default();
            let cells = &self.scene.cells;
            let outlook = Arc::new(Outlook::of(&cells.overlaid(&grid_of(cells, signal))));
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
