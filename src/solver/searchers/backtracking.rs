//! Tries each cell dead and alive in turn, and follows what the rule then forces. It suits spaceships and oscillators.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::partial_table::{PARTIAL_COUNT, Partial, completions, digit, known_and_alive};
use super::shared::{Searcher, Turn, Work};
use super::threads::tune;
use crate::solver::model::{Model, Pairs, STEP_TERMS, Term};

const GUESSES_BETWEEN_LOOKS: u32 = 1024;
/// Below so many guesses, a branch belongs to one thread.
const SHARED_DEPTH: usize = 16;

/// What is known of a term, as its digit in a [`Partial`].
type Value = u8;
const UNKNOWN: Value = 0;
const DEAD: Value = 1;
const ALIVE: Value = 2;

/// What a step forces: a bit for each term that must be dead, and above those for each that must be alive.
type Forced = u32;
const ALIVE_SHIFT: u32 = 16;
const IMPOSSIBLE: Forced = Forced::MAX;

/// Shares the branches at [`SHARED_DEPTH`] among threads. Each walks down to all of them, in the same order.
pub(super) struct Subtrees {
    taken: AtomicU64,
    unfinished_threads: AtomicUsize,
}

impl Subtrees {
    pub const fn new(threads: usize) -> Self {
        Self { taken: AtomicU64::new(0), unfinished_threads: AtomicUsize::new(threads) }
    }
}

/// A term's part in a step.
#[derive(Clone, Copy)]
struct Use {
    step: u32,
    /// What a digit of 1 adds to the step's index.
    worth: u32,
}

struct Guess {
    term: Term,
    /// How many terms were known before it.
    known_before: usize,
    is_second: bool,
}

pub(super) struct Backtracking<'a> {
    model: &'a Model,
    subtrees: &'a Subtrees,
    /// By the index of a step: its table and its [`Partial`].
    forced: Vec<Forced>,
    uses: Vec<Vec<Use>>,
    indices: Vec<u32>,
    values: Vec<Value>,
    /// The terms that are known, oldest first.
    known: Vec<Term>,
    /// Steps that may force something.
    pending: Vec<u32>,
    guesses: Vec<Guess>,
    populations: Vec<u32>,
    population: u32,
    /// Whether the last change led to no contradiction.
    is_consistent: bool,
    subtrees_seen: u64,
    first_value: Value,
    nodes: u64,
}

impl<'a> Backtracking<'a> {
    pub fn new(model: &'a Model, subtrees: &'a Subtrees) -> Self {
        let worth = |places: u16| {
            (0..STEP_TERMS).filter(|place| places >> place & 1 == 1).map(digit).sum::<Partial>()
        };
        let as_use = |(step, places)| Use { step, worth: worth(places).into() };
        let mut values = vec![UNKNOWN; model.term_count];
        values[Term::DEAD.index()] = DEAD;
        values[Term::ALIVE.index()] = ALIVE;
        let indices = model.steps.iter().map(|step| {
            let digits = step
                .terms
                .iter()
                .enumerate()
                .map(|(place, term)| digit(place) * Partial::from(values[term.index()]));
            u32::from(step.table) * PARTIAL_COUNT as u32 + u32::from(digits.sum::<Partial>())
        });
        let populations = model.populations();
        let mut search = Self {
            model,
            subtrees,
            forced: forced_table(model),
            uses: model.uses().into_iter().map(|uses| uses.into_iter().map(as_use).collect()).collect(),
            indices: indices.collect(),
            values,
            known: Vec::new(),
            pending: (0..model.steps.len() as u32).collect(),
            guesses: Vec::new(),
            population: populations[Term::ALIVE.index()],
            populations,
            is_consistent: true,
            subtrees_seen: 0,
            first_value: tune("FIRST", 1.0) as u8,
            nodes: 0,
        };
        search.is_consistent = search.propagate();
        search
    }

    fn set(&mut self, term: Term, value: Value) {
        self.values[term.index()] = value;
        self.known.push(term);
        self.population += self.populations[term.index()] * u32::from(value == ALIVE);
        for &Use { step, worth } in &self.uses[term.index()] {
            let index = &mut self.indices[step as usize];
            *index += worth * u32::from(value);
            if self.forced[*index as usize] != 0 {
                self.pending.push(step);
            }
        }
    }

    fn forget_after(&mut self, count: usize) {
        for term in self.known.drain(count..) {
            let value = std::mem::replace(&mut self.values[term.index()], UNKNOWN);
            self.population -= self.populations[term.index()] * u32::from(value == ALIVE);
            for &Use { step, worth } in &self.uses[term.index()] {
                self.indices[step as usize] -= worth * u32::from(value);
            }
        }
    }

    /// Sets all that is forced, and says whether that is possible.
    fn propagate(&mut self) -> bool {
        let mut next = 0;
        while let Some(&step) = self.pending.get(next) {
            next += 1;
            let mut forced = self.forced[self.indices[step as usize] as usize];
            if forced == IMPOSSIBLE {
                self.pending.clear();
                return false;
            }
            while forced != 0 {
                let bit = forced.trailing_zeros();
                forced &= forced - 1;
                let term = self.model.steps[step as usize].terms[(bit % ALIVE_SHIFT) as usize];
                // A term that is twice in a step may be set already. If wrongly, the step is pending again.
                if self.values[term.index()] == UNKNOWN {
                    self.set(term, if bit < ALIVE_SHIFT { DEAD } else { ALIVE });
                }
            }
        }
        self.pending.clear();
        true
    }

    fn values_of(&self, (a, b): (Term, Term)) -> (Value, Value) {
        (self.values[a.index()], self.values[b.index()])
    }

    /// The first pair that is not known to be equal.
    fn first_open(&self, pairs: &Pairs) -> Option<(Value, Value)> {
        pairs.iter().map(|&pair| self.values_of(pair)).find(|&(a, b)| a != b || a == UNKNOWN)
    }

    fn can_meet_conditions(&self) -> bool {
        self.first_open(&self.model.ordered) != Some((DEAD, ALIVE))
            && self.model.differences.iter().all(|pairs| self.first_open(pairs).is_some())
    }

    fn guess(&mut self, guess: Guess) {
        self.nodes += 1;
        self.set(guess.term, if guess.is_second { 3 - self.first_value } else { self.first_value });
        self.guesses.push(guess);
        self.is_consistent = self.propagate();
    }

    /// Whether this thread is to go on below the last guess.
    fn should_descend(&mut self, fewer_than: u32) -> bool {
        if !self.is_consistent || !self.can_meet_conditions() {
            return false;
        }
        // The threads must agree on the branches, so the bound, which changes, counts only within one.
        match self.guesses.len().cmp(&SHARED_DEPTH) {
            std::cmp::Ordering::Less => true,
            std::cmp::Ordering::Equal => {
                self.subtrees_seen += 1;
                self.subtrees.taken.fetch_max(self.subtrees_seen, SeqCst) < self.subtrees_seen
            }
            std::cmp::Ordering::Greater => self.population < fewer_than,
        }
    }

    /// Makes the next guess, unless all have been made.
    fn advance(&mut self, turn: Turn, fewer_than: u32) -> bool {
        if self.should_descend(fewer_than) {
            let from = self.guesses.last().map_or(0, |guess| guess.term.index());
            if let Some(place) = self.values[from..].iter().position(|&value| value == UNKNOWN) {
                self.guess(Guess {
                    term: Term((from + place) as u32),
                    known_before: self.known.len(),
                    is_second: false,
                });
                return true;
            }
            if self.population < turn.shared.fewer_than() {
                turn.shared.offer(self.model.live_cells(|term| self.values[term.index()] == ALIVE));
            }
        }
        while let Some(guess) = self.guesses.pop() {
            if !guess.is_second {
                self.forget_after(guess.known_before);
                self.guess(Guess { is_second: true, ..guess });
                return true;
            }
        }
        false
    }
}

impl<'a> Searcher<'a> for Backtracking<'a> {
    fn work(&mut self, turn: Turn<'a>) -> Work {
        while !turn.is_over() {
            let fewer_than = turn.shared.fewer_than();
            if !(0..GUESSES_BETWEEN_LOOKS).all(|_| self.advance(turn, fewer_than)) {
                if tune("V", 0.0) > 0.0 {
                    eprintln!("nodes {}", self.nodes);
                }
                if self.subtrees.unfinished_threads.fetch_sub(1, SeqCst) == 1 {
                    turn.shared.prove_at_least(turn.shared.fewer_than());
                }
                return Work::Ended;
            }
        }
        Work::Paused
    }
}

fn forced_table(model: &Model) -> Vec<Forced> {
    let known_and_alive = known_and_alive();
    let each = model.tables.iter().flat_map(|table| completions(table).into_iter().zip(&known_and_alive));
    each.map(|(completions, &(known, _))| {
        if completions.are_none() {
            return IMPOSSIBLE;
        }
        let dead = completions.dead & !completions.alive & !known;
        let alive = completions.alive & !completions.dead & !known;
        Forced::from(dead) | Forced::from(alive) << ALIVE_SHIFT
    })
    .collect()
}
