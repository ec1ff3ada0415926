//! The places near the pointer where what is in hand should work. None of them has been tried yet.

use std::sync::Arc;

use super::outlook::{Outlook, Stream};
use super::scene::whole_objects_in;
use super::surroundings::{Outlet, Surroundings};
use super::trial::Placement;
use crate::building::parts::{Part, Signal, Station};
use crate::building::pose::{Pose, bounds_of, cells_of, grid_of, offset_between};
use crate::building::ship::Ship;
use crate::life::{Grid, Lattice, Orientation, Point, Rect};

/// A part or a spaceship slides along the lane by up to so many periods, to find room.
const FARTHEST_SLIDE: i64 = 10;
/// A Herschel's surroundings are run within this many cells of the two conduits.
const CONDUIT_MARGIN: u32 = 8;

/// What is in hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Held {
    /// A part, which snaps to a stream or to another part's output.
    Part(Arc<Part>),
    /// A spaceship or a Herschel, which snaps to a part's input.
    Signal(Signal),
}

impl Held {
    /// The signal that these cells are, if they are one.
    pub fn signal(cells: &Grid) -> Option<Self> {
        if let Some(ship) = Ship::alone_on(cells) {
            return Some(Self::Signal(Signal::Ship(ship)));
        }
        let herschel = cells_of(&crate::library::entry("Herschel")?.grid);
        let corner = cells.bounds().filter(|_| cells.population() == herschel.len() as u128)?.min();
        let own = cells_of(&cells.translated(-corner.x, -corner.y));
        pose_onto(&own, &herschel).map(|_| Self::Signal(Signal::Herschel(own)))
    }
}

/// Where the pointer is, and which of the ways that fit there is wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    /// The cell under the pointer.
    pub pointer: Point,
    /// How many cells from a lane the pointer may be, beyond half the size of what is in hand.
    pub reach: f64,
    /// The way to try first. Those after it follow, and then the first ones.
    pub way: usize,
    /// Whether that way was asked for at this very place. If not, one that also feeds another part goes before it.
    pub insists: bool,
}

/// One way to turn what is in hand, as its places along the lane. The best is first.
pub(super) type Way = Vec<Placement>;

impl Surroundings {
    pub fn ways(&self, held: &Held, aim: Aim) -> Vec<Way> {
        let mut ways = match held {
            Held::Part(part) => self.ways_for_part(part, aim),
            Held::Signal(signal) => self.ways_for_signal(signal, aim),
        };
        ways.retain(|way| !way.is_empty());
        // A symmetric part takes one lane in two ways that look the same.
        let mut seen = Vec::new();
        ways.retain(|way| {
            let is_new = !seen.contains(&way[0].cells);
            seen.push(way[0].cells.clone());
            is_new
        });
        ways
    }

    fn ways_for_part(&self, part: &Arc<Part>, aim: Aim) -> Vec<Way> {
        let reach = aim.reach + part.bounds.longer_side() as f64 / 2.0;
        let is_near = |ship: &Ship| ship.distance_to_lane(aim.pointer) <= reach;
        let real = &self.traffic;
        let mut feeds: Vec<(&Stream, &Arc<Outlook>)> = real
            .streams
            .iter()
            .filter(|stream| is_near(&stream.0[0]))
            .map(|stream| (stream, &real.outlook))
            .collect();
        let mut ways = Vec::new();
        for outlet in &self.outlets {
            let Signal::Ship(output) = &outlet.signal else {
                ways.extend(self.ways_after_herschel(part, outlet, aim));
                continue;
            };
            let is_fed = feeds.iter().any(|(stream, _)| stream.0[0].time_to(output).is_some());
            if !is_fed && is_near(output) && output.time_to_pass(aim.pointer) > 0.0 {
                let tested = self.traffic_from(outlet, output);
                feeds.extend(tested.streams.iter().map(|stream| (stream, &tested.outlook)));
            }
        }
        feeds.sort_by_key(|(stream, _)| stream.0[0].distance_to_lane(aim.pointer) as u64);
        for (stream, outlook) in feeds {
            for route in 0..part.routes.len() {
                for orientation in Orientation::all(Lattice::of(self.scene.cells.rule())) {
                    ways.extend(self.way_on_stream(part, route, orientation, (stream, outlook), aim));
                }
            }
        }
        ways
    }

    fn way_on_stream(
        &self,
        part: &Arc<Part>,
        route: usize,
        orientation: Orientation,
        (Stream(ships), outlook): (&Stream, &Arc<Outlook>),
        aim: Aim,
    ) -> Option<Way> {
        let known = &part.routes[route];
        let input = known.input.ship()?.posed(Pose::turned(orientation));
        let (steps, offset) = ships[0].alignment_with(&input)?;
        let velocity = input.velocity();
        let period = velocity.period as i64;
        let aligned = Pose::turned(orientation).moved(offset.x, offset.y);
        let distance =
            ships[0].time_to_pass(aim.pointer) - ships[0].time_to_pass(aligned.apply(part.bounds.centre()));
        let nearest = (distance / period as f64).round() as i64;
        let lags: Vec<i64> = ships.iter().filter_map(|ship| ship.time_to(&ships[0])).collect();
        let placement = |periods: i64| {
            let arrival_of = |(ship, lag): (&Ship, &i64)| {
                let arrival = u64::try_from(steps + periods * period + lag).ok()?;
                outlook.is_flying_around(ship, arrival).then_some(arrival)
            };
            let arrivals: Vec<u64> = ships.iter().zip(&lags).filter_map(arrival_of).collect();
            let phase =
                (known.phase as i64 - *arrivals.first()? as i64).rem_euclid(part.period() as i64) as usize;
            let pose = aligned.moved(periods * velocity.dx, periods * velocity.dy);
            let station = Station { part: Arc::clone(part), pose, phase };
            let board = &outlook.looks[0];
            let room = Rect::spanning(pose.apply(part.bounds.min()), pose.apply(part.bounds.max())).grown(2);
            let is_in_the_way = |(ship, lag): &(&Ship, &i64)| {
                let is_past_the_input = steps + periods * period + **lag < 0;
                is_past_the_input && ship.bounds().intersection(room).is_some() && ship.is_on(board)
            };
            let in_the_way = ships.iter().zip(&lags).filter(is_in_the_way).flat_map(|(ship, _)| ship.cells());
            let displaced = cells_of(&grid_of(board, in_the_way));
            let outlook = Arc::clone(outlook);
            Some(Placement { cells: station.cells_after(0), displaced, station, route, arrivals, outlook })
        };
        let mut way: Way = slides(nearest).filter_map(placement).collect();
        // The place that also feeds another part, as the last reflector of a loop must, goes first. Then go those
        // that leave the stream whole.
        way.sort_by_cached_key(|placement| {
            (self.part_fed_by(placement).is_none(), !placement.displaced.is_empty())
        });
        Some(way)
    }

    /// The part on the board whose input is ahead on a lane that comes out of this placement.
    pub fn part_fed_by(&self, placement: &Placement) -> Option<&Station> {
        let outputs: Vec<Ship> = placement.ships_out().collect();
        let takes = |station: &&Station| {
            let inputs = station.part.routes.iter().filter_map(|route| route.input.ship());
            inputs
                .map(|input| input.posed(station.pose))
                .any(|input| outputs.iter().any(|output| output.time_to(&input).is_some_and(|time| time > 0)))
        };
        // Whether an oscillator takes it depends on the timing too.
        let mut stable =
            self.scene.stations.iter().filter(|station| station.part.period() == 1 && !outputs.is_empty());
        stable.find(takes)
    }

    /// The conduit in hand, where it takes the Herschel that comes out of another part.
    fn ways_after_herschel(&self, part: &Arc<Part>, outlet: &Outlet, aim: Aim) -> Option<Way> {
        let route = part.routes.iter().position(|route| route.input.ship().is_none())?;
        let pose = pose_onto(&part.routes[route].input.cells(), &outlet.signal.cells())?;
        let bounds = Rect::spanning(pose.apply(part.bounds.min()), pose.apply(part.bounds.max()));
        let herschel = bounds_of(&outlet.signal.cells())?;
        if !bounds.union(herschel).grown(aim.reach as u32).contains(aim.pointer) {
            return None;
        }
        // Signals that are already on their way would get in the way of the test's own.
        let (signal, arrival) = outlet.test_signal()?;
        let feeder = outlet.route().trail.iter().map(|&(place, _)| outlet.station.pose.apply(place));
        let near =
            whole_objects_in(&self.scene.cells, Rect::around(feeder)?.union(bounds).grown(CONDUIT_MARGIN));
        let at_rest = near.without(&grid_of(&near, Ship::all_on(&near).iter().flat_map(Ship::cells)));
        let outlook = Arc::new(Outlook::of(&at_rest.overlaid(&grid_of(&near, signal.cells()))));
        let station = Station { part: Arc::clone(part), pose, phase: 0 };
        let arrivals = vec![arrival + outlet.delay];
        Some(vec![Placement {
            cells: station.cells_after(0),
            displaced: Vec::new(),
            station,
            route,
            arrivals,
            outlook,
        }])
    }

    fn ways_for_signal(&self, held: &Signal, aim: Aim) -> Vec<Way> {
        let mut ways: Vec<(u64, Way)> = Vec::new();
        for station in &self.scene.stations {
            for (route, known) in station.part.routes.iter().enumerate() {
                let placement = |cells, arrival| Placement {
                    cells,
                    displaced: Vec::new(),
                    station: station.clone(),
                    route,
                    arrivals: vec![arrival],
                    outlook: Arc::clone(&self.traffic.outlook),
                };
                match (held, known.input.posed(station.pose)) {
                    (Signal::Herschel(_), Signal::Herschel(cells)) => {
                        let bounds = bounds_of(&cells);
                        if bounds.is_some_and(|bounds| bounds.grown(aim.reach as u32).contains(aim.pointer)) {
                            ways.push((0, vec![placement(cells, 0)]));
                        }
                    }
                    (Signal::Ship(ship), Signal::Ship(input)) if self.is_like(ship, &input) => {
                        let distance = input.distance_to_lane(aim.pointer);
                        let arrivals =
                            arrivals_near(aim.pointer, &input, |time| station.is_ready_after(time, known));
                        if distance <= aim.reach {
                            let at =
                                |arrival: u64| placement(input.after(-(arrival as i64)).cells(), arrival);
                            ways.push(((distance * 2.0) as u64, arrivals.into_iter().map(at).collect()));
                        }
                    }
                    _ => {}
                }
            }
        }
        ways.sort_by_key(|(distance, _)| *distance);
        ways.into_iter().map(|(_, way)| way).collect()
    }

    fn is_like(&self, ship: &Ship, other: &Ship) -> bool {
        let orientations = Orientation::all(Lattice::of(self.scene.cells.rule()));
        orientations.into_iter().any(|way| ship.posed(Pose::turned(way)).alignment_with(other).is_some())
    }
}

/// This number, and then those on either side of it, the nearest first.
fn slides(nearest: i64) -> impl Iterator<Item = i64> {
    (0..=2 * FARTHEST_SLIDE).map(move |step| nearest + if step % 2 == 0 { -step / 2 } else { (step + 1) / 2 })
}

/// The times from near the pointer to a part's input, the nearest first. There are none beyond the input.
fn arrivals_near(pointer: Point, input: &Ship, is_ready_after: impl Fn(u64) -> bool) -> Vec<u64> {
    let period = input.velocity().period;
    let wanted = -input.time_to_pass(pointer);
    if wanted < 0.0 {
        return Vec::new();
    }
    // Whole periods keep the spaceship's phase, unless the part's own period needs another.
    let nearest = (wanted / period as f64).round() as i64;
    let in_period = |periods: i64| {
        let first = u64::try_from(periods).ok()? * period;
        (first..first + period).find(|&time| is_ready_after(time))
    };
    slides(nearest).filter_map(in_period).collect()
}

/// The pose that takes some cells to others.
fn pose_onto(from: &[(Point, u8)], to: &[(Point, u8)]) -> Option<Pose> {
    Orientation::all(Lattice::Square).into_iter().map(Pose::turned).find_map(|turned| {
        let offset = offset_between(&turned.cells(from), to)?;
        Some(turned.moved(offset.x, offset.y))
    })
}
