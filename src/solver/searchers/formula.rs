//! Clauses and counts in `CaDiCaL`.

use super::shared::{Shared, Turn};
use crate::life::Point;
use crate::solver::model::{Model, Term};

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
    /// With a variable for each term, and none of the model's conditions yet.
    pub fn empty(model: &'a Model, shared: &'a Shared, tuning: Tuning, seed: u64) -> Self {
        let options = match tuning {
            Tuning::Finding => "sat",
            Tuning::Balanced => "default",
        };
        let solver = cadical::Solver::with_config(options).unwrap_or_default();
        // CaDiCaL tries `true` first. Answers come much sooner if that means dead, and a low count.
        let mut variables: Vec<Literal> =
            (2..model.term_count as Literal).map(|variable| -variable).collect();
        // It has no seed of its own that can be set, but its choices follow the numbers of the variables.
        if seed != 0 {
            fastrand::Rng::with_seed(seed).shuffle(&mut variables);
        }
        let literals = [-TRUE, TRUE].into_iter().chain(variables).collect();
        let mut formula =
            Self { model, shared, solver, literals, last_variable: model.term_count as Literal - 1 };
        formula.solver.add_clause([TRUE]);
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
        let sum: Count = (0..highest.min(a.len() + b.len())).map(|_| -self.new_variable()).collect();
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
}

pub(super) fn at_least(count: &[Literal], number: usize) -> Literal {
    number.checked_sub(1).map_or(TRUE, |index| count.get(index).copied().unwrap_or(-TRUE))
}
