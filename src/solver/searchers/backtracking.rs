//! Tries each cell dead and alive in turn, and follows what the rule then forces. It suits spaceships and oscillators.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::propagation::{Propagation, Value};
use super::shared::{Searcher, Shared, Turn, Work};
use crate::solver::model::{Model, Pairs, Term};

const GUESSES_BETWEEN_LOOKS: u32 = 1024;
/// Below so many guesses, a branch belongs to one thread.
const SHARED_DEPTH: usize = 20;
/// So many of the terms whose guesses last failed are tried before any others.
const CULPRITS: usize = 3;

/// Shares the branches at [`SHARED_DEPTH`] among threads. Each walks down to all of them, in the same order.
pub(super) struct Branches {
    taken: AtomicU64,
    unfinished_threads: AtomicUsize,
}

impl Branches {
    pub const fn new(threads: usize) -> Self {
        Self { taken: AtomicU64::new(0), unfinished_threads: AtomicUsize::new(threads) }
    }
}

#[derive(Clone, Copy)]
struct Guess {
    term: Term,
    value: Value,
    /// How many terms were known before it.
    known_before: usize,
    first_unknown: Term,
}

pub(super) struct Backtracking<'a> {
    model: &'a Model,
    branches: &'a Branches,
    branches_seen: u64,
    known: Propagation<'a>,
    guesses: Vec<Guess>,
    /// Whether the rule allows the last guess.
    is_possible: bool,
    /// The latest first. If one fails again at once, the guesses since were not the cause, and need not be varied.
    culprits: [Term; CULPRITS],
}

impl<'a> Backtracking<'a> {
    /// There is none if the constants alone break the rule.
    pub fn new(model: &'a Model, branches: &'a Branches) -> Option<Self> {
        Some(Self {
            model,
            branches,
            branches_seen: 0,
            known: Propagation::new(model)?,
            guesses: Vec::new(),
            is_possible: true,
            culprits: [Term::DEAD; CULPRITS],
        })
    }

    /// The first pair that is not known to be equal.
    fn first_open(&self, pairs: &Pairs) -> Option<(Value, Value)> {
        let mut values = pairs.iter().map(|&(a, b)| (self.known.value(a), self.known.value(b)));
        values.find(|&(a, b)| a != b || a == Value::Unknown)
    }

    fn can_meet_conditions(&self) -> bool {
        self.first_open(&self.model.ordered) != Some((Value::Dead, Value::Alive))
            && self.model.differences.iter().all(|pairs| self.first_open(pairs).is_some())
    }

    fn guess(&mut self, guess: Guess) {
        self.guesses.push(guess);
        self.is_possible = self.known.assume(guess.term, guess.value);
        if !self.is_possible {
            let place =
                self.culprits.iter().position(|&culprit| culprit == guess.term).unwrap_or(CULPRITS - 1);
            self.culprits[..=place].rotate_right(1);
            self.culprits[0] = guess.term;
        }
    }

    /// Whether this thread is to go on below the last guess.
    fn should_descend(&mut self, fewer_than: u32) -> bool {
        if !self.is_possible || !self.can_meet_conditions() {
            return false;
        }
        // The threads must agree on the branches, so the bound, which changes, counts only within one.
        match self.guesses.len().cmp(&SHARED_DEPTH) {
            std::cmp::Ordering::Less => true,
            std::cmp::Ordering::Equal => {
                self.branches_seen += 1;
                self.branches.taken.fetch_max(self.branches_seen, SeqCst) < self.branches_seen
            }
            std::cmp::Ordering::Greater => self.known.population() < fewer_than,
        }
    }

    /// There is none if every term is known.
    fn next_guess(&self) -> Option<Guess> {
        let from = self.guesses.last().map_or(Term::DEAD, |guess| guess.first_unknown);
        let first_unknown = self.known.first_unknown(from)?;
        let culprit = self.culprits.into_iter().find(|&culprit| self.known.value(culprit) == Value::Unknown);
        let term = culprit.filter(|_| self.guesses.len() >= SHARED_DEPTH).unwrap_or(first_unknown);
        Some(Guess { term, value: Value::Dead, known_before: self.known.known_count(), first_unknown })
    }

    /// Makes one more guess, unless all have been made.
    fn advance(&mut self, shared: &Shared) -> bool {
        if self.should_descend(shared.fewer_than()) {
            if let Some(guess) = self.next_guess() {
                self.guess(guess);
                return true;
            }
            shared.offer(self.model.live_cells(|term| self.known.value(term) == Value::Alive));
        }
        while let Some(guess) = self.guesses.pop() {
            if guess.value == Value::Dead {
                self.known.forget_after(guess.known_before);
                self.guess(Guess { value: Value::Alive, ..guess });
                return true;
            }
        }
        false
    }
}

impl<'a> Searcher<'a> for Backtracking<'a> {
    fn work(&mut self, turn: Turn<'a>) -> Work {
        while !turn.is_over() {
            if !(0..GUESSES_BETWEEN_LOOKS).all(|_| self.advance(turn.shared)) {
                if self.branches.unfinished_threads.fetch_sub(1, SeqCst) == 1 {
                    turn.shared.prove_at_least(turn.shared.fewer_than());
                }
                return Work::Ended;
            }
        }
        Work::Paused
    }
}
