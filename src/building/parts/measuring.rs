//! Finds a part's routes, by sending signals at it.

use super::part::Part;
use super::route::{Output, Route, Signal};
use crate::analysis::Cell;
use crate::building::cycle::Cycle;
use crate::building::matching::{Likeness, Matcher, plain_at_origin};
use crate::building::pose::{Pose, bounds_of, cells_of, grid_of, has_all};
use crate::building::ship::Ship;
use crate::library::{self, Entry};
use crate::life::{Edges, Grid, Lattice, Orientation, Point, Rect, Rule, RunHandle, WatchedRun, tick};

const MOST_CELLS: u128 = 1000;
const LONGEST_SIDE: u64 = 200;
const LONGEST_PERIOD: u128 = 60;
/// A run is looked at every so many generations, and at most so many times.
const STRIDE: u64 = 64;
const MOST_LOOKS: u64 = 24;
/// A run with this many cells more than the part has is given up.
const MOST_ACTIVE_CELLS: u128 = 250;
/// A spaceship is clear of a part when it is this many cells from its box.
const CLEARANCE: u32 = 6;
/// These spaceships are sent at every part, if they fly under its rule.
const USUAL_SHIPS: [&str; 4] =
    ["Glider", "Lightweight spaceship", "Middleweight spaceship", "Heavyweight spaceship"];

impl Part {
    /// The part that these cells are under `rule`, if they take a glider, a standard spaceship or one of `other_ships`.
    ///
    /// Each is sent along every lane, from every side and in every phase. There is none if `handle` is cancelled.
    pub fn measure(cells: &Grid, rule: Rule, other_ships: &[Ship], handle: &RunHandle) -> Option<Self> {
        let mut part = Self::idle(&plain_at_origin(cells, rule).ok()?, handle)?;
        let usual = USUAL_SHIPS.iter().filter_map(|name| library::entry(name));
        let usual = usual.filter_map(|entry| Ship::alone_on(&entry.grid.with_rule(*part.world.rule())));
        let mut headings: Vec<Ship> = Vec::new();
        for ship in usual.chain(other_ships.iter().cloned()) {
            for orientation in Orientation::all(Lattice::of(&rule)) {
                let turned = ship.posed(Pose::turned(orientation));
                if headings.iter().all(|known| known.alignment_with(&turned).is_none()) {
                    headings.push(turned);
                }
            }
        }
        for ship in headings.iter().flat_map(|ship| on_every_lane(ship, part.bounds)).collect::<Vec<_>>() {
            for phase in 0..part.period() {
                if handle.is_cancelled() {
                    return None;
                }
                part.routes.extend(part.route(&Signal::Ship(ship.clone()), phase, None));
            }
        }
        part.routes.sort_by_key(|route| route.outputs.is_empty());
        (!part.routes.is_empty()).then_some(part)
    }

    /// One of the library's parts, if it works as its entry says.
    pub fn of_entry(entry: &Entry) -> Option<Self> {
        let handle = &RunHandle::default();
        let name = Some(entry.name.clone());
        if entry.signal.population() == 0 {
            return Some(Self { name, ..Self::measure(&entry.grid, Rule::LIFE, &[], handle)? });
        }
        let part = Self::idle(&entry.stamp().grid, handle)?;
        let signal =
            Ship::alone_on(&entry.signal).map_or(Signal::Herschel(cells_of(&entry.signal)), Signal::Ship);
        let herschel = match entry.herschel_at {
            Some(delay) => Some(herschel_after(&entry.grid, delay)?),
            None => None,
        };
        Some(Self { name, routes: vec![part.route(&signal, 0, herschel)?], ..part })
    }

    /// A part with no routes yet, if the cells are a still life or an oscillator within the limits.
    fn idle(cells: &Grid, handle: &RunHandle) -> Option<Self> {
        let is_small = cells.population() <= MOST_CELLS && cells.bounds()?.longer_side() <= LONGEST_SIDE;
        if !is_small || cells.rule().alternates() || cells.rule().reach() > 1 {
            return None;
        }
        let Cycle { velocity, phases } = Cycle::of(cells, LONGEST_PERIOD, handle).ok()?;
        if velocity?.is_moving() {
            return None;
        }
        let bounds = bounds_of(&phases.concat())?;
        let world = Grid::new(*cells.rule(), Edges::PLANE);
        Some(Self { name: None, routes: Vec::new(), world, phases, bounds })
    }

    /// What the part does with a signal that starts while it is in this phase. A `herschel` is taken away as it appears.
    fn route(&self, signal: &Signal, phase: usize, herschel: Option<Output>) -> Option<Route> {
        let start = self.with(phase, 0, signal.cells());
        let (end, ships) = self.run_until_clear(&start, phase, herschel.as_ref())?;
        let is_unchanged =
            |ship: &Ship| signal.ship().is_some_and(|own| own.after(end as i64).cells() == ship.cells());
        if ships.iter().any(is_unchanged) {
            return None;
        }
        let history = history(start, end, herschel.as_ref());
        let is_only = |time: u64, ships: &[Ship], now: u64| {
            let flown = ships.iter().flat_map(|ship| ship.after(time as i64 - now as i64).cells());
            history[time as usize].has_same_cells(&self.with(phase, time, flown))
        };
        // Each of these is the first generation from which something holds to the end.
        let since = |holds: &dyn Fn(u64) -> bool| (0..=end).rev().take_while(|&time| holds(time)).last();
        let contact = match signal {
            Signal::Ship(ship) => {
                (0..=end).take_while(|&time| is_only(time, std::slice::from_ref(ship), 0)).last()?
            }
            Signal::Herschel(_) => 0,
        };
        let recovery = since(&|time| is_only(time, &ships, end))?;
        let mut outputs = Vec::new();
        for ship in &ships {
            let at = |time: u64| ship.after(time as i64 - end as i64);
            let born = since(&|time| at(time).is_on(&history[time as usize]))?.max(contact);
            outputs.push(Output { signal: Signal::Ship(at(born)), delay: born - contact });
        }
        outputs.extend(herschel.map(|output| Output { delay: output.delay - contact, ..output }));
        let active = history.get(contact as usize..=recovery as usize)?;
        Some(Route {
            input: signal
                .ship()
                .map_or_else(|| signal.clone(), |ship| Signal::Ship(ship.after(contact as i64))),
            phase: (phase + contact as usize) % self.period(),
            outputs,
            duration: recovery - contact,
            trail: cells_of(&active.iter().fold(self.world.clone(), |trail, grid| trail.overlaid(grid))),
        })
    }

    /// The part so many generations after this phase, with some other cells.
    pub(super) fn with(
        &self,
        phase: usize,
        generations: u64,
        others: impl IntoIterator<Item = Cell>,
    ) -> Grid {
        grid_of(&self.world, self.cells_after(phase, generations).iter().copied().chain(others))
    }

    /// A generation at which there are only the part and spaceships that have left it, with those spaceships.
    fn run_until_clear(
        &self,
        start: &Grid,
        phase: usize,
        herschel: Option<&Output>,
    ) -> Option<(u64, Vec<Ship>)> {
        let mut run = WatchedRun::new(start, false);
        if let Some(output) = herschel {
            run.advance(output.delay.into());
            run.toggle(output.signal.cells());
        }
        let mut before = start.clone();
        for _ in 0..MOST_LOOKS {
            run.advance(STRIDE.into());
            let now = run.generation() as u64;
            let grid = run.grid().ok()?;
            let idle = self.cells_after(phase, now);
            if grid.population() > idle.len() as u128 + MOST_ACTIVE_CELLS {
                return None;
            }
            if has_all(&grid, idle) {
                let others = grid.without(&self.with(phase, now, []));
                let ships = Ship::all_on(&others);
                let flying: usize =
                    ships.iter().filter(|ship| self.is_left_by(ship)).map(|ship| ship.cells().len()).sum();
                if flying as u128 == others.population() {
                    return Some((now, ships));
                }
            }
            let nearby = self.bounds.grown(CLEARANCE);
            let is_ruined =
                !has_all(&grid, idle) && grid.cropped(nearby).has_same_cells(&before.cropped(nearby));
            if is_ruined {
                return None;
            }
            before = grid;
        }
        None
    }

    fn is_left_by(&self, ship: &Ship) -> bool {
        let is_clear = self.bounds.grown(CLEARANCE).intersection(ship.bounds()).is_none();
        is_clear && ship.time_to_pass(self.bounds.centre()) < 0.0
    }
}

/// Every generation from `start` to `end`, with a Herschel taken away as it appears.
fn history(start: Grid, end: u64, herschel: Option<&Output>) -> Vec<Grid> {
    let next = |grid: &Grid| {
        let mut next = tick(grid);
        if let Some(output) = herschel.filter(|output| u128::from(output.delay) == next.generation()) {
            next.erase(output.signal.cells().into_iter().map(|(place, _)| place));
        }
        Some(next)
    };
    std::iter::successors(Some(start), next).take(end as usize + 1).collect()
}

/// The only Herschel that a grid has after so many generations.
fn herschel_after(grid: &Grid, delay: u64) -> Option<Output> {
    let handle = &RunHandle::default();
    let herschel = &library::entry("Herschel")?.grid;
    let likeness = Likeness { any_orientation: true, any_phase: false };
    let matcher = Matcher::new(herschel, Rule::LIFE, likeness, handle).ok()?;
    let later = crate::life::advance(grid, delay.into()).ok()?;
    let [only] = matcher.find(&later, None, handle).ok()?[..] else { return None };
    Some(Output { signal: Signal::Herschel(matcher.cells(only).collect()), delay })
}

/// The spaceship on each lane that touches `bounds`, on its way there.
fn on_every_lane(ship: &Ship, bounds: Rect) -> Vec<Ship> {
    let velocity = ship.velocity();
    let own = ship.bounds();
    let touching = bounds.grown(2);
    let span = (bounds.width() + bounds.height() + 2 * own.longer_side()) as i64;
    let to_centre = Point::new(bounds.centre().x - own.centre().x, bounds.centre().y - own.centre().y);
    let unturned = Pose::turned(Orientation::all(Lattice::Square)[0]).moved(to_centre.x, to_centre.y);
    let on_lane = |(across, along): (i64, i64)| {
        let pose =
            if velocity.dy == 0 { unturned.moved(along, across) } else { unturned.moved(across, along) };
        let ship = ship.posed(pose);
        let period = velocity.period as i64;
        let touches = |time: &i64| ship.after(*time).bounds().grown(1).intersection(touching).is_some();
        let first_touch = (-span..=span).map(|periods| periods * period).find(touches)?;
        Some(ship.after(first_touch - 3 * period))
    };
    // A spaceship that flies several cells in a period can meet the part in as many ways on one lane.
    let stride = if velocity.dy == 0 { velocity.dx } else { velocity.dy }.abs();
    let shifts = (-span..=span).flat_map(|across| (0..stride).map(move |along| (across, along)));
    shifts.filter_map(on_lane).collect()
}
