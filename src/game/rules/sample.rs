//! A short run that shows what a rule is like.

use std::time::{Duration, Instant};

use crate::library;
use crate::life::{Edges, Grid, Point, Rect, Rule, Topology, tick};

/// How long each generation is shown.
pub(super) const GENERATION_TIME: Duration = Duration::from_millis(160);
const GENERATIONS: usize = 80;
const TIME_LIMIT: Duration = Duration::from_millis(300);
/// The side of the board in cells, for a rule of the usual reach and for one that reaches far.
const SMALLEST_SIDE: u32 = 22;
const LARGEST_SIDE: u32 = 88;
const SIDE_PER_REACH: u32 = 9;
const SOUP_SEED: u64 = 7;
const SOUP_DENSITY: f32 = 0.5;

/// Some generations, and the part of them to show.
pub struct RuleSample {
    pub area: Rect,
    /// Never empty.
    pub generations: Vec<Grid>,
}

impl RuleSample {
    pub(super) fn of(rule: Rule) -> Self {
        // Most tables make only noise of random cells.
        let made_for_it =
            library::entries().iter().find(|entry| rule.has_own_states() && *entry.grid.rule() == rule);
        let side = rule.reach().saturating_mul(SIDE_PER_REACH).clamp(SMALLEST_SIDE, LARGEST_SIDE);
        let start = made_for_it.map_or_else(|| soup(rule, side, SOUP_SEED), |entry| entry.grid.clone());
        let began = Instant::now();
        let next = |grid: &Grid| (grid.population() > 0 && began.elapsed() < TIME_LIMIT).then(|| tick(grid));
        let generations: Vec<Grid> = std::iter::successors(Some(start), next).take(GENERATIONS).collect();
        let all_bounds = || generations.iter().filter_map(Grid::bounds).reduce(Rect::union);
        let cells = generations[0].edges().board().or_else(all_bounds).unwrap_or(Rect::at((0, 0), 1, 1));
        let side = cells.longer_side().clamp(u64::from(SMALLEST_SIDE / 2), LARGEST_SIDE.into());
        let margin = |length: u64| (side as i64 - length as i64) / 2;
        let area = Rect::at(cells.min().offset(-margin(cells.width()), -margin(cells.height())), side, side);
        Self { area, generations }
    }
}

/// Random cells in the middle of a torus, so that both growth and decay can be seen.
pub(super) fn soup(rule: Rule, side: u32, seed: u64) -> Grid {
    let mut grid = Grid::new(rule, Edges::new(Topology::Torus, side, side).unwrap_or_default());
    let mut random = fastrand::Rng::with_seed(seed);
    let margin = side / 5;
    let highest = if rule.has_own_states() { (rule.states() - 1) as u8 } else { 1 };
    let inner = u64::from(side - 2 * margin);
    let middle = Rect::at(Point::new(margin.into(), margin.into()), inner, inner);
    let mut state = || if random.f32() < SOUP_DENSITY { random.u8(1..=highest) } else { 0 };
    grid.set_cells(middle.points().map(|cell| (cell, state())));
    grid
}
