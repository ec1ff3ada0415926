//! How hard to look for objects.

/// The commonest periods, which are tried on every cluster whatever the effort.
pub(super) const SHORT_PERIOD: usize = 4;

/// How hard to look. Less effort may leave an object unnamed, and never names one wrongly.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub(super) longest_period: usize,
    /// The most cells to step in looking for periods beyond [`SHORT_PERIOD`].
    pub(super) budget: usize,
}

impl Effort {
    /// Only clusters with the commonest periods, or that are known.
    pub const GLANCE: Self = Self { longest_period: SHORT_PERIOD, budget: 0 };
    pub const LOWEST: Self = Self { longest_period: 16, budget: 5000 };
    pub const LOW: Self = Self { longest_period: 160, budget: 150_000 };
    pub const MEDIUM: Self = Self { longest_period: 200, budget: 1_000_000 };
    pub const HIGH: Self = Self { longest_period: 4000, budget: 20_000_000 };

    /// The same, with a budget that suits a grid of so many cells.
    pub(super) fn for_cells(self, cells: usize) -> Self {
        if self.budget == 0 { self } else { Self { budget: self.budget + 4 * cells, ..self } }
    }
}
