//! The figures by which periodic patterns are compared.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::analyst::Analyst;
use super::error::Outcome;
use crate::life::{Edges, Grid, Point, Rect, Velocity};

/// There are no figures for a pattern whose cells change more often than this in a period.
const MOST_CHANGES: u64 = 1 << 23;

/// What a periodic pattern does over one period.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figures {
    /// Its mod: the fewest generations after which it is back in any orientation. There is none if it needs the
    /// board's edges.
    pub modulus: Option<u64>,
    /// The fewest cells of any phase.
    pub min_population: u128,
    /// The most cells of any phase.
    pub max_population: u128,
    /// The cells that never change, if it stays in place.
    pub stator_cells: Option<u128>,
    /// The cells that change, if it stays in place.
    pub rotor_cells: Option<u128>,
    /// If it stays in place, the cells that have each period. Those of period 1 are the stator.
    pub(crate) cells_by_period: BTreeMap<u64, Grid>,
    changes: u64,
    period: u64,
}

impl Figures {
    /// The mean number of cells that change in a generation.
    pub fn heat(&self) -> f64 {
        self.changes as f64 / self.period as f64
    }
}

/// The generations of a period at which a cell changes, each with its new state.
type Changes = Vec<(u64, u8)>;

/// `None` if there is too much to count. A pattern that `needs_no_edge` does on the plane what it does here.
pub(super) fn figures(
    start: &Grid,
    velocity: Velocity,
    needs_no_edge: bool,
    analyst: &mut Analyst,
) -> Outcome<Option<Figures>> {
    let period = velocity.period;
    let mut figures = Figures {
        modulus: needs_no_edge.then_some(period),
        min_population: start.population(),
        max_population: start.population(),
        stator_cells: None,
        rotor_cells: None,
        cells_by_period: BTreeMap::new(),
        changes: 0,
        period,
    };
    let mut rotor = FxHashMap::<Point, Changes>::default();
    let mut now = start.clone();
    for step in 1..=period {
        let next = analyst.advance(&now, 1)?;
        let changed = next.differences(&now);
        figures.changes += changed.population() as u64;
        if figures.changes > MOST_CHANGES {
            return Ok(None);
        }
        if !velocity.is_moving() {
            for (place, _) in changed.cells_in(Rect::EVERYTHING) {
                rotor.entry(place).or_default().push((step, next.state(place)));
            }
        }
        figures.min_population = figures.min_population.min(next.population());
        figures.max_population = figures.max_population.max(next.population());
        // Whatever turns or mirrors a lattice does nothing when it is done six times or fewer.
        let may_be_mod = figures.modulus == Some(period)
            && period.is_multiple_of(step)
            && (2..=6).contains(&(period / step));
        if may_be_mod && is_an_image(start, &next) {
            figures.modulus = Some(step);
        }
        now = next;
    }
    if !velocity.is_moving() {
        let mut stator = start.clone();
        stator.erase(rotor.keys().copied());
        figures.stator_cells = Some(stator.population());
        figures.rotor_cells = Some(rotor.len() as u128);
        figures.cells_by_period = rotor_by_period(&rotor, period);
        if stator.population() > 0 {
            figures.cells_by_period.insert(1, stator);
        }
    }
    Ok(Some(figures))
}

fn is_an_image(start: &Grid, later: &Grid) -> bool {
    let at_origin = |grid: &Grid| {
        let corner = grid.bounds().map(Rect::min).unwrap_or_default();
        grid.with_edges(Edges::PLANE).translated(-corner.x, -corner.y)
    };
    let wanted = at_origin(start);
    start.population() == later.population()
        && later.orientations().any(|image| at_origin(&image).has_same_cells(&wanted))
}

fn rotor_by_period(rotor: &FxHashMap<Point, Changes>, period: u64) -> BTreeMap<u64, Grid> {
    let mut places = BTreeMap::<u64, Vec<Point>>::new();
    for (&place, changes) in rotor {
        places.entry(own_period(changes, period)).or_default().push(place);
    }
    places.into_iter().map(|(period, places)| (period, Grid::from_cells(places))).collect()
}

/// The least period of one cell of a pattern that has this `period`.
fn own_period(changes: &Changes, period: u64) -> u64 {
    let repeats = |&times: &usize| {
        let span = period / times as u64;
        let later = &changes[changes.len() / times..];
        changes.len().is_multiple_of(times)
            && period.is_multiple_of(times as u64)
            && changes.iter().zip(later).all(|(&(step, state), &again)| (step + span, state) == again)
    };
    period / (1..=changes.len() / 2).rfind(repeats).unwrap_or(1) as u64
}
