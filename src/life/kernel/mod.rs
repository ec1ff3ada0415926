//! The bit-sliced kernel under the engines. It advances a 64x64 window by several generations.
//!
//! Cells outside the window are not read, so after each generation one more cell on every side is spoilt.
//! All 64 rows stay in eight SIMD vectors meanwhile. Row 8l + v is lane l of vector v, which makes the rows
//! above and below a vector simply the vectors before and after it. A lower window has N vectors, and row Nl + v.

mod bits;
mod by_cell;
mod circuits;
pub(super) mod cpu;
mod lanes;
mod lookup;
#[cfg(target_arch = "x86_64")]
mod loops;
mod prefetch;
mod row_pairs;
mod sliced_states;
mod ternary;
mod two_states;
mod window;

use fearless_simd::{Simd, prelude::*, u64x8};

pub(super) use self::bits::set_bits;
pub(super) use self::by_cell::CellRule;
pub(super) use self::circuits::Circuit;
use self::circuits::{ByTotal, Life, for_each_vector};
#[cfg(target_arch = "x86_64")]
use self::cpu::with_early_avx512;
pub(super) use self::cpu::{Cpu, with_simd, without_avx512};
use self::lanes::Wide;
pub(super) use self::lanes::{SmallCells, SmallWindow};
pub(super) use self::lookup::{Beside, Lookup};
pub(super) use self::prefetch::prefetch;
use self::two_states::{envelope, evolve_small, evolve_strips};
use self::window::{Rows, load, reorder, store};
pub(super) use self::window::{Span, Window};
use crate::life::rule::{Marks, Neighbourhood, Rule, Table};
use crate::life::tree::Plane;

/// The cheapest way to compute a rule, for even and for odd generations.
#[derive(Clone)]
enum Logic {
    Life,
    Counts(Box<[ByTotal; 2]>),
    Table(Box<[Lookup; 2]>),
}

/// What the states above 1 do, if they are not dying cells.
#[derive(Clone)]
enum HigherStates {
    History,
    WireWorld(CellRule),
    ByCell(CellRule),
}

impl HigherStates {
    /// `tables` are the base rule's, for even and odd generations.
    fn of(rule: &Rule, tables: [Table; 2]) -> Option<Self> {
        match rule.marks() {
            Some(Marks::History) => return Some(Self::History),
            Some(marks) => {
                return Some(Self::ByCell(CellRule::Marks(marks, Box::new(tables), rule.neighbourhood())));
            }
            None => {}
        }
        let table = rule.source_table()?;
        if rule.states() == 2 {
            None
        } else if table.is_wireworld {
            Some(Self::WireWorld(CellRule::Tree(&table.tree)))
        } else {
            Some(Self::ByCell(CellRule::Tree(&table.tree)))
        }
    }
}

/// Evaluates `$work` compiled for a kernel's CPU and logic, with its token and its two circuits.
macro_rules! with_circuits {
    ($kernel:expr, $simd:ident, $circuits:ident => $work:expr) => {
        match &$kernel.logic {
            Logic::Life => {
                let $circuits = &[Life, Life];
                with_simd!($kernel.cpu, $simd => $work)
            }
            Logic::Counts($circuits) => with_simd!($kernel.cpu, $simd => $work),
            Logic::Table($circuits) => with_simd!($kernel.cpu, $simd => $work),
        }
    };
}

/// An engine's own loop, which is compiled for each CPU and each kind of circuit.
pub(super) trait CircuitLoop {
    /// The `circuits` are for even and for odd generations. It must be inlined, as must all that it calls.
    fn run<S: Simd>(&mut self, simd: S, circuits: &[impl Circuit; 2]);
}

/// A rule, compiled for one CPU.
#[derive(Clone)]
pub(super) struct Kernel {
    pub cpu: Cpu,
    logic: Logic,
    /// The highest state less one, which is the age of the last dying state; 0 if there are two.
    last_age: u16,
    higher_states: Option<HigherStates>,
    neighbourhood: Neighbourhood,
    has_notes: bool,
}

impl Kernel {
    pub fn new(rule: &Rule, cpu: Cpu) -> Self {
        let tables = [0, 1].map(|generation| rule.shown_table(generation));
        let higher_states = HigherStates::of(rule, tables);
        let logic = match tables.map(|table| table.counts(Neighbourhood::Moore)) {
            [Some(Life::COUNTS), Some(Life::COUNTS)] => Logic::Life,
            [Some(even), Some(odd)] => Logic::Counts(Box::new([even, odd].map(ByTotal::new))),
            _ => Logic::Table(Box::new(tables.map(|table| Lookup::new(&table)))),
        };
        Self {
            cpu,
            logic,
            last_age: rule.states() - 2,
            higher_states,
            neighbourhood: rule.neighbourhood(),
            has_notes: false,
        }
    }

    /// The same kernel, with one more plane in which a table notes the last changes from one visit to the next. The
    /// engine must keep that plane, which is blank at first.
    pub fn with_notes(self) -> Self {
        Self {
            has_notes: matches!(self.higher_states, Some(HigherStates::ByCell(CellRule::Tree(_)))),
            ..self
        }
    }

    /// The number of planes that hold cells. They come first.
    pub fn state_planes(&self) -> usize {
        1 + (u16::BITS - self.last_age.leading_zeros()) as usize
    }

    /// About how many times as long a busy window takes as one of Life.
    pub fn cost(&self) -> u64 {
        if let Some(HigherStates::ByCell(_)) = self.higher_states { 16 } else { 1 }
    }

    /// The rule for one cell, if it has many states and is not a circuit's with ages or a history added.
    pub fn cell_rule(&self) -> Option<&CellRule> {
        match &self.higher_states {
            Some(HigherStates::WireWorld(rule) | HigherStates::ByCell(rule)) => Some(rule),
            Some(HigherStates::History) | None => None,
        }
    }

    /// The number of planes in a window.
    pub fn planes(&self) -> usize {
        self.state_planes() + usize::from(self.has_notes)
    }

    /// The tables for even and odd generations, if the rule has two states and no cheaper circuit.
    pub fn lookups(&self) -> Option<&[Lookup; 2]> {
        match &self.logic {
            Logic::Table(lookups) if self.planes() == 1 => Some(lookups),
            _ => None,
        }
    }

    /// Runs an engine's loop under a rule with two states.
    pub fn run(&self, work: &mut impl CircuitLoop) {
        with_circuits!(self, simd, circuits => work.run(simd, circuits));
    }

    /// Advances `window`. If `on_board` is given, cells outside it stay empty throughout.
    pub fn evolve(&self, window: &mut [Plane], span: Span, on_board: Option<&Plane>) {
        if let [living] = window
            && on_board.is_none()
        {
            return self.evolve_top(living, 8, span);
        }
        if let Some(states) = &self.higher_states {
            self.evolve_states(states, window, span, on_board);
            return;
        }
        with_circuits!(self, simd, circuits => self.evolve_with(simd, circuits, window, span, on_board, |_| {}));
    }

    /// Like [`Self::evolve`], and returns the cells that were alive at any time on the way.
    pub fn evolve_with_trail(&self, window: &mut [Plane], span: Span, on_board: Option<&Plane>) -> Plane {
        if let Some(states) = &self.higher_states {
            return self.evolve_states(states, window, span, on_board);
        }
        with_circuits!(self, simd, circuits => {
            let mut ever: Rows<_> = load(simd, &window[0]);
            self.evolve_with(simd, circuits, window, span, on_board, #[inline(always)] |alive| {
                ever.iter_mut().zip(alive).for_each(#[inline(always)] |(ever, alive)| *ever |= *alive);
            });
            let mut trail = [0; 64];
            store(ever, &mut trail);
            trail
        })
    }

    /// Like [`Self::evolve_with_trail`], under a rule whose higher states are not dying cells.
    fn evolve_states(
        &self,
        states: &HigherStates,
        window: &mut [Plane],
        span: Span,
        on_board: Option<&Plane>,
    ) -> Plane {
        let neighbourhood = self.neighbourhood;
        let on_board = on_board.unwrap_or(&[u64::MAX; 64]);
        match states {
            HigherStates::History => {
                with_circuits!(self, simd, circuits => sliced_states::history(simd, circuits, neighbourhood, window, span, on_board))
            }
            // Wire never spreads, so it stays on the board.
            HigherStates::WireWorld(_) => {
                with_simd!(self.cpu, simd => sliced_states::wireworld(simd, window, span))
            }
            HigherStates::ByCell(rule) => {
                let (cells, notes) = window.split_at_mut(self.state_planes());
                with_simd!(self.cpu, simd => rule.evolve(simd, neighbourhood, cells, notes.first_mut(), span, on_board))
            }
        }
    }

    /// Advances the top `8 * strips` rows of a window under a rule with two states. The rest is spoilt.
    pub fn evolve_top(&self, window: &mut Plane, strips: usize, span: Span) {
        #[cfg(target_arch = "x86_64")]
        if self.evolve_top_by_loops(window, strips, span) {
            return;
        }
        with_circuits!(self, simd, circuits => evolve_strips(simd, circuits, window, strips, span));
    }

    /// Advances small windows under a rule with two states.
    pub fn evolve_small(&self, windows: &mut [SmallCells], span: Span) {
        with_circuits!(self, simd, circuits => evolve_small(simd, circuits, windows, span));
    }

    /// Returns false, and does nothing, unless plain loops are the quickest way for this CPU and rule.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn evolve_top_by_loops(&self, window: &mut Plane, strips: usize, span: Span) -> bool {
        if !self.cpu.has_early_avx512 {
            return false;
        }
        let Some(simd) = self.cpu.level.as_avx2() else { return false };
        let outcome = match &self.logic {
            Logic::Life => with_early_avx512(
                #[inline(always)]
                || loops::evolve_strips(simd, &[Life, Life], window, strips, span),
            ),
            Logic::Counts(rules) => with_early_avx512(
                #[inline(always)]
                || loops::evolve_strips(simd, rules, window, strips, span),
            ),
            Logic::Table(_) => None,
        };
        outcome.is_some()
    }

    /// The cells that are alive now or in any of so many generations, as far as the window is not spoilt by then.
    /// The rule must have two states and be the same in every generation.
    pub fn envelope(&self, window: &Plane, generations: u32) -> Plane {
        with_circuits!(self, simd, circuits => envelope(simd, &circuits[0], window, generations))
    }

    #[inline(always)]
    fn evolve_with<S: Simd>(
        &self,
        simd: S,
        circuits: &[impl Circuit; 2],
        window: &mut [Plane],
        span: Span,
        on_board: Option<&Plane>,
        mut after_each: impl FnMut(&Rows<S>),
    ) {
        let Some((living, ages)) = window.split_first_mut() else { return };
        let mut alive: Rows<S> = load(simd, living);
        let on_board: Rows<S> = load(simd, on_board.unwrap_or(&[u64::MAX; 64]));
        for plane in &mut *ages {
            reorder(simd, plane);
        }
        for generation in 0..span.generations {
            let mut next = alive;
            circuits[span.parity_after(generation)].advance::<S, Wide, 8>(simd, &mut next);
            if ages.is_empty() {
                for_each_vector!(vector < 8 => { alive[vector] = next[vector] & on_board[vector]; });
            } else {
                for_each_vector!(vector < 8 => {
                    let next = next[vector] & on_board[vector];
                    alive[vector] = next & !self.age(simd, ages, vector, alive[vector] & !next);
                });
            }
            after_each(&alive);
        }
        for plane in ages {
            reorder(simd, plane);
        }
        store(alive, living);
    }

    /// Ages the dying cells of one vector, and those that `died` just now. Returns which were dying before.
    #[inline(always)]
    fn age<S: Simd>(&self, simd: S, ages: &mut [Plane], vector: usize, died: u64x8<S>) -> u64x8<S> {
        let mut dying = u64x8::splat(simd, 0);
        let mut not_last = u64x8::splat(simd, 0);
        for (place, plane) in ages.iter().enumerate() {
            let digit = u64x8::from_slice(simd, &plane[8 * vector..][..8]);
            dying |= digit;
            not_last |= digit ^ u64::from(self.last_age >> place & 1).wrapping_neg();
        }
        // Adds one to each age, and empties the cells that were at the last.
        let mut carry = dying | died;
        for plane in ages {
            let words = &mut plane[8 * vector..][..8];
            let digit = u64x8::from_slice(simd, words);
            ((digit ^ carry) & not_last).store_slice(words);
            carry &= digit;
        }
        dying
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::rule::Counts;

    #[test]
    fn the_fixed_circuit_is_chosen_only_for_b3_s23() {
        let is_fixed = |rule: &Rule| matches!(Kernel::new(rule, Cpu::best()).logic, Logic::Life);
        let b3_s23: Rule = "B3/S23".parse().unwrap();
        assert!(is_fixed(&b3_s23));
        assert_eq!(is_fixed(&Rule::LIFE), Rule::LIFE == b3_s23);
        let Counts { birth, survival } = Life::COUNTS;
        for bit in (0..=8).map(|neighbours| 1 << neighbours) {
            for counts in
                [Counts { birth: birth ^ bit, survival }, Counts { birth, survival: survival ^ bit }]
            {
                assert!(!is_fixed(&b3_s23.with_counts(counts).unwrap()), "{counts:?}");
            }
        }
    }

    #[test]
    fn the_fixed_circuit_computes_the_counts_that_it_states() {
        let rule = Rule::LIFE.with_counts(Life::COUNTS).unwrap();
        for cpu in Cpu::all() {
            let kernel = Kernel { logic: Logic::Life, ..Kernel::new(&rule, cpu) };
            for block in 0..512 {
                let mut window = [[0; 64]];
                window[0][..3].copy_from_slice(&[0, 3, 6].map(|shift| u64::from(block >> shift & 7)));
                kernel.evolve(&mut window, Span { starts_odd: false, generations: 1 }, None);
                assert_eq!(window[0][1] & 2 != 0, rule.alive_next(block), "{block:09b}");
            }
        }
    }
}
