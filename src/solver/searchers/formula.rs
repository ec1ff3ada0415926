//! A model as clauses in `CaDiCaL`.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::rule_clauses::RuleClauses;
use super::shared::{Shared, Turn};
use super::threads::tune;
use crate::life::Point;
use crate::solver::model::{Model, Pairs, Step, Term};

/// A variable of `CaDiCaL`, or with a minus sign its opposite.
pub(super) type Literal = i32;
/// A number in unary: literal `i` says that it is more than `i`.
pub(super) type Count = Vec<Literal>;

pub(super) const TRUE: Literal = 1;

/// Which of its own sets of options `CaDiCaL` uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tuning {
    Finding,
    Balanced,
    Proving,
}

/// Tells `CaDiCaL` when to pause.
struct Pause<'a> {
    turn: Turn<'a>,
    /// A search under this bound is outdated by a better answer.
    fewer_than: Option<u32>,
}

impl cadical::Callbacks for Pause<'_> {
    fn terminate(&mut self) -> bool {
        let shared = self.turn.shared;
        self.turn.is_over()
            || !shared.can_grow()
            || self.fewer_than.is_some_and(|bound| shared.fewer_than() < bound)
    }
}

pub(super) struct Formula<'a> {
    model: &'a Model,
    shared: &'a Shared,
    solver: cadical::Solver<Pause<'a>>,
    /// For each term, the literal that says that it is alive.
    literals: Vec<Literal>,
    last_variable: Literal,
}

impl<'a> Formula<'a> {
    /// It is left unfinished if the search stops or memory runs out, and then [`Self::solve`] says nothing.
    pub fn new(model: &'a Model, shared: &'a Shared, tuning: Tuning, seed: u64) -> Self {
        let options = match tuning {
            Tuning::Finding => "sat",
            Tuning::Balanced => "default",
            Tuning::Proving => "unsat",
        };
        let solver = cadical::Solver::with_config(options).unwrap_or_default();
        // CaDiCaL tries `true` first, which is to mean dead.
        let sign = tune("SIGN", -1.0) as i32;
        let mut variables: Vec<Literal> =
            (2..model.term_count as Literal).map(|variable| sign * variable).collect();
        // It has no seed of its own that can be set, but its choices follow the numbers of the variables.
        if seed != 0 {
            fastrand::Rng::with_seed(seed).shuffle(&mut variables);
        }
        let literals = [-TRUE, TRUE].into_iter().chain(variables).collect();
        let mut formula =
            Self { model, shared, solver, literals, last_variable: model.term_count as Literal - 1 };
        formula.solver.add_clause([TRUE]);
        formula.add_steps();
        model.differences.iter().for_each(|pairs| formula.add_difference(pairs));
        formula.add_order(&model.ordered);
        formula
    }

    /// Whether it is given up. Clauses may be missing from then on.
    pub fn is_abandoned(&self) -> bool {
        self.shared.is_stopped() || !self.shared.can_grow()
    }

    pub fn literal(&self, term: Term) -> Literal {
        self.literals[term.index()]
    }

    pub const fn new_variable(&mut self) -> Literal {
        self.last_variable += 1;
        self.last_variable
    }

    pub fn add(&mut self, clause: &[Literal]) {
        if !clause.contains(&TRUE) {
            self.solver.add_clause(clause.iter().copied().filter(|&literal| literal != -TRUE));
        }
    }

    /// Whether there is an answer in which `assumed` hold, unless it pauses first. It offers what it finds.
    pub fn solve(&mut self, assumed: &[Literal], turn: Turn<'a>, fewer_than: Option<u32>) -> Option<bool> {
        if self.is_abandoned() {
            return None;
        }
        self.solver.set_callbacks(Some(Pause { turn, fewer_than }));
        let is_possible = self.solver.solve_with(assumed.iter().copied());
        if is_possible == Some(true) {
            self.shared.offer(self.live_cells());
        }
        is_possible
    }

    pub fn limit_conflicts(&mut self, conflicts: i32) {
        let _ = self.solver.set_limit("conflicts", conflicts);
    }

    /// Whether the last proof needed this assumption.
    pub fn was_needed(&self, assumed: Literal) -> bool {
        self.solver.failed(assumed)
    }

    fn live_cells(&self) -> Vec<Point> {
        self.model.live_cells(|term| {
            let literal = self.literal(term);
            // A variable that is in no clause has no value, and may as well be dead.
            literal.abs() <= self.solver.max_variable()
                && self.solver.value(literal.abs()) == Some(literal > 0)
        })
    }

    /// The sum of two counts, as far as `highest`. With `is_exact` false it may also be too high.
    pub fn sum(&mut self, a: &[Literal], b: &[Literal], highest: usize, is_exact: bool) -> Count {
        if a.is_empty() || b.is_empty() {
            return a.iter().chain(b).copied().take(highest).collect();
        }
        let sign = tune("SUMSIGN", -1.0) as i32;
        let sum: Count = (0..highest.min(a.len() + b.len())).map(|_| sign * self.new_variable()).collect();
        for i in 0..=a.len().min(sum.len()) {
            if self.is_abandoned() {
                break;
            }
            for j in 0..=b.len().min(sum.len() - i) {
                self.add(&[-at_least(a, i), -at_least(b, j), at_least(&sum, i + j)]);
                if is_exact {
                    self.add(&[at_least(a, i + 1), at_least(b, j + 1), -at_least(&sum, i + j + 1)]);
                }
            }
        }
        sum
    }

    fn add_steps(&mut self) {
        let rules: Vec<RuleClauses> = self.model.tables.iter().map(RuleClauses::of).collect();
        let mut known_sums = KnownSums::default();
        let mut clause = Vec::new();
        for step in &self.model.steps {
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

    fn sum_of_rows(&mut self, terms: &'_ [Term], highest: usize, known: &mut KnownSums) -> Count {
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
        let sign = tune("SUMSIGN", -1.0) as i32;
        let sum: Count = cells.iter().map(|_| sign * self.new_variable()).collect();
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

/// The count of some terms, by the terms and how far it goes.
type KnownSums = FxHashMap<(Vec<Term>, usize), Count>;

pub(super) fn at_least(count: &[Literal], number: usize) -> Literal {
    number.checked_sub(1).map_or(TRUE, |index| count.get(index).copied().unwrap_or(-TRUE))
}

/// One of these holds if the count is not in the range.
fn outside(count: &[Literal], range: &RangeInclusive<usize>) -> [Literal; 2] {
    [-at_least(count, *range.start()), at_least(count, range.end() + 1)]
}
