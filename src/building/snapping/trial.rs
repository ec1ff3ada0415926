//! Runs a placement, and sees whether it works.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::outlook::{Outlook, STRIDE};
use super::ray::{Ray, rays_of};
use crate::analysis::Cell;
use crate::building::parts::{Route, Station};
use crate::building::pose::{has_all, state_at};
use crate::building::ship::Ship;
use crate::life::{Grid, Point, Rect};

/// So many of a stream's spaceships are followed through the part.
const MOST_ARRIVALS: usize = 4;
/// A trial lasts at least this long, so that a neighbour with a long period shows what it does.
const SHORTEST_TRIAL: u64 = 256;
/// Harm is looked for within this many cells of the reaction.
const HARM_MARGIN: u32 = 6;

/// Cells to be placed, and the signals that should then pass through a part.
#[derive(Clone)]
pub(super) struct Placement {
    /// What is put on the board, which is the part or the signal.
    pub cells: Vec<Cell>,
    /// The cells of the stream's own spaceships that are in the part's way, and are taken off.
    pub displaced: Vec<Cell>,
    pub station: Station,
    pub route: usize,
    /// The generations at which a signal is at the part's input, in order.
    pub arrivals: Vec<u64>,
    /// What the board does without the cells.
    pub outlook: Arc<Outlook>,
}

/// Cells that should be there at a generation.
struct Check {
    generation: u64,
    cells: Vec<Cell>,
    /// If they are a signal on its way in, its place among the arrivals.
    input: Option<usize>,
    /// Whether they are then taken away, as the next conduit would take a Herschel.
    is_taken: bool,
}

impl Placement {
    pub fn route(&self) -> &Route {
        &self.station.part.routes[self.route]
    }

    /// The spaceships that come out, as they first appear.
    pub fn ships_out(&self) -> impl Iterator<Item = Ship> {
        self.route().outputs.iter().filter_map(|output| Some(output.signal.ship()?.posed(self.station.pose)))
    }

    /// The way in, from where the last signal comes from, and the ways out.
    pub fn rays(&self) -> Vec<Ray> {
        let mut rays: Vec<Ray> = rays_of(self.route(), self.station.pose).collect();
        if let Some((input, &arrival)) = rays[0].signal.ship().zip(self.arrivals.last()) {
            let start =
                self.outlook.flight_of(&input.after(-(arrival as i64))).map_or(0, |flight| *flight.start());
            rays[0].length = Some(arrival.saturating_sub(start) as i64);
        }
        rays
    }

    /// Whether the signals pass through the part, and nothing nearby comes to harm.
    pub fn works(&self) -> bool {
        let start = &self.outlook.looks[0];
        let route = self.route();
        let is_in_time = |arrival: &&u64| **arrival + route.duration <= self.outlook.horizon();
        let followed = self.arrivals.iter().take_while(is_in_time).take(MOST_ARRIVALS).count();
        let is_in_step = self.arrivals.iter().all(|&arrival| self.station.is_ready_after(arrival, route));
        if followed == 0 || !is_in_step || !self.has_room_on(start) {
            return false;
        }
        let mut run = self.outlook.start.clone();
        run.toggle(self.displaced.iter().copied());
        run.toggle(self.cells.iter().copied());
        for Check { generation, cells, input, is_taken } in self.checks(followed) {
            run.advance(u128::from(generation) - run.generation());
            if !run.grid().is_ok_and(|grid| has_all(&grid, &cells)) {
                // On a loop or a torus, a later signal may be the first one again, which the part has now taken.
                let Some(index @ 1..) = input else { return false };
                return Self { arrivals: self.arrivals[..index].to_vec(), ..self.clone() }.works();
            }
            if is_taken {
                run.toggle(
                    cells
                        .into_iter()
                        .filter_map(|(place, state)| Some((start.edges().resolve(place)?, state))),
                );
            }
        }
        // A later Herschel would not be taken away, so such a trial ends as soon as it can.
        let shortest = if route.herschel().is_some() { 0 } else { SHORTEST_TRIAL };
        let end =
            (run.generation() as u64).max(shortest).next_multiple_of(STRIDE).min(self.outlook.horizon());
        run.advance(u128::from(end) - run.generation());
        run.grid().is_ok_and(|grid| self.is_harmless(&grid, end))
    }

    fn has_room_on(&self, board: &Grid) -> bool {
        let is_free =
            |near| state_at(board, near) == 0 || self.displaced.iter().any(|&(place, _)| place == near);
        self.cells.iter().all(|&(place, _)| {
            let is_clear = Rect::spanning(place, place).grown(1).points().all(is_free);
            is_clear && board.edges().area().contains(place)
        })
    }

    /// What should be seen of the first so many signals, in order.
    fn checks(&self, followed: usize) -> Vec<Check> {
        let route = self.route();
        let pose = self.station.pose;
        let mut checks = Vec::new();
        for (index, &arrival) in self.arrivals[..followed].iter().enumerate() {
            checks.push(Check {
                generation: arrival,
                cells: route.input.posed(pose).cells(),
                input: Some(index),
                is_taken: false,
            });
            let end = arrival + route.duration;
            for output in &route.outputs {
                let cells = output.signal.posed(pose).cells();
                checks.push(Check {
                    generation: arrival + output.delay,
                    cells,
                    input: None,
                    is_taken: output.signal.ship().is_none(),
                });
            }
            // In a dense stream the next signal comes before the part is quite at rest.
            if self.arrivals.get(index + 1).is_none_or(|&next| next >= end) {
                checks.push(Check {
                    generation: end,
                    cells: self.station.cells_after(end),
                    input: None,
                    is_taken: false,
                });
            }
        }
        checks.sort_by_key(|check| check.generation);
        checks
    }

    /// Whether each cell near the part is as it was, or would have been, or belongs to the part's work.
    fn is_harmless(&self, grid: &Grid, generation: u64) -> bool {
        let route = self.route();
        let pose = self.station.pose;
        let before = &self.outlook.looks[0];
        let otherwise = &self.outlook.looks[(generation / STRIDE) as usize];
        let trail: Vec<Point> = route.trail.iter().map(|&(place, _)| pose.apply(place)).collect();
        let Some(near) = Rect::around(trail.iter().copied()).map(|trail| trail.grown(HARM_MARGIN)) else {
            return false;
        };
        let idle = self.station.cells_after(generation);
        let is_at_work = |&arrival: &u64| (arrival..arrival + route.duration).contains(&generation);
        let own: FxHashSet<Point> = if self.arrivals.iter().any(is_at_work) {
            let all_phases =
                (0..self.station.part.period() as u64).flat_map(|time| self.station.cells_after(time));
            all_phases.map(|(place, _)| place).chain(trail).collect()
        } else if has_all(grid, &idle) {
            idle.into_iter().map(|(place, _)| place).collect()
        } else {
            return false;
        };
        let grid = grid.cropped(near);
        let odd = grid.differences(&otherwise.cropped(near));
        let mut odd: Vec<Point> = odd.cells_in(near).map(|(place, _)| place).collect();
        odd.retain(|&place| !own.contains(&place) && grid.state(place) != before.state(place));
        let lanes: Vec<Ship> =
            self.ships_out().chain(route.input.ship().map(|ship| ship.posed(pose))).collect();
        let is_on_a_lane = |place| {
            lanes.iter().any(|ship| ship.distance_to_lane(place) <= ship.bounds().longer_side() as f64)
        };
        odd.into_iter().all(is_on_a_lane)
    }
}
