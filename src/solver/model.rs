//! A problem as variables and conditions, with no geometry left.

use crate::life::{Block, OneCellRule, Point};

/// A cell at one generation: a constant or a variable. Cells that must be equal are one variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Term(pub u32);

impl Term {
    pub const DEAD: Self = Self(0);
    pub const ALIVE: Self = Self(1);
    /// The variables are numbered from here.
    pub const FIRST_VARIABLE: usize = 2;

    pub const fn constant(is_alive: bool) -> Self {
        Self(is_alive as u32)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn is_variable(self) -> bool {
        self.index() >= Self::FIRST_VARIABLE
    }
}

/// How many terms a [`Step`] has.
pub(super) const STEP_TERMS: usize = 10;

/// The rule at one cell and generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Step {
    /// Nine cells in reading order, and what their centre becomes.
    pub terms: [Term; STEP_TERMS],
    /// Which of the model's tables holds.
    pub table: u8,
    /// Two rows of cells, of which the upper is even, share their sums.
    pub is_in_even_row: bool,
}

/// Which values of a step's terms the rule allows. Term `i` is bit `i` of an index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct StepTable(Vec<bool>);

impl StepTable {
    pub const SIZE: usize = 1 << STEP_TERMS;

    pub fn of(rule: &OneCellRule) -> Self {
        let allows = |values: usize| {
            // A block has its first cell in its highest bit.
            let block = (values as Block).reverse_bits() >> (Block::BITS - 9);
            rule.is_alive_next(block) == (values >> 9 == 1)
        };
        Self((0..Self::SIZE).map(allows).collect())
    }

    pub fn allows(&self, values: usize) -> bool {
        self.0[values]
    }
}

/// Two lists of terms, side by side.
pub(super) type Pairs = Vec<(Term, Term)>;

#[derive(Debug)]
pub(super) struct Model {
    /// With the constants. Variables are numbered in a good order for trying them.
    pub term_count: usize,
    /// For each term, how far its cell is beyond the pattern's bounds.
    pub margins: Vec<u32>,
    pub tables: Vec<StepTable>,
    pub steps: Vec<Step>,
    /// The cells of the first generation that may be alive.
    pub first: Vec<(Point, Term)>,
    /// In each of these, some pair differs.
    pub differences: Vec<Pairs>,
    /// In the first of these pairs that differs, the left is alive. Of an answer and its mirror image, that keeps one.
    pub ordered: Pairs,
}

impl Model {
    /// With every cell beyond a margin dead.
    pub fn within(&self, margin: u32) -> Self {
        let narrowed = |term: Term| if self.margins[term.index()] > margin { Term::DEAD } else { term };
        let narrowed_pairs = |pairs: &Pairs| pairs.iter().map(|&(a, b)| (narrowed(a), narrowed(b))).collect();
        let steps = self.steps.iter().map(|&step| Step { terms: step.terms.map(narrowed), ..step });
        Self {
            term_count: self.term_count,
            margins: self.margins.clone(),
            tables: self.tables.clone(),
            steps: steps.filter(|step| step.terms != [Term::DEAD; STEP_TERMS]).collect(),
            first: self.first.iter().map(|&(cell, term)| (cell, narrowed(term))).collect(),
            differences: self.differences.iter().map(narrowed_pairs).collect(),
            ordered: narrowed_pairs(&self.ordered),
        }
    }

    /// How many cells of the first generation each term stands for.
    pub fn populations(&self) -> Vec<u32> {
        let mut populations = vec![0; self.term_count];
        for (_, term) in &self.first {
            populations[term.index()] += 1;
        }
        populations
    }

    /// For each term, the steps that it is in, each with a bit for each place that it has there.
    pub fn uses(&self) -> Vec<Vec<(u32, u16)>> {
        let mut all = vec![Vec::<(u32, u16)>::new(); self.term_count];
        for (number, step) in (0..).zip(&self.steps) {
            for (place, term) in step.terms.iter().enumerate().filter(|(_, term)| term.is_variable()) {
                let uses = &mut all[term.index()];
                match uses.last_mut() {
                    Some((last, places)) if *last == number => *places |= 1 << place,
                    _ => uses.push((number, 1 << place)),
                }
            }
        }
        all
    }

    /// The live cells of the first generation.
    pub fn live_cells(&self, is_alive: impl Fn(Term) -> bool) -> Vec<Point> {
        self.first.iter().filter(|(_, term)| is_alive(*term)).map(|(cell, _)| *cell).collect()
    }
}
