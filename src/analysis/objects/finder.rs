//! Tests each cluster for a period, and then tests those that have none together with more and more nearby cells.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::catalogue::{Catalogue, Part};
use super::effort::{Effort, SHORT_PERIOD};
use super::groups::{clusters, linked};
use super::guns;
use super::object::Object;
use super::orbit::{MOST_CELLS_IN_ALL_PHASES, Orbit};
use super::shape::{Cell, Cluster, FARTHEST, Shape, cells_of};
use super::survey::Survey;
use crate::life::{Grid, Point, Rect, Topology, lcm, tick};

/// An object on a board that is still changing must keep to its orbit for this many generations.
const CONFIRMING_GENERATIONS: usize = 4;
/// Loose clusters are tried together if they are within each of these distances in turn, times the rule's reach.
const JOINING_DISTANCES: [u32; 3] = [4, 9, 20];
/// Under a longer reach a step is so slow that even the shortest periods are charged to the budget.
const LONGEST_FREE_REACH: u32 = 32;
/// Neighbours are not stepped together for a longer common period.
const LONGEST_COMMON_PERIOD: u64 = 1 << 15;
/// Clusters are traced across a seam by looking at every place near every cell. This is the most such looks.
const MOST_LOOKS_ACROSS_SEAMS: u64 = 1 << 27;

/// Which objects are tried together with the loose clusters near them.
#[derive(Clone, Copy, PartialEq)]
enum JoinWith {
    None,
    Still,
    Any,
}

/// One survey, while it is being made.
pub(crate) struct Finder<'a> {
    /// The rule, the edges and the generation.
    world: &'a Grid,
    catalogue: &'a mut Catalogue,
    effort: Effort,
    /// For each shape that has no period, the longest that was tried.
    tried: FxHashMap<Shape, usize>,
    objects: Vec<Object>,
    loose: Vec<Cluster>,
}

impl<'a> Finder<'a> {
    /// The objects of a grid, each taken as if what is far from it were not there.
    pub fn objects(grid: &Grid, effort: Effort) -> Survey {
        Finder::objects_in(grid, effort, &mut Catalogue::new(grid))
    }

    /// Likewise, with what a `catalogue` has learnt from earlier surveys.
    pub fn objects_in(grid: &'a Grid, effort: Effort, catalogue: &'a mut Catalogue) -> Survey {
        Self::objects_among(cells_of(grid), grid, effort, catalogue)
    }

    /// Likewise among any cells, in any order, under the rule and edges and at the generation of `world`.
    pub fn objects_among(
        mut cells: Vec<Cell>,
        world: &'a Grid,
        effort: Effort,
        catalogue: &'a mut Catalogue,
    ) -> Survey {
        if !can_be_clustered(&cells, world) {
            return Survey { objects: Vec::new(), loose: cells };
        }
        cells.sort_unstable_by_key(|(place, _)| (place.y, place.x));
        catalogue.prepare_for(world);
        let mut loose = clusters(&cells, world.edges(), world.rule().reach());
        for cluster in &mut loose {
            catalogue.stepper.align(cluster);
        }
        let effort = effort.for_cells(cells.len());
        Self { world, catalogue, effort, tried: FxHashMap::default(), objects: Vec::new(), loose }.find()
    }

    /// The parts that never affect each other, of a grid that on the plane is back after `period`.
    ///
    /// `None` if it is not back then, or has too many cells in all its phases.
    pub fn objects_of_cycle(grid: &Grid, period: u64) -> Option<Vec<Object>> {
        if grid.population() == 0 {
            return Some(Vec::new());
        }
        // This spares stepping what will hardly keep within the limit.
        if grid.population().saturating_mul(period.into()) > 2 * MOST_CELLS_IN_ALL_PHASES as u128 {
            return None;
        }
        let mut catalogue = Catalogue::new(grid);
        let whole = catalogue.stepper.cluster_of(cells_of(grid))?;
        let orbit = Orbit::of_periodic(&whole.shape, &catalogue.stepper, period as usize)?;
        Some(placed(&catalogue.learn(orbit), whole.origin, grid.generation()).collect())
    }

    /// The objects that really last for a few generations more, the library's guns among them.
    pub fn lasting_objects(grid: &Grid, effort: Effort) -> Survey {
        let mut cells = cells_of(grid);
        let guns = guns::take_from(&mut cells, grid);
        let mut survey = Finder::objects_among(cells, grid, effort, &mut Catalogue::new(grid));
        survey.objects.extend(guns);
        let mut later = grid.clone();
        for _ in 0..CONFIRMING_GENERATIONS {
            later = tick(&later);
            survey.disown(grid.generation(), |object| !object.is_on(&later));
        }
        survey
    }

    /// The groups of cells that can affect each other within a generation, before any wrapping.
    #[cfg(feature = "game")]
    pub fn clusters_of(grid: &Grid) -> Vec<Vec<Cell>> {
        let cells = cells_of(grid);
        if !can_be_clustered(&cells, grid) {
            return Vec::new();
        }
        let clusters = clusters(&cells, grid.edges(), grid.rule().reach());
        clusters.iter().map(|cluster| cluster.cells().collect()).collect()
    }

    fn find(mut self) -> Survey {
        for longest in [SHORT_PERIOD, self.effort.longest_period] {
            let mut loose = std::mem::take(&mut self.loose);
            loose.retain(|cluster| !self.add_if_periodic(cluster, longest));
            self.loose = loose;
        }
        for distance in JOINING_DISTANCES {
            for join_with in [JoinWith::None, JoinWith::Still, JoinWith::Any] {
                self.regroup(distance * self.world.rule().reach(), join_with);
            }
        }
        self.check_neighbours();
        Survey { objects: self.objects, loose: self.loose.iter().flat_map(Cluster::cells).collect() }
    }

    /// Tries loose clusters together, perhaps with the objects beside them: in some phases an oscillator
    /// or a spaceship is in pieces, some of which are objects by themselves.
    fn regroup(&mut self, distance: u32, join_with: JoinWith) {
        if self.loose.is_empty() || self.effort.budget == 0 {
            return;
        }
        let now = self.world.generation();
        let loose = std::mem::take(&mut self.loose);
        let may_join = |object: &mut Object| match join_with {
            JoinWith::None => false,
            JoinWith::Still => !object.is_spaceship(),
            JoinWith::Any => true,
        };
        let beside: Vec<Object> = self.objects.extract_if(.., may_join).collect();
        // The loose clusters' boxes come first, and every link has one of them.
        let boxes: Vec<Rect> =
            loose.iter().map(Cluster::bounds).chain(beside.iter().map(Object::envelope)).collect();
        for group in linked(&boxes, distance, |a, b| a.min(b) < loose.len()) {
            let pieces = group.iter().filter_map(|&index| loose.get(index));
            let objects = group.iter().filter_map(|index| Some(&beside[index.checked_sub(loose.len())?]));
            if group.len() > 1 {
                let object_cells = objects.clone().flat_map(|object| object.cells_at(now));
                let cells = pieces.clone().flat_map(Cluster::cells).chain(object_cells);
                let whole = self.catalogue.stepper.cluster_of(cells);
                if whole.is_some_and(|whole| self.add_if_periodic(&whole, self.effort.longest_period)) {
                    continue;
                }
            }
            self.loose.extend(pieces.cloned());
            self.objects.extend(objects.cloned());
        }
    }

    /// Objects that are apart now may touch in another phase, so those that come close are tried together.
    fn check_neighbours(&mut self) {
        if self.objects.len() < 2 {
            return;
        }
        let objects = std::mem::take(&mut self.objects);
        let boxes: Vec<Rect> = objects.iter().map(Object::envelope).collect();
        // Those of different velocities are left to `meeting`, and two still lifes never change their distance.
        let may_touch = |a: usize, b: usize| {
            let ours = objects[a].velocity();
            let theirs = objects[b].velocity();
            ours.reduced() == theirs.reduced() && (ours.period > 1 || theirs.period > 1 || ours.is_moving())
        };
        for group in linked(&boxes, 2 * self.world.rule().reach(), may_touch) {
            if let [only] = group[..] {
                self.objects.push(objects[only].clone());
            } else {
                self.try_together(&group.iter().map(|&index| &objects[index]).collect::<Vec<_>>());
            }
        }
    }

    /// Adds what these objects are together. If that cannot be told, their cells are loose.
    fn try_together(&mut self, neighbours: &[&Object]) {
        let now = self.world.generation();
        let Some(whole) =
            self.catalogue.stepper.cluster_of(neighbours.iter().flat_map(|object| object.cells_at(now)))
        else {
            self.loose.extend(neighbours.iter().filter_map(|object| Cluster::of(object.cells_at(now))));
            return;
        };
        let period = neighbours.iter().map(|object| object.velocity().period).try_fold(1, lcm);
        self.effort.budget += self.catalogue.stepper.cost(&whole.shape) * SHORT_PERIOD * 2;
        match period {
            Some(period @ ..LONGEST_COMMON_PERIOD) if self.add_if_periodic(&whole, period as usize) => {}
            _ => self.loose.push(whole),
        }
    }

    /// Adds a cluster's objects if it is periodic, and returns whether it is.
    fn add_if_periodic(&mut self, cluster: &Cluster, longest: usize) -> bool {
        let Some(parts) = self.parts_of(&cluster.shape, longest) else { return false };
        self.objects.extend(placed(&parts, cluster.origin, self.world.generation()));
        true
    }

    fn parts_of(&mut self, shape: &Shape, longest: usize) -> Option<Arc<[Part]>> {
        if let Some(known) = self.catalogue.get(shape) {
            return Some(known);
        }
        if self.tried.get(shape).is_some_and(|&tried| tried >= longest) {
            return None;
        }
        let mut unlimited = usize::MAX;
        let is_free = longest <= SHORT_PERIOD && self.world.rule().reach() <= LONGEST_FREE_REACH;
        let budget = if is_free { &mut unlimited } else { &mut self.effort.budget };
        let Some(orbit) = Orbit::find(shape, &self.catalogue.stepper, longest, budget) else {
            self.tried.insert(shape.clone(), longest);
            return None;
        };
        Some(self.catalogue.learn(orbit))
    }
}

/// The objects of a shape whose origin is here at this generation.
fn placed(parts: &[Part], origin: Point, generation: u128) -> impl Iterator<Item = Object> {
    parts.iter().map(move |part| Object {
        form: Arc::clone(&part.form),
        origin: origin.offset(part.offset.x, part.offset.y),
        seen_at: generation,
    })
}

/// Under a long range, a cluster may be too wide for a shape, or too slow to trace across a seam.
fn can_be_clustered(cells: &[Cell], world: &Grid) -> bool {
    let distance = 2 * u64::from(world.rule().reach());
    let count = cells.len() as u64;
    let has_seams = world.edges().topology() != Topology::Box;
    if has_seams && count * (2 * distance + 1).pow(2) > MOST_LOOKS_ACROSS_SEAMS {
        return false;
    }
    count * distance < FARTHEST
        || Rect::around(cells.iter().map(|&(place, _)| place)).map_or(0, Rect::longer_side) < FARTHEST
}
