//! A part, and its cells in each phase.

use super::route::Route;
use crate::analysis::Cell;
use crate::building::pose::grid_of;
use crate::life::{Grid, Rect};

/// A still life or an oscillator that takes a signal, and is whole again afterwards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// What it is called, if it is known.
    pub name: Option<String>,
    /// The ways in which it takes a signal. Those in which it gives one come first, and then those of gliders.
    pub routes: Vec<Route>,
    /// An empty plane with its rule.
    pub(in crate::building) world: Grid,
    /// Its cells in each phase, in reading order.
    pub(in crate::building) phases: Vec<Vec<Cell>>,
    /// The rectangle that holds them all.
    pub(in crate::building) bounds: Rect,
}

impl Part {
    /// Its period, which is 1 for a still life.
    pub fn period(&self) -> usize {
        self.phases.len()
    }

    /// The part alone in one of its phases.
    pub fn grid(&self, phase: usize) -> Grid {
        grid_of(&self.world, self.cells_after(phase, 0).iter().copied())
    }

    /// Its cells so many generations after it was in this phase.
    pub(in crate::building) fn cells_after(&self, phase: usize, generations: u64) -> &[Cell] {
        &self.phases[(phase + generations as usize) % self.period()]
    }
}
