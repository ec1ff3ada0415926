//! Values for some of a model's terms, with all that the rule forces from them.

use super::partial_table::{PARTIAL_COUNT, Partial, completions, digit, known_and_alive};
use crate::solver::model::{Model, STEP_TERMS, Term};

/// What is known of a term, as its digit in a [`Partial`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    Unknown = 0,
    Dead = 1,
    Alive = 2,
}

/// What a step forces: a bit for each term that must be dead, and above those for each that must be alive.
type Forced = u32;
const ALIVE_SHIFT: u32 = 16;
const IMPOSSIBLE: Forced = 1 << 31;
/// Room for two tables, as a power of two so that no index needs a check.
const FORCED_LENGTH: usize = (2 * PARTIAL_COUNT).next_power_of_two();

/// A term's part in a step.
#[derive(Clone, Copy)]
struct Use {
    step: u32,
    /// What a digit of 1 adds to the step's index.
    worth: u32,
}

/// A cell is in ten steps, so its uses come in tens, which are worked through with no branch.
type Uses = [Use; STEP_TERMS];

pub(super) struct Propagation<'a> {
    model: &'a Model,
    /// By a step's index, which is made of its table and its [`Partial`].
    forced: Box<[Forced; FORCED_LENGTH]>,
    uses: Vec<Vec<Uses>>,
    /// For each step, and for one more that pads the uses and never forces anything.
    indices: Vec<u32>,
    values: Vec<Value>,
    /// The terms that are known, oldest first.
    known: Vec<Term>,
    /// The first `pending_count` are steps that may force something.
    pending: Vec<u32>,
    pending_count: usize,
    populations: Vec<u32>,
    population: u32,
}

impl<'a> Propagation<'a> {
    /// With only what the constants force, unless they break the rule.
    pub fn new(model: &'a Model) -> Option<Self> {
        let mut values = vec![Value::Unknown; model.term_count];
        values[Term::DEAD.index()] = Value::Dead;
        values[Term::ALIVE.index()] = Value::Alive;
        let indices = model.steps.iter().map(|step| {
            let worth = |(place, term): (usize, &Term)| u32::from(digit(place)) * values[term.index()] as u32;
            u32::from(step.table) * PARTIAL_COUNT as u32
                + step.terms.iter().enumerate().map(worth).sum::<u32>()
        });
        let populations = model.populations();
        let mut pending: Vec<u32> = (0..model.steps.len() as u32).collect();
        // A step is added at first, and then at most once for each of its terms.
        pending.resize((STEP_TERMS + 1) * (model.steps.len() + 1), 0);
        let mut propagation = Self {
            model,
            forced: forced_table(model),
            uses: model.uses().iter().map(|uses| in_tens(uses, model.steps.len() as u32)).collect(),
            indices: indices.chain([0]).collect(),
            values,
            known: Vec::new(),
            pending,
            pending_count: model.steps.len(),
            population: populations[Term::ALIVE.index()],
            populations,
        };
        propagation.propagate().then_some(propagation)
    }

    pub fn value(&self, term: Term) -> Value {
        self.values[term.index()]
    }

    pub fn first_unknown(&self, from: Term) -> Option<Term> {
        let distance = self.values[from.index()..].iter().position(|&value| value == Value::Unknown)?;
        Some(Term(from.0 + distance as u32))
    }

    pub const fn known_count(&self) -> usize {
        self.known.len()
    }

    /// The cells of the first generation that are known to be alive.
    pub const fn population(&self) -> u32 {
        self.population
    }

    /// Sets an unknown term and all that follows, and returns whether the rule allows that.
    pub fn assume(&mut self, term: Term, value: Value) -> bool {
        self.pending_count = 0;
        self.set(term, value) && self.propagate()
    }

    /// Keeps only the first so many of the terms that became known.
    pub fn forget_after(&mut self, count: usize) {
        let indices = &mut self.indices[..];
        for term in self.known.drain(count..) {
            let value = std::mem::replace(&mut self.values[term.index()], Value::Unknown);
            self.population -= self.populations[term.index()] * u32::from(value == Value::Alive);
            for uses in &self.uses[term.index()] {
                for &Use { step, worth } in uses {
                    indices[step as usize] -= worth * value as u32;
                }
            }
        }
    }

    /// Returns whether every step is still possible.
    #[inline(always)]
    fn set(&mut self, term: Term, value: Value) -> bool {
        self.values[term.index()] = value;
        self.known.push(term);
        self.population += self.populations[term.index()] * u32::from(value == Value::Alive);
        let indices = &mut self.indices[..];
        let pending = &mut self.pending[..];
        let mut count = self.pending_count;
        let mut all_forced = 0;
        for uses in &self.uses[term.index()] {
            for &Use { step, worth } in uses {
                let index = &mut indices[step as usize];
                *index += worth * value as u32;
                let forced = self.forced[*index as usize % FORCED_LENGTH];
                all_forced |= forced;
                pending[count] = step;
                count += usize::from(forced != 0);
            }
        }
        self.pending_count = count;
        all_forced & IMPOSSIBLE == 0
    }

    fn propagate(&mut self) -> bool {
        let mut next = 0;
        while next < self.pending_count {
            let step = self.pending[next] as usize;
            next += 1;
            let mut forced = self.forced[self.indices[step] as usize % FORCED_LENGTH];
            if forced == IMPOSSIBLE {
                return false;
            }
            while forced != 0 {
                let bit = forced.trailing_zeros();
                forced &= forced - 1;
                let term = self.model.steps[step].terms[(bit % ALIVE_SHIFT) as usize];
                let value = if bit < ALIVE_SHIFT { Value::Dead } else { Value::Alive };
                // A term that is twice in a step may have been set just now.
                if self.value(term) == Value::Unknown && !self.set(term, value) {
                    return false;
                }
            }
        }
        true
    }
}

fn in_tens(uses: &[(u32, u16)], padding_step: u32) -> Vec<Uses> {
    let worth =
        |places: u16| (0..STEP_TERMS).filter(|place| places >> place & 1 == 1).map(digit).sum::<Partial>();
    let ten = |uses: &[(u32, u16)]| {
        std::array::from_fn(|number| {
            let (step, places) = uses.get(number).copied().unwrap_or((padding_step, 0));
            Use { step, worth: worth(places).into() }
        })
    };
    uses.chunks(STEP_TERMS).map(ten).collect()
}

fn forced_table(model: &Model) -> Box<[Forced; FORCED_LENGTH]> {
    let known_and_alive = known_and_alive();
    let each = model.tables.iter().flat_map(|table| completions(table).into_iter().zip(&known_and_alive));
    let mut table = vec![0; FORCED_LENGTH];
    for (forced, (completions, &(known, _))) in table.iter_mut().zip(each) {
        let dead = completions.dead & !completions.alive & !known;
        let alive = completions.alive & !completions.dead & !known;
        *forced = if completions.are_none() {
            IMPOSSIBLE
        } else {
            Forced::from(dead) | Forced::from(alive) << ALIVE_SHIFT
        };
    }
    // The padding has this index. Under a rule by which all cells die, it would force the next state.
    table[0] = 0;
    table.try_into().expect("the table has this length")
}
