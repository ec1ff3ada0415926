//! Raises the least population that an answer can have, until one has it.
//!
//! It assumes that every cell is dead, and the SAT solver names a core: some assumptions that cannot all hold. That
//! proves one more live cell. The core is replaced by the assumption that just one of its members fails, and so on.

use super::formula::{Count, Formula, Literal, Tuning};
use super::shared::{Searcher, Shared, Turn, UNBOUNDED, Work};
use crate::solver::model::{Model, Term};

/// A count in unary that is assumed to be zero. For a cell it has one literal.
type Excess = Count;

pub(super) struct Cores<'a> {
    formula: Formula<'a>,
    assumed_zero: Vec<Excess>,
    /// These are assumed once the others have no core left, which keeps cores small and apart.
    waiting: Vec<Excess>,
    at_least: u32,
}

impl<'a> Cores<'a> {
    pub fn new(model: &'a Model, shared: &'a Shared, seed: u64) -> Self {
        let formula = Formula::of(model, shared, Tuning::Balanced, seed);
        // A term that stands for several cells costs that many.
        let excess_of = |(term, &cells): (u32, &u32)| vec![formula.literal(Term(term)); cells as usize];
        let assumed_zero =
            (0..).zip(&model.populations()).map(excess_of).filter(|excess| !excess.is_empty()).collect();
        Self { formula, assumed_zero, waiting: Vec::new(), at_least: 0 }
    }

    fn count(&mut self, literals: &[Literal]) -> Count {
        if literals.len() < 2 {
            return literals.to_vec();
        }
        let (first, second) = literals.split_at(literals.len() / 2);
        let first = self.count(first);
        let second = self.count(second);
        self.formula.sum(&first, &second, literals.len(), false)
    }

    fn replace(&mut self, core: &[Literal]) {
        let members: Vec<Excess> =
            self.assumed_zero.extract_if(.., |excess| core.contains(&-excess[0])).collect();
        let failures = self.count(&members.iter().map(|excess| excess[0]).collect::<Vec<_>>());
        self.formula.add(&failures[..1]);
        let beyond_one = members.into_iter().chain([failures]).map(|count| count[1..].to_vec());
        self.waiting.extend(beyond_one.filter(|excess| !excess.is_empty()));
        self.at_least += 1;
    }
}

impl<'a> Searcher<'a> for Cores<'a> {
    fn work(&mut self, turn: Turn<'a>) -> Work {
        while !turn.is_over() && !self.formula.is_abandoned() {
            let mut assumed: Vec<Literal> = self.assumed_zero.iter().map(|excess| -excess[0]).collect();
            match self.formula.solve(&assumed, turn, None) {
                None => {}
                Some(true) if self.waiting.is_empty() => return Work::Ended,
                Some(true) => self.assumed_zero.append(&mut self.waiting),
                Some(false) => {
                    assumed.retain(|&assumed| self.formula.was_needed(assumed));
                    if assumed.is_empty() {
                        turn.shared.prove_at_least(UNBOUNDED);
                        return Work::Ended;
                    }
                    self.replace(&assumed);
                    turn.shared.prove_at_least(self.at_least);
                }
            }
        }
        if self.formula.is_abandoned() { Work::Ended } else { Work::Paused }
    }
}
