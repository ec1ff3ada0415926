//! Offers the place nearest the pointer that has been seen to work.

use std::sync::Arc;
use std::task::Poll;
use std::time::Instant;

use rustc_hash::FxHashMap;

use super::ray::{Ray, rays_of};
use super::surroundings::{Surroundings, block_at};
use super::trial::Placement;
use super::ways::{Aim, Held};
use crate::analysis::Cell;
use crate::building::lane::cross;
use crate::building::parts::PartSet;
use crate::building::pose::grid_of;
use crate::building::ship::Ship;
use crate::life::Grid;
use crate::number_text;

/// A place that has been run and seen to work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snap {
    /// The cells to put on the board.
    pub cells: Grid,
    /// The stream's own spaceships that must be taken off, since it has no gap that is wide enough.
    pub displaced: Grid,
    /// Its number among the ways at this pointer.
    pub way: usize,
    /// The ways into the part and out of it.
    pub rays: Vec<Ray>,
    /// What will happen, in a sentence or two.
    pub words: String,
}

/// Snaps one thing to one board. It remembers its runs, so following the pointer costs little.
pub struct Snapper {
    /// At generation 0.
    board: Grid,
    parts: Arc<PartSet>,
    held: Held,
    surroundings: Option<Surroundings>,
    /// Whether these cells work, with the first signal arriving at this generation.
    verdicts: FxHashMap<(Vec<Cell>, u64), bool>,
    has_tried: bool,
}

impl Snapper {
    /// `parts` are those that it can recognise on the board.
    pub fn new(board: &Grid, parts: Arc<PartSet>, held: Held) -> Self {
        Self {
            board: board.with_generation(0),
            parts,
            held,
            surroundings: None,
            verdicts: FxHashMap::default(),
            has_tried: false,
        }
    }

    /// The place for this aim, if there is one. Past a `deadline` it starts no trial, and goes on in the next call.
    pub fn snap(&mut self, aim: Aim, deadline: Option<Instant>) -> Poll<Option<Snap>> {
        if self.board.rule().alternates() || self.board.rule().reach() > 1 {
            return Poll::Ready(None);
        }
        let block = block_at(aim.pointer);
        let surroundings = match self.surroundings.take() {
            Some(known) if known.block == block => known,
            earlier => {
                self.verdicts.clear();
                Surroundings::of(&self.board, block, &self.parts, earlier)
            }
        };
        let surroundings = self.surroundings.insert(surroundings);
        let ways = surroundings.ways(&self.held, aim);
        self.has_tried = !ways.is_empty();
        let mut has_run = false;
        for way in (0..ways.len()).map(|step| (aim.way + step) % ways.len()) {
            for placement in &ways[way] {
                let key = (placement.cells.clone(), placement.arrivals[0]);
                if !self.verdicts.contains_key(&key) {
                    // Each call makes at least one trial, so that the search always ends.
                    if has_run && deadline.is_some_and(|deadline| Instant::now() > deadline) {
                        return Poll::Pending;
                    }
                    has_run = true;
                }
                if *self.verdicts.entry(key).or_insert_with(|| placement.works()) {
                    return Poll::Ready(Some(Snap {
                        cells: grid_of(&self.board, placement.cells.iter().copied()),
                        displaced: grid_of(&self.board, placement.displaced.iter().copied()),
                        way,
                        rays: placement.rays(),
                        words: words(placement, &self.held, surroundings),
                    }));
                }
            }
        }
        Poll::Ready(None)
    }

    /// Whether the last aim was on a lane, and so had places to try.
    pub fn has_tried(&self) -> bool {
        self.has_tried
    }

    /// The lanes near the last aim: those of streams if a part is held, and those into and out of parts that are at rest.
    pub fn rays_nearby(&self) -> Vec<Ray> {
        let Some(surroundings) = &self.surroundings else { return Vec::new() };
        let streams = if matches!(self.held, Held::Part(_)) { &surroundings.sources[..] } else { &[] };
        let mut rays = streams.to_vec();
        for station in surroundings.stations.iter().filter(|station| !surroundings.is_busy(station)) {
            // An eater has too many lanes to show.
            let routes = station.part.routes.iter().filter(|route| !route.outputs.is_empty());
            let own = routes.flat_map(|route| rays_of(route, station.pose));
            rays.extend(own.filter(|ray| !streams.iter().any(|stream| stream.shares_lane_with(ray))));
        }
        rays
    }
}

fn words(placement: &Placement, held: &Held, surroundings: &Surroundings) -> String {
    let route = placement.route();
    let name_of = |name: &Option<String>| name.as_ref().map_or("a part".into(), |name| format!("the {name}"));
    let effect = route.effect().replace(" by 90°", side_turned_to(placement));
    let mut words = match held {
        Held::Part(_) => format!("Here it {effect}."),
        Held::Signal(_) => {
            let wait = number_text::counted(placement.arrivals[0].into(), "generation");
            format!("In {wait} it reaches {}, which {effect}.", name_of(&placement.station.part.name))
        }
    };
    if route.herschel().is_some() {
        words += " Another part must take that Herschel.";
    } else if let (Held::Part(_), Some(station)) = (held, surroundings.part_fed_by(placement)) {
        words = format!("{words} That is on the lane into {}.", name_of(&station.part.name));
    }
    if !placement.displaced.is_empty() {
        words += " It takes the place of a piece of the stream.";
    }
    words
}

/// Which way the first spaceship that comes out has turned, as it would see that.
fn side_turned_to(placement: &Placement) -> &'static str {
    let input = placement.route().input.ship().map(|ship| ship.posed(placement.station.pose));
    let turn = |(before, after): (Ship, Ship)| cross(before.speed(), after.speed());
    if input.zip(placement.ships_out().next()).map_or(0.0, turn) > 0.0 {
        " to its right"
    } else {
        " to its left"
    }
}
