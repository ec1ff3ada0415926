//! Offers the place nearest the pointer that has been seen to work.

use std::sync::Arc;
use std::task::Poll;
use std::time::Instant;

use rustc_hash::FxHashMap;

use super::ray::{Ray, rays_of};
use super::scene::Scene;
use super::surroundings::{Surroundings, block_at};
use super::trial::Placement;
use super::ways::{Aim, Held, Way};
use crate::analysis::Cell;
use crate::building::lane::cross;
use crate::building::parts::PartSet;
use crate::building::pose::grid_of;
use crate::building::ship::Ship;
use crate::life::{Grid, Rect};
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
    /// With the pointer's block.
    scene: Option<(Rect, Arc<Scene>)>,
    surroundings: Option<Surroundings>,
    /// Whether these cells work, with the first signal arriving at this generation.
    verdicts: FxHashMap<(Vec<Cell>, u64), bool>,
    refusal: Option<String>,
}

impl Snapper {
    /// `parts` are those that it can recognise on the board.
    pub fn new(board: &Grid, parts: Arc<PartSet>, held: Held) -> Self {
        let board = board.with_generation(0);
        Self {
            board,
            parts,
            held,
            scene: None,
            surroundings: None,
            verdicts: FxHashMap::default(),
            refusal: None,
        }
    }

    /// The place for this aim, if there is one.
    ///
    /// Past a `deadline` it begins no further piece of work, and goes on in the next call. Each call does at least one.
    pub fn snap(&mut self, aim: Aim, deadline: Option<Instant>) -> Poll<Option<Snap>> {
        if self.board.rule().alternates() || self.board.rule().reach() > 1 {
            return Poll::Ready(None);
        }
        let mut has_worked = false;
        let mut must_wait = || {
            let is_late = deadline.is_some_and(|deadline| Instant::now() > deadline);
            std::mem::replace(&mut has_worked, true) && is_late
        };
        let block = block_at(aim.pointer);
        let scene = match self.scene.take() {
            Some((known, scene)) if known == block => scene,
            earlier => {
                must_wait();
                self.surroundings = None;
                self.verdicts.clear();
                Scene::around(&self.board, block, &self.parts, earlier.map(|(_, scene)| scene))
            }
        };
        self.scene = Some((block, Arc::clone(&scene)));
        if self.surroundings.is_none() && must_wait() {
            return Poll::Pending;
        }
        let surroundings = self.surroundings.get_or_insert_with(|| Surroundings::of(scene, block));
        let ways = surroundings.ways(&self.held, aim);
        let is_joining = |way: &Way| !aim.insists && surroundings.part_fed_by(&way[0]).is_some();
        let joining = (0..ways.len()).filter(|&way| is_joining(&ways[way])).map(|way| (way, &ways[way][0]));
        let in_turn = (0..ways.len()).map(|step| (aim.way + step) % ways.len());
        let others = in_turn.flat_map(|way| ways[way].iter().map(move |placement| (way, placement)));
        for (way, placement) in joining.chain(others) {
            let key = (placement.cells.clone(), placement.arrivals[0]);
            if !self.verdicts.contains_key(&key) && must_wait() {
                return Poll::Pending;
            }
            if *self.verdicts.entry(key).or_insert_with(|| placement.works()) {
                let of_parts = rays_of_parts(&surroundings.scene);
                self.refusal = None;
                return Poll::Ready(Some(Snap {
                    cells: grid_of(&self.board, placement.cells.iter().copied()),
                    displaced: grid_of(&self.board, placement.displaced.iter().copied()),
                    way,
                    rays: placement.rays().into_iter().map(|ray| ray.up_to(&of_parts)).collect(),
                    words: words(placement, &self.held, surroundings),
                }));
            }
        }
        self.refusal = ways.first().map(|way| refusal(&way[0]));
        Poll::Ready(None)
    }

    /// Why nothing was offered, if the last aim was on a lane.
    pub fn refusal(&self) -> Option<&str> {
        self.refusal.as_deref()
    }

    /// The lanes near the last aim: those of streams if a part is held, and those into and out of parts that are at rest.
    pub fn rays_nearby(&self) -> Vec<Ray> {
        let Some(surroundings) = &self.surroundings else { return Vec::new() };
        let streams = if matches!(self.held, Held::Part(_)) { &surroundings.lanes[..] } else { &[] };
        let of_parts = rays_of_parts(&surroundings.scene);
        let is_new = |ray: &&Ray| !streams.iter().any(|stream| stream.shares_lane_with(ray));
        let shortened = of_parts.iter().filter(is_new).map(|ray| ray.clone().up_to(&of_parts));
        streams.iter().cloned().chain(shortened).collect()
    }
}

/// The ways into and out of the parts that are at rest. An eater has too many to show.
fn rays_of_parts(scene: &Scene) -> Vec<Ray> {
    let mut rays = Vec::new();
    for station in scene.stations.iter().filter(|station| !scene.is_busy(station)) {
        let routes = station.part.routes.iter().filter(|route| !route.outputs.is_empty());
        rays.extend(routes.flat_map(|route| rays_of(route, station.pose)));
    }
    rays
}

fn refusal(placement: &Placement) -> String {
    let gap = placement.arrivals.windows(2).map(|pair| pair[1] - pair[0]).min();
    let stream = gap.map(|gap| format!(" This stream's spaceships are {gap} generations apart."));
    format!("It was tried on this lane, and does not work here.{}", stream.unwrap_or_default())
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
