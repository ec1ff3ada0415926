//! Asks the SAT solver for a parent close to the pattern. If there is one, that is often far sooner found.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::formula::{Formula, Tuning};
use super::shared::{Searcher, Turn, Work};
use crate::solver::model::Model;

const FIRST_TRY: Duration = Duration::from_millis(100);

pub(super) struct Narrow<'a> {
    model: &'a Model,
    seed: u64,
    /// The margins that are not ruled out, in turn, each with the time for its next try.
    tries: VecDeque<(u32, Duration)>,
}

impl<'a> Narrow<'a> {
    pub fn new(model: &'a Model, seed: u64) -> Self {
        let widest = model.margins.iter().copied().max().unwrap_or(0);
        let margins = [0, 1, 2, 3, 4, 6, 9].into_iter().filter(|&margin| margin < widest);
        Self { model, seed, tries: margins.map(|margin| (margin, FIRST_TRY)).collect() }
    }
}

impl<'a> Searcher<'a> for Narrow<'a> {
    fn work(&mut self, turn: Turn<'a>) -> Work {
        while !turn.is_over() {
            let Some((margin, time)) = self.tries.pop_front().filter(|_| turn.shared.can_grow()) else {
                return Work::Ended;
            };
            let model = self.model.within(margin);
            let mut formula = Formula::of(&model, turn.shared, Tuning::Finding, self.seed);
            if formula.solve(&[], Turn { ends: Some(Instant::now() + time), ..turn }, None).is_none() {
                self.tries.push_back((margin, time * 3));
            }
        }
        Work::Paused
    }
}
