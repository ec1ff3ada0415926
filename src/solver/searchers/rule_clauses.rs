//! A rule as the patterns of clauses that one step needs.

use std::ops::RangeInclusive;

use super::partial_table::{Partial, completions, digit, known_and_alive, value_at};
use crate::solver::model::{STEP_TERMS, StepTable};

const CENTRE: usize = 4;

pub(super) enum RuleClauses {
    /// For a rule that only counts. Neighbouring cells share their sums, which makes the solver much faster.
    Sums {
        /// Two rows need be counted only so far.
        highest_sum: usize,
        forbidden: Vec<Sums>,
    },
    /// For any rule: values that some of the terms must not have all at once.
    Cells(Vec<Vec<(usize, bool)>>),
}

/// Some steps, by the live cells in the two rows that include the centre, and in the third.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Sums {
    pub two_rows: RangeInclusive<usize>,
    pub third_row: RangeInclusive<usize>,
    pub centre: RangeInclusive<usize>,
    pub is_alive_next: bool,
}

impl RuleClauses {
    pub fn of(table: &StepTable) -> Self {
        Counting::of(table).map_or_else(|| Self::Cells(forbidden_values(table)), Counting::clauses)
    }
}

/// Whether a cell is alive next, by its own state and the live cells of its block. Some sums cannot occur.
struct Counting([[Option<bool>; 10]; 2]);

impl Counting {
    fn of(table: &StepTable) -> Option<Self> {
        let mut next = [[None; 10]; 2];
        for block in 0..StepTable::SIZE / 2 {
            let is_alive_next = !table.allows(block);
            let entry = &mut next[block >> CENTRE & 1][block.count_ones() as usize];
            if *entry.get_or_insert(is_alive_next) != is_alive_next {
                return None;
            }
        }
        Some(Self(next))
    }

    fn clauses(self) -> RuleClauses {
        let is_same_from = |sum: usize| {
            self.0.iter().all(|next| [true, false].iter().any(|&value| !next[sum..].contains(&Some(value))))
        };
        let highest_sum = (1..6).find(|&sum| is_same_from(sum)).unwrap_or(6);
        let mut forbidden = Vec::new();
        for two_rows in ranges(highest_sum) {
            for third_row in ranges(3) {
                for centre in ranges(1) {
                    for is_alive_next in [false, true] {
                        let (two_rows, third_row, centre) =
                            (two_rows.clone(), third_row.clone(), centre.clone());
                        forbidden.push(Sums { two_rows, third_row, centre, is_alive_next });
                    }
                }
            }
        }
        forbidden.retain(|sums| self.forbids(sums, highest_sum));
        let is_widest = |sums: &&Sums| !forbidden.iter().any(|other| other != *sums && other.covers(sums));
        RuleClauses::Sums { highest_sum, forbidden: forbidden.iter().filter(is_widest).cloned().collect() }
    }

    fn forbids(&self, sums: &Sums, highest_sum: usize) -> bool {
        // The highest sum stands for all above it.
        let most = if *sums.two_rows.end() == highest_sum { 6 } else { *sums.two_rows.end() };
        let totals = sums.two_rows.start() + sums.third_row.start()..=most + sums.third_row.end();
        sums.centre.clone().all(|centre| !self.0[centre][totals.clone()].contains(&Some(sums.is_alive_next)))
    }
}

impl Sums {
    fn covers(&self, other: &Self) -> bool {
        let covers = |a: &RangeInclusive<usize>, b: &RangeInclusive<usize>| {
            a.contains(b.start()) && a.contains(b.end())
        };
        self.is_alive_next == other.is_alive_next
            && covers(&self.two_rows, &other.two_rows)
            && covers(&self.third_row, &other.third_row)
            && covers(&self.centre, &other.centre)
    }
}

fn ranges(highest: usize) -> impl Iterator<Item = RangeInclusive<usize>> {
    (0..=highest).flat_map(move |start| (start..=highest).map(move |end| start..=end))
}

/// Short lists of values that between them forbid all that the table does.
fn forbidden_values(table: &StepTable) -> Vec<Vec<(usize, bool)>> {
    let completions = completions(table);
    let values_of =
        |partial| (0..STEP_TERMS).filter_map(move |place| Some((place, value_at(partial, place)?)));
    let is_forbidden = |partial: Partial| completions[usize::from(partial)].are_none();
    let needs_every_value = |partial: Partial| {
        values_of(partial)
            .all(|(place, is_alive)| !is_forbidden(partial - digit(place) * (1 + u16::from(is_alive))))
    };
    let mut shortest: Vec<_> = (0..=Partial::MAX)
        .zip(known_and_alive())
        .filter(|&(partial, _)| is_forbidden(partial) && needs_every_value(partial))
        .collect();
    shortest.sort_by_key(|(_, (known, _))| known.count_ones());
    let mut uncovered: Vec<u16> =
        (0..StepTable::SIZE).filter(|&all| !table.allows(all)).map(|all| all as u16).collect();
    shortest.retain(|&(_, (known, alive))| {
        let before = uncovered.len();
        uncovered.retain(|all| all & known != alive);
        uncovered.len() < before
    });
    shortest.into_iter().map(|(partial, _)| values_of(partial).collect()).collect()
}
