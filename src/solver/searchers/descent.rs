//! Asks the SAT solver for an answer, and then for one with fewer cells, until there is none.

use super::formula::{Count, Formula, Tuning, at_least};
use super::shared::{Searcher, Shared, Turn, UNBOUNDED, Work};
use crate::life::{Point, Rect};
use crate::solver::model::{Model, Term};

pub(super) struct Descent<'a> {
    model: &'a Model,
    formula: Formula<'a>,
    /// The cells of the first generation, which are counted once there is a bound.
    population: Option<Count>,
}

impl<'a> Descent<'a> {
    pub fn new(model: &'a Model, shared: &'a Shared, seed: u64) -> Self {
        let tuning = if shared.fewer_than() == UNBOUNDED { Tuning::Finding } else { Tuning::Balanced };
        Self { model, formula: Formula::of(model, shared, tuning, seed), population: None }
    }

    /// Counts each half of the area by itself, so that what the solver learns of a part's count is local.
    fn count(&mut self, cells: &mut [(Point, Term)], highest: usize) -> Count {
        let Some(area) = Rect::around(cells.iter().map(|&(cell, _)| cell)) else { return Count::new() };
        if let [(_, term)] = cells {
            return vec![self.formula.literal(*term)];
        }
        let is_wide = area.width() > area.height();
        cells.sort_unstable_by_key(|(cell, _)| if is_wide { (cell.x, cell.y) } else { (cell.y, cell.x) });
        let (first, second) = cells.split_at_mut(cells.len() / 2);
        let first = self.count(first, highest);
        let second = self.count(second, highest);
        self.formula.sum(&first, &second, highest, false)
    }
}

impl<'a> Searcher<'a> for Descent<'a> {
    fn work(&mut self, turn: Turn<'a>) -> Work {
        while !turn.is_over() && !self.formula.is_abandoned() {
            let bound = turn.shared.fewer_than();
            if bound != UNBOUNDED {
                let population = self
                    .population
                    .take()
                    .unwrap_or_else(|| self.count(&mut self.model.first.clone(), bound as usize));
                self.formula.add(&[-at_least(&population, bound as usize)]);
                self.population = Some(population);
            }
            if self.formula.solve(&[], turn, Some(bound)) == Some(false) {
                turn.shared.prove_at_least(bound);
                return Work::Ended;
            }
        }
        if self.formula.is_abandoned() { Work::Ended } else { Work::Paused }
    }
}
