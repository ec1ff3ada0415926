//! Mends one broken step after another by flipping cells. It proves nothing, but finds large parents far sooner.
//!
//! A broken step costs its weight for each cell that must change to mend it. One that no flip mends at a gain grows
//! heavier, until it is worth breaking others, and weights fade again with time.

use super::shared::{Searcher, Turn, Work};
use crate::solver::model::{Model, STEP_TERMS, StepTable, Term};

/// The weight of a step at first, and what it gains each time.
const WEIGHT: i32 = 1000;
/// After so many rounds of the broken steps, each step keeps this share of the weight that it has gained. The search
/// is sensitive to these, which were tuned on soups of Life.
const ROUNDS_BETWEEN_FADES: f64 = 1.5;
const KEPT_SHARE: f64 = 0.72;
/// A round has this many moves more than there are broken steps.
const SHORTEST_ROUND: f64 = 10.0;
/// A smaller gain than this is dropped.
const SMALLEST_GAIN: i32 = 20;
/// Once there is an answer, each live cell costs this much.
const CELL_WEIGHT: i64 = 800;
/// One move in so many flips its best cell even at a loss, or a last broken step could go round a circle for ever.
const FORCED_FLIP_ODDS: u32 = 1000;
const NOT_BROKEN: u32 = u32::MAX;
const MOVES_BETWEEN_LOOKS: u32 = 1024;

/// For each values of a step's terms, how many flips lead to ones that the rule allows.
type Distances = [u8; StepTable::SIZE];

#[derive(Clone, Copy)]
struct StepState {
    weight: i32,
    values: u16,
    /// Which of the lists of distances is its own.
    distances: u16,
}

pub(super) struct LocalSearch<'a> {
    model: &'a Model,
    uses: Vec<Vec<(u32, u16)>>,
    distances: Vec<Distances>,
    steps: Vec<StepState>,
    is_alive: Vec<bool>,
    broken: Vec<u32>,
    /// For each step, where it is in `broken`.
    place_in_broken: Vec<u32>,
    /// The steps above their first weight.
    heavy: Vec<u32>,
    moves: u64,
    /// For each term, the move at which it was last flipped.
    flipped_at: Vec<u64>,
    /// Rounds of all broken steps since the weights faded.
    rounds: f64,
    populations: Vec<u32>,
    population: u32,
    /// What each live cell of the first generation costs.
    cell_weight: i64,
    random: fastrand::Rng,
}

impl<'a> LocalSearch<'a> {
    pub fn new(model: &'a Model, seed: u64) -> Self {
        let mut kinds = Vec::new();
        let mut steps = Vec::new();
        for step in &model.steps {
            let places_where = |is_so: fn(Term) -> bool| {
                (0..STEP_TERMS).filter(|&place| is_so(step.terms[place])).map(|place| 1 << place).sum::<u16>()
            };
            let kind = (step.table, places_where(Term::is_variable));
            let distances = kinds.iter().position(|&known| known == kind).unwrap_or_else(|| {
                kinds.push(kind);
                kinds.len() - 1
            });
            let values = places_where(|term| term == Term::ALIVE);
            steps.push(StepState { weight: WEIGHT, values, distances: distances as u16 });
        }
        let mut is_alive = vec![false; model.term_count];
        is_alive[Term::ALIVE.index()] = true;
        let populations = model.populations();
        let mut search = Self {
            model,
            uses: model.uses(),
            distances: kinds
                .iter()
                .map(|&(table, free)| distances(&model.tables[usize::from(table)], free))
                .collect(),
            place_in_broken: vec![NOT_BROKEN; steps.len()],
            steps,
            is_alive,
            broken: Vec::new(),
            heavy: Vec::new(),
            moves: 1,
            flipped_at: vec![0; model.term_count],
            rounds: 0.0,
            population: populations[Term::ALIVE.index()],
            populations,
            cell_weight: 0,
            random: fastrand::Rng::with_seed(seed),
        };
        (0..model.steps.len() as u32).for_each(|step| search.note_whether_broken(step));
        search
    }

    fn distance(&self, step: StepState, flipped: u16) -> i64 {
        self.distances[usize::from(step.distances)][usize::from(step.values ^ flipped) % StepTable::SIZE]
            .into()
    }

    fn note_whether_broken(&mut self, step: u32) {
        let is_broken = self.distance(self.steps[step as usize], 0) > 0;
        let place = self.place_in_broken[step as usize];
        if is_broken && place == NOT_BROKEN {
            self.place_in_broken[step as usize] = self.broken.len() as u32;
            self.broken.push(step);
        } else if !is_broken && place != NOT_BROKEN {
            self.broken.swap_remove(place as usize);
            if let Some(&moved) = self.broken.get(place as usize) {
                self.place_in_broken[moved as usize] = place;
            }
            self.place_in_broken[step as usize] = NOT_BROKEN;
        }
    }

    fn population_after_flipping(&self, term: Term) -> u32 {
        let cells = self.populations[term.index()];
        if self.is_alive[term.index()] { self.population - cells } else { self.population + cells }
    }

    fn flip(&mut self, term: Term) {
        self.population = self.population_after_flipping(term);
        self.is_alive[term.index()] ^= true;
        self.flipped_at[term.index()] = self.moves;
        for number in 0..self.uses[term.index()].len() {
            let (step, places) = self.uses[term.index()][number];
            self.steps[step as usize].values ^= places;
            self.note_whether_broken(step);
        }
    }

    fn cost_of_flipping(&self, term: Term) -> i64 {
        let of_step = |&(step, places): &(u32, u16)| {
            let step = self.steps[step as usize];
            i64::from(step.weight) * (self.distance(step, places) - self.distance(step, 0))
        };
        let more_cells = i64::from(self.population_after_flipping(term)) - i64::from(self.population);
        self.uses[term.index()].iter().map(of_step).sum::<i64>() + more_cells * self.cell_weight
    }

    fn mend(&mut self, step: u32) {
        let state = self.steps[step as usize];
        let distance = self.distance(state, 0);
        let mut best = None;
        for (place, &term) in self.model.steps[step as usize].terms.iter().enumerate() {
            // A cell is not flipped straight back.
            let last_flip = self.flipped_at[term.index()];
            if self.distance(state, 1 << place) < distance && term.is_variable() && last_flip + 1 < self.moves
            {
                let choice = (self.cost_of_flipping(term), last_flip, term);
                best = Some(best.map_or(choice, |best| choice.min(best)));
            }
        }
        match best {
            Some((cost, _, term)) if cost < 0 || self.random.u32(..FORCED_FLIP_ODDS) == 0 => self.flip(term),
            _ => {
                if state.weight == WEIGHT {
                    self.heavy.push(step);
                }
                self.steps[step as usize].weight = state.weight.saturating_add(WEIGHT);
            }
        }
    }

    fn let_weights_fade(&mut self) {
        self.rounds += 1.0 / (self.broken.len() as f64 + SHORTEST_ROUND);
        if self.rounds < ROUNDS_BETWEEN_FADES {
            return;
        }
        self.rounds = 0.0;
        self.heavy.retain(|&step| {
            let weight = &mut self.steps[step as usize].weight;
            let excess = (f64::from(*weight - WEIGHT) * KEPT_SHARE) as i32;
            let excess = if excess < SMALLEST_GAIN { 0 } else { excess };
            *weight = WEIGHT + excess;
            excess > 0
        });
    }

    /// Offers the cells, in which no step is broken, and flips one of them to go on from.
    fn offer(&mut self, turn: Turn) -> Work {
        let differs = |&(a, b): &(Term, Term)| self.is_alive[a.index()] != self.is_alive[b.index()];
        if self.population < turn.shared.fewer_than()
            && self.model.differences.iter().all(|pairs| pairs.iter().any(differs))
        {
            turn.shared.offer(self.model.live_cells(|term| self.is_alive[term.index()]));
        }
        self.cell_weight = CELL_WEIGHT;
        let first = &self.model.first;
        let start = self.random.usize(..=first.len());
        let mut terms = first[start..].iter().chain(&first[..start]).map(|&(_, term)| term);
        let Some(term) = terms.find(|&term| term.is_variable() && self.is_alive[term.index()]) else {
            return Work::Ended;
        };
        self.flip(term);
        Work::Paused
    }
}

impl<'a> Searcher<'a> for LocalSearch<'a> {
    fn work(&mut self, turn: Turn<'a>) -> Work {
        while !turn.is_over() {
            for _ in 0..MOVES_BETWEEN_LOOKS {
                self.moves += 1;
                if self.broken.is_empty() {
                    if self.offer(turn) == Work::Ended {
                        return Work::Ended;
                    }
                    break;
                }
                let step = self.broken[self.random.usize(..self.broken.len())];
                self.mend(step);
                self.let_weights_fade();
            }
        }
        Work::Paused
    }
}

/// Only the `free` terms can be flipped.
fn distances(table: &StepTable, free: u16) -> Distances {
    let far = STEP_TERMS as u8 + 1;
    let mut distances: Distances = std::array::from_fn(|values| if table.allows(values) { 0 } else { far });
    for bit in (0..STEP_TERMS).map(|place| 1 << place).filter(|bit| usize::from(free) & bit != 0) {
        for values in 0..StepTable::SIZE {
            distances[values] = distances[values].min(distances[values ^ bit] + 1);
        }
    }
    distances
}
