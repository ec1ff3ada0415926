//! Keeps a search within its memory. `CaDiCaL` does not say how much it holds, so the whole process is watched.

/// For each cell and generation: the model, and the tables of one local search or backtracking.
const MODEL_BYTES: u64 = 600;
/// For each step, the clauses of one SAT search before it has learnt any.
const FORMULA_BYTES: u64 = 12_000;

#[derive(Clone, Copy, Debug)]
pub(in crate::solver) struct MemoryWatch {
    used_before: u64,
    /// Half of the budget, since `CaDiCaL` copies its clauses when it tidies them.
    most_growth: u64,
}

impl MemoryWatch {
    pub fn new(budget_mib: usize) -> Self {
        Self { used_before: used(), most_growth: (budget_mib as u64).saturating_mul(1 << 19) }
    }

    pub const fn has_room_for_model(self, cells: u64) -> bool {
        cells * MODEL_BYTES <= self.most_growth
    }

    /// How many searches of so many steps can run side by side, with room to learn.
    pub(super) fn most_searches(self, steps: usize) -> usize {
        let each = (steps as u64 * FORMULA_BYTES * 2).max(4 << 20);
        (self.most_growth / each) as usize
    }

    pub(super) fn is_spent(self) -> bool {
        used().saturating_sub(self.used_before) > self.most_growth
    }
}

fn used() -> u64 {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
}
