//! Proves that a pattern is made of guns, puffers and rakes, which are its sources, and of debris.
//!
//! Seen from a source, it comes back after each period, but for the objects at the far ends of its streams. Those and
//! the debris fly on in straight lines. If none of them can ever reach anything of another velocity, each period goes
//! as this one did, for ever.
//!
//! Read [`GrowthSource`] first: it names a source's busy cells, its inner objects and its ends.

use rustc_hash::FxHashSet;

use super::rise::Rise;
use super::sources::{Growth, GrowthSource};
use crate::analysis::analyst::Analyst;
use crate::analysis::error::Outcome;
use crate::analysis::objects::{Cell, Effort, Finder, MovingBox, Object, Survey, linked, never_meet};
use crate::life::{Grid, Point, Rect, Velocity};

/// A pattern may repeat its population this many times in a period, as it comes back turned or mirrored.
const MOST_REPEATS: u64 = 4;
/// So many ways are tried in which the busy cells of a single source could have moved.
const MOST_SHIFTS: usize = 8;
/// Busy cells that are further apart than this, times the rule's reach, may belong to different sources.
const DISTANCE_BETWEEN_SOURCES: u32 = 150;

/// The growth, if it can be proved with at most so many sources.
pub(super) fn prove_growth(
    rise: &Rise,
    most_sources: usize,
    analyst: &mut Analyst,
) -> Outcome<Option<Growth>> {
    let now = &rise.grid;
    let survey = Finder::objects(now, Effort::MEDIUM);
    let groups =
        if most_sources > 1 { distant_groups(&survey.loose, now.rule().reach()) } else { Vec::new() };
    let multiple = MOST_REPEATS * rise.period;
    let is_possible =
        |&period: &u64| multiple.is_multiple_of(period) && (period % 2 == 0 || !now.rule().alternates());
    let mut later = now.clone();
    for period in (1..=multiple).filter(is_possible) {
        later = analyst.advance(&later, u128::from(period) - (later.generation() - now.generation()))?;
        let claim = Claim { survey: &survey, now, later: &later, period };
        let mut growth = claim.with_one_source();
        if growth.is_none() && (2..=most_sources).contains(&groups.len()) {
            growth = claim.with_a_source_for_each(&groups);
        }
        if growth.is_some() {
            return Ok(growth);
        }
    }
    Ok(None)
}

fn distant_groups(cells: &[Cell], reach: u32) -> Vec<Vec<Cell>> {
    // Nearby cells share a square, so that they are not compared one by one.
    let side = i64::from(DISTANCE_BETWEEN_SOURCES * reach / 2);
    let square_of = |(place, _): &Cell| Point::new(place.x.div_euclid(side), place.y.div_euclid(side));
    let mut cells = cells.to_vec();
    cells.sort_by_key(square_of);
    let by_square: Vec<&[Cell]> = cells.chunk_by(|a, b| square_of(a) == square_of(b)).collect();
    let squares: Vec<Rect> = by_square.iter().map(|cells| Rect::at(square_of(&cells[0]), 1, 1)).collect();
    let cells_of =
        |group: Vec<usize>| group.into_iter().flat_map(|index| by_square[index]).copied().collect();
    linked(&squares, 2, |_, _| true).into_iter().map(cells_of).collect()
}

/// The claim that what was surveyed `now` has this period.
struct Claim<'a> {
    survey: &'a Survey,
    now: &'a Grid,
    /// The grid one period later.
    later: &'a Grid,
    period: u64,
}

impl Claim<'_> {
    fn with_one_source(&self) -> Option<Growth> {
        let busy = &self.survey.loose;
        self.velocities_of(busy)
            .into_iter()
            .find_map(|velocity| self.prove(vec![self.source(busy, velocity)]))
    }

    fn with_a_source_for_each(&self, groups: &[Vec<Cell>]) -> Option<Growth> {
        let mut sources = Vec::<GrowthSource>::new();
        for busy in groups {
            let velocity = *self.velocities_of(busy).first()?;
            match sources.iter_mut().find(|source| source.velocity == velocity) {
                Some(source) => source.busy.extend(busy),
                None => sources.push(self.source(busy, velocity)),
            }
        }
        self.prove(sources)
    }

    fn source(&self, busy: &[Cell], velocity: Velocity) -> GrowthSource {
        GrowthSource {
            velocity,
            world: self.now.emptied(),
            busy: busy.to_vec(),
            inner: Vec::new(),
            ends: Vec::new(),
        }
    }

    /// The ways in which these cells could have moved to be on the later grid, the slowest first.
    fn velocities_of(&self, busy: &[Cell]) -> Vec<Velocity> {
        let velocity = |dx, dy| Velocity { dx, dy, period: self.period };
        let Some(&(first, _)) = busy.first() else { return vec![velocity(0, 0)] };
        let reachable = Rect::spanning(first, first).grown(self.spread());
        let mut velocities: Vec<Velocity> = self
            .later
            .cells_in(reachable)
            .map(|(place, _)| velocity(place.x - first.x, place.y - first.y))
            .collect();
        velocities.retain(|&velocity| {
            self.now.rule().is_same_after_moving(velocity.dx, velocity.dy)
                && busy.iter().all(|&cell| self.is_on_later(shifted(cell, velocity)))
        });
        velocities.sort_by_key(|velocity| velocity.dx.abs() + velocity.dy.abs());
        velocities.truncate(MOST_SHIFTS);
        velocities
    }

    /// How far anything can spread in a period.
    fn spread(&self) -> u32 {
        (self.period as u32).saturating_mul(self.now.rule().reach())
    }

    fn is_on_later(&self, (place, state): Cell) -> bool {
        self.later.state(place) == state
    }

    /// Where the object's cells are after a period, if it is part of a source of this velocity.
    fn carried(&self, object: &Object, velocity: Velocity) -> impl Iterator<Item = Cell> {
        object.cells_at(self.now.generation()).map(move |cell| shifted(cell, velocity))
    }

    /// Gives the `sources` their objects, and checks that with the debris they are all of the later grid, for ever.
    fn prove(&self, mut sources: Vec<GrowthSource>) -> Option<Growth> {
        let then = self.later.generation();
        let debris = self.share_out_objects(&mut sources);
        // The cells of the later grid that are those of the sources, moved.
        let mut carried = FxHashSet::<Cell>::default();
        for source in &sources {
            carried.extend(source.busy.iter().map(|&cell| shifted(cell, source.velocity)));
            carried.extend(source.inner.iter().flat_map(|object| self.carried(object, source.velocity)));
        }
        let flies_on = |object: &Object| {
            object.is_on(self.later) && !object.cells_at(then).any(|cell| carried.contains(&cell))
        };
        for source in &mut sources {
            source.ends = source.inner.extract_if(.., |object| flies_on(object)).collect();
        }
        // The rest of the later grid must be the ends and the debris.
        let free = sources.iter().flat_map(|source| &source.ends).chain(&debris);
        let free_cells: FxHashSet<Cell> = free.flat_map(|object| object.cells_at(then)).collect();
        let is_all_of_later = sources.iter().all(|source| !source.ends.is_empty())
            && debris.iter().all(flies_on)
            && (carried.len() + free_cells.len()) as u128 == self.later.population();
        (is_all_of_later && self.stay_clear(&sources, &debris)).then_some(Growth { sources, debris })
    }

    /// Adds to each source the objects that come back with it, and returns the others.
    fn share_out_objects(&self, sources: &mut [GrowthSource]) -> Vec<Object> {
        let mut debris = Vec::new();
        for object in self.survey.objects.iter().cloned() {
            let comes_back_with = |source: &&mut GrowthSource| {
                self.carried(&object, source.velocity).all(|cell| self.is_on_later(cell))
            };
            // A trail also comes back with a source that flies the opposite way, so the nearest is taken.
            let place = object.envelope().centre();
            let distance = |source: &&mut GrowthSource| {
                source.busy.first().map(|(busy, _)| busy.x.abs_diff(place.x) + busy.y.abs_diff(place.y))
            };
            match sources.iter_mut().filter(comes_back_with).min_by_key(distance) {
                Some(source) => source.inner.push(object),
                None => debris.push(object),
            }
        }
        // An object that only seems to come back, where a piece of debris lies, is debris too.
        let mut taken = FxHashSet::<Cell>::default();
        let mut done = 0;
        while done < debris.len() {
            taken.extend(debris[done..].iter().flat_map(|object| object.cells_at(self.later.generation())));
            done = debris.len();
            for GrowthSource { velocity, inner, .. } in &mut *sources {
                let lands_on_debris =
                    |object: &mut Object| self.carried(object, *velocity).any(|cell| taken.contains(&cell));
                debris.extend(inner.extract_if(.., lands_on_debris));
            }
        }
        debris
    }

    /// Whether the streams' ends and the debris, as they fly on for ever, miss the sources and each other.
    fn stay_clear(&self, sources: &[GrowthSource], debris: &[Object]) -> bool {
        let now = self.now.generation();
        let Some(paths) = sources.iter().map(|source| self.paths_of(source)).collect::<Option<Vec<_>>>()
        else {
            return false;
        };
        let outlines: Vec<Vec<MovingBox>> = paths.iter().map(Paths::outline).collect();
        for (index, (paths, outline)) in paths.iter().zip(&outlines).enumerate() {
            let is_missed_by = |object: &Object| {
                let path = paths.of(object, now);
                paths.are_missed_by(path) || MovingBox::are_parted(outline, &[MovingBox::around(object, now)])
            };
            let is_clear = paths.ends.iter().all(|&end| paths.are_missed_by(end))
                && debris.iter().all(is_missed_by)
                && outlines[..index].iter().all(|other| MovingBox::are_parted(outline, other));
            if !is_clear {
                return false;
            }
        }
        never_meet(debris, now)
    }

    /// `None` if nothing in the source is busy.
    fn paths_of(&self, source: &GrowthSource) -> Option<Paths> {
        let now = self.now.generation();
        let Velocity { dx, dy, .. } = source.velocity;
        let disturbed = source.inner.iter().filter(|object| !object.is_on(self.later));
        let busy = source.busy.iter().copied().chain(disturbed.flat_map(|object| object.cells_at(now)));
        let margin = self.spread().saturating_add(dx.unsigned_abs().max(dy.unsigned_abs()) as u32);
        let busy = Rect::around(busy.map(|(place, _)| place))?.grown(margin);
        let busy = MovingBox::fixed(busy, self.now.rule().reach());
        let mut paths = Paths { velocity: source.velocity, busy, inner: Vec::new(), ends: Vec::new() };
        for object in source.inner.iter().filter(|object| object.is_on(self.later)) {
            let path = paths.of(object, now);
            paths.inner.push(Path { course: path.course.swept(self.period), ..path });
        }
        paths.ends = source.ends.iter().map(|end| paths.of(end, now)).collect();
        Some(paths)
    }
}

/// Where a source's cells can be for ever, as seen from the source.
struct Paths {
    velocity: Velocity,
    /// All that its busy cells can reach in a period.
    busy: MovingBox,
    /// What each undisturbed object covers in a period, after which another takes its place.
    inner: Vec<Path>,
    ends: Vec<Path>,
}

/// Where an object goes, as seen from a source.
#[derive(Clone, Copy)]
struct Path {
    course: MovingBox,
    /// Objects of one velocity keep their distance, and the survey has tried them together.
    own_velocity: Velocity,
}

impl Paths {
    fn of(&self, object: &Object, generation: u128) -> Path {
        let course = MovingBox::around(object, generation).seen_from(self.velocity);
        Path { course, own_velocity: object.velocity().reduced() }
    }

    fn are_missed_by(&self, path: Path) -> bool {
        let mut others =
            self.inner.iter().chain(&self.ends).filter(|other| other.own_velocity != path.own_velocity);
        !path.course.may_meet(self.busy) && !others.any(|other| path.course.may_cross(other.course))
    }

    /// Boxes among which all its cells lie for ever, as seen from the grid.
    fn outline(&self) -> Vec<MovingBox> {
        let courses = self.inner.iter().chain(&self.ends).map(|path| path.course).chain([self.busy]);
        courses.map(|course| course.carried_at(self.velocity)).collect()
    }
}

fn shifted((place, state): Cell, velocity: Velocity) -> Cell {
    (place.offset(velocity.dx, velocity.dy), state)
}
