//! Proves that a pattern is a gun, a puffer or a rake.
//!
//! Seen from its engine, such a pattern comes back after each period, but for the objects at the far ends of its
//! streams and any debris from its start. Those fly on in straight lines. If none of them can ever reach anything of
//! another velocity, each period goes as this one did, for ever.

use rustc_hash::FxHashSet;

use super::analyst::Outcome;
use super::meeting::MovingBox;
use super::{Analyst, Effort, Finder, Kind, Object, Survey};
use crate::life::{Edges, Grid, Point, Rect, Velocity, WatchedRun};

const MOST_CELLS: u128 = 100_000;
/// The population is taken for at most so many generations, a third of which is the longest period.
const MOST_SAMPLES: u128 = 60_000;
/// The most work for that, in steps of a tile.
const MOST_VISITS: u64 = 3_000_000;
/// A pattern may repeat its population this many times in a period, as it comes back turned or mirrored.
const MOST_REPEATS: u64 = 4;

/// A pattern that is proved to grow in the same way for ever.
#[derive(Clone, Copy)]
pub(super) struct Growth {
    pub kind: Kind,
    pub velocity: Velocity,
}

impl Analyst {
    /// Watches `grid` for so many generations, and tries the proof if its population rises steadily.
    pub(super) fn growth(&mut self, grid: &Grid, generations: u128) -> Outcome<Option<Growth>> {
        if grid.edges() != Edges::PLANE || grid.population() > MOST_CELLS {
            return Ok(None);
        }
        let (mut run, mut populations) = (WatchedRun::new(grid, false), Vec::new());
        while (populations.len() as u128) < generations.min(MOST_SAMPLES) && run.work() < MOST_VISITS {
            self.check_time()?;
            populations.push(run.summary().population as i64);
            run.advance(1);
        }
        let Some(multiple) = period_of_rise(&populations).map(|period| MOST_REPEATS * period) else {
            return Ok(None);
        };
        let now = run.grid()?;
        let survey = Finder::objects(&now, Effort::MEDIUM);
        let is_possible = |period: &u64| {
            multiple.is_multiple_of(*period) && (period.is_multiple_of(2) || !now.rule().alternates())
        };
        for period in (1..=multiple).filter(is_possible) {
            let later = self.advance(&now, period.into())?;
            let proof = |shift: Point| {
                let velocity = Velocity { dx: shift.x, dy: shift.y, period };
                Period { survey: &survey, from: now.generation(), later: &later, velocity }
                    .proved_kind()
                    .map(|kind| Growth { kind, velocity })
            };
            if let Some(growth) = shifts(&survey.loose, &later, period).into_iter().find_map(proof) {
                return Ok(Some(growth));
            }
        }
        Ok(None)
    }
}

/// The least period in which each population rises by just as much as it did in the period before.
fn period_of_rise(populations: &[i64]) -> Option<u64> {
    let rises_evenly = |&period: &usize| {
        let rise = |from: usize| populations[from + period] - populations[from];
        (0..populations.len() - 2 * period).all(|from| rise(from) > 0 && rise(from) == rise(from + period))
    };
    (1..=populations.len() / 3).find(rises_evenly).map(|period| period as u64)
}

/// The ways in which the `engine`'s cells could have moved, to be on the `later` grid.
fn shifts(engine: &[Point], later: &Grid, period: u64) -> Vec<Point> {
    let Some(&first) = engine.first() else { return vec![Point::default()] };
    let near = later.cells_in(Rect::spanning(first, first).grown(period as u32));
    let fits = |shift: &Point| engine.iter().all(|cell| later.is_alive(cell.offset(shift.x, shift.y)));
    let mut shifts: Vec<Point> = near.map(|(cell, _)| cell.offset(-first.x, -first.y)).filter(fits).collect();
    shifts.sort_by_key(|shift| shift.x.abs() + shift.y.abs());
    shifts.truncate(8);
    shifts
}

/// One period that is put forward, from a surveyed generation to a later grid.
struct Period<'a> {
    survey: &'a Survey,
    from: u128,
    later: &'a Grid,
    velocity: Velocity,
}

impl Period<'_> {
    fn proved_kind(&self) -> Option<Kind> {
        let (steady, debris, cells) = self.steady_part()?;
        let is_beyond = |object: &&Object| {
            object.is_on(self.later)
                && !object.cells_at(self.later.generation()).any(|cell| cells.contains(&cell))
        };
        let (ends, inner): (Vec<&Object>, Vec<&Object>) = steady.into_iter().partition(is_beyond);
        let free: Vec<&Object> = ends.iter().chain(&debris).copied().collect();
        let free_cells: FxHashSet<Point> =
            free.iter().flat_map(|object| object.cells_at(self.later.generation())).collect();
        let is_proved = !ends.is_empty()
            && debris.iter().all(is_beyond)
            && (cells.len() + free_cells.len()) as u128 == self.later.population()
            && self.stay_clear(&free, &inner);
        is_proved.then(|| {
            match (self.velocity.is_moving(), ends.iter().all(|end| end.velocity().is_moving())) {
                (false, _) => Kind::Gun,
                (true, true) => Kind::Rake,
                (true, false) => Kind::Puffer,
            }
        })
    }

    fn shifted(&self, cell: Point) -> Point {
        cell.offset(self.velocity.dx, self.velocity.dy)
    }

    /// The objects that come back with the engine, the others, and all the cells that have come back.
    fn steady_part(&self) -> Option<(Vec<&Object>, Vec<&Object>, FxHashSet<Point>)> {
        let comes_back =
            |object: &Object| object.cells_at(self.from).map(|cell| self.shifted(cell)).collect::<Vec<_>>();
        let (mut steady, mut debris): (Vec<&Object>, Vec<&Object>) = (self.survey.objects.iter())
            .partition(|object| comes_back(object).into_iter().all(|cell| self.later.is_alive(cell)));
        // An object that only seems to come back, where a piece of debris lies, is debris too.
        let (mut taken, mut done) = (FxHashSet::default(), 0);
        while done < debris.len() {
            taken.extend(debris[done..].iter().flat_map(|object| object.cells_at(self.later.generation())));
            done = debris.len();
            debris.extend(
                steady.extract_if(.., |object| comes_back(object).iter().any(|cell| taken.contains(cell))),
            );
        }
        let engine = self.survey.loose.iter().map(|&cell| self.shifted(cell));
        let cells: FxHashSet<Point> =
            engine.chain(steady.iter().flat_map(|object| comes_back(object))).collect();
        cells.iter().all(|cell| self.later.is_alive(*cell)).then_some((steady, debris, cells))
    }

    /// Whether the `free` objects, as they fly on for ever, miss the engine, the `inner` objects and each other.
    fn stay_clear(&self, free: &[&Object], inner: &[&Object]) -> bool {
        let path = |object: &Object| MovingBox::around(object, self.from).seen_from(self.velocity);
        let (on_course, busy): (Vec<&Object>, Vec<&Object>) =
            inner.iter().partition(|object| object.is_on(self.later));
        let busy = busy.iter().flat_map(|object| object.cells_at(self.from));
        let Some(engine) = Rect::around(self.survey.loose.iter().copied().chain(busy)) else { return false };
        // In a period, nothing that the engine does can spread further than light.
        let Velocity { dx, dy, period } = self.velocity;
        let engine =
            MovingBox::fixed(engine.grown((period + dx.unsigned_abs().max(dy.unsigned_abs())) as u32));
        let swept: Vec<(Velocity, MovingBox)> = on_course
            .iter()
            .map(|object| (object.velocity().reduced(), path(object).swept(period)))
            .collect();
        let paths: Vec<(Velocity, MovingBox)> =
            free.iter().map(|object| (object.velocity().reduced(), path(object))).collect();
        paths.iter().all(|&(velocity, path)| {
            let mut others = swept.iter().chain(&paths).filter(|other| other.0 != velocity);
            !path.may_meet(engine) && !others.any(|&(_, other)| path.may_cross(other))
        })
    }
}
