//! A model's conditions as clauses.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::formula::{Count, Formula, Literal, TRUE, Tuning, at_least};
use super::rule_clauses::RuleClauses;
use super::shared::Shared;
use crate::solver::model::{Model, Pairs, Step, Term};

/// The count of some terms, by the terms and how far it goes.
type KnownSums = FxHashMap<(Vec<Term>, usize), Count>;

impl<'a> Formula<'a> {
    /// It is left unfinished if the search stops or memory runs out, and then [`Self::solve`] says nothing.
    pub fn of(model: &'a Model, shared: &'a Shared, tuning: Tuning, seed: u64) -> Self {
        let mut formula = Self::empty(model, shared, tuning, seed);
        formula.add_steps(model);
        model.differences.iter().for_each(|pairs| formula.add_difference(pairs));
        formula.add_order(&model.ordered);
        formula
    }

    fn add_steps(&mut self, model: &Model) {
        let rules: Vec<RuleClauses> = model.tables.iter().map(RuleClauses::of).collect();
        let mut known_sums = KnownSums::default();
        let mut clause = Vec::new();
        for step in &model.steps {
            if self.is_abandoned() {
                return;
            }
            match &rules[usize::from(step.table)] {
                RuleClauses::Cells(forbidden) => {
                    for values in forbidden {
                        clause.clear();
                        clause.extend(
                            values
                                .iter()
                                .map(|&(place, is_alive)| -self.has_value(step.terms[place], is_alive)),
                        );
                        self.add(&clause);
                    }
                }
                RuleClauses::Sums { highest_sum, forbidden } => {
                    let (two_rows, third_row) = self.sums_of(step, *highest_sum, &mut known_sums);
                    let centre = [self.literal(step.terms[4])];
                    for sums in forbidden {
                        clause.clear();
                        clause.extend(outside(&two_rows, &sums.two_rows));
                        clause.extend(outside(&third_row, &sums.third_row));
                        clause.extend(outside(&centre, &sums.centre));
                        clause.push(-self.has_value(step.terms[9], sums.is_alive_next));
                        self.add(&clause);
                    }
                }
            }
        }
    }

    fn has_value(&self, term: Term, is_alive: bool) -> Literal {
        if is_alive { self.literal(term) } else { -self.literal(term) }
    }

    /// The live cells in the two rows that the step shares with the one above or below it, and in its third row.
    fn sums_of(&mut self, step: &Step, highest: usize, known: &mut KnownSums) -> (Count, Count) {
        let (third, two) = if step.is_in_even_row { (0..3, 3..9) } else { (6..9, 0..6) };
        (self.sum_of_rows(&step.terms[two], highest, known), self.sum_of_rows(&step.terms[third], 3, known))
    }

    fn sum_of_rows(&mut self, terms: &[Term], highest: usize, known: &mut KnownSums) -> Count {
        let key = (terms.to_vec(), highest);
        if let Some(sum) = known.get(&key) {
            return sum.clone();
        }
        let sum = if terms.len() > 3 {
            let upper = self.sum_of_rows(&terms[..3], 3, known);
            let lower = self.sum_of_rows(&terms[3..], 3, known);
            self.sum(&upper, &lower, highest, true)
        } else {
            self.sum_of_row(terms)
        };
        known.insert(key, sum.clone());
        sum
    }

    /// With a clause for each set of the terms, which for three is fewer than adding them one by one.
    fn sum_of_row(&mut self, terms: &[Term]) -> Count {
        let cells: Vec<Literal> =
            terms.iter().filter(|&&term| term != Term::DEAD).map(|&term| self.literal(term)).collect();
        if cells.len() < 2 {
            return cells;
        }
        let sum: Count = cells.iter().map(|_| -self.new_variable()).collect();
        for set in 1..1 << cells.len() {
            let chosen: Vec<Literal> =
                (0..cells.len()).filter(|place| set >> place & 1 == 1).map(|place| cells[place]).collect();
            let mut if_all_live: Vec<Literal> = chosen.iter().map(|cell| -cell).collect();
            if_all_live.push(at_least(&sum, chosen.len()));
            self.add(&if_all_live);
            let too_many = at_least(&sum, cells.len() - chosen.len() + 1);
            self.add(&[chosen.as_slice(), &[-too_many]].concat());
        }
        sum
    }

    fn add_difference(&mut self, pairs: &Pairs) {
        let mut some_pair_differs = Vec::new();
        for &(a, b) in pairs {
            some_pair_differs.push(match (a.max(b), a.min(b)) {
                (term, Term::DEAD) => self.literal(term),
                (term, Term::ALIVE) => -self.literal(term),
                _ => {
                    let differs = self.new_variable();
                    self.add(&[-differs, self.literal(a), self.literal(b)]);
                    self.add(&[-differs, -self.literal(a), -self.literal(b)]);
                    differs
                }
            });
        }
        self.add(&some_pair_differs);
    }

    fn add_order(&mut self, pairs: &Pairs) {
        let mut is_equal_so_far = TRUE;
        for &(left, right) in pairs {
            let left = self.literal(left);
            let right = self.literal(right);
            let is_still_equal = self.new_variable();
            self.add(&[-is_equal_so_far, left, -right]);
            self.add(&[-is_equal_so_far, left, is_still_equal]);
            self.add(&[-is_equal_so_far, -right, is_still_equal]);
            is_equal_so_far = is_still_equal;
        }
    }
}

/// One of these holds if the count is not in the range.
fn outside(count: &[Literal], range: &RangeInclusive<usize>) -> [Literal; 2] {
    [-at_least(count, *range.start()), at_least(count, range.end() + 1)]
}
