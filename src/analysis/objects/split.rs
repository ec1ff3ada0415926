//! Splits a periodic group into parts that each evolve alone as they do together.

use petgraph::unionfind::UnionFind;

use super::orbit::Orbit;
use super::shape::{COLUMN, Key, ROW, Shape, key_at, without_state};
use super::stepper::Stepper;
use crate::life::Point;

/// The cells of the first phase, part by part.
pub(super) fn split(orbit: &Orbit, stepper: &Stepper) -> Vec<Shape> {
    let mut sets = CellSets::new(orbit, stepper.rule().reach().into());
    for steps in 0..orbit.phases.len() {
        sets.join_along_rows(steps);
    }
    // A cell belongs with those within its reach, now or a generation earlier.
    for steps in 0..orbit.phases.len() {
        for cell in sets.cells_after(steps) {
            sets.join_around(steps, cell, sets.number_of(steps, cell));
        }
        for cell in sets.cells_after(steps + 1) {
            sets.join_around(steps, cell, sets.number_of(steps + 1, cell));
        }
    }
    // Parts that are out of each other's reach may still need each other, to prevent a birth between them.
    loop {
        let in_phase = |steps| sets.stray_births(steps, stepper).map(move |place| (steps, place));
        let strays: Vec<(usize, Key)> = (0..orbit.phases.len()).flat_map(in_phase).collect();
        if strays.is_empty() {
            return sets.parts_after(0);
        }
        let mut has_joined = false;
        for (steps, place) in strays {
            has_joined |= sets.join_around(steps, place, None);
        }
        if !has_joined {
            return vec![orbit.phases[0].clone()];
        }
    }
}

/// Every cell of every phase, numbered in order, in sets.
struct CellSets<'a> {
    orbit: &'a Orbit,
    reach: i64,
    /// The number of the first cell of each phase.
    starts: Vec<usize>,
    sets: UnionFind<usize>,
}

impl<'a> CellSets<'a> {
    fn new(orbit: &'a Orbit, reach: i64) -> Self {
        let mut starts = Vec::new();
        let mut count = 0;
        for phase in &orbit.phases {
            starts.push(count);
            count += phase.len();
        }
        Self { orbit, reach, starts, sets: UnionFind::new(count) }
    }

    /// The phase after so many steps, which may be a whole period.
    fn phase_after(&self, steps: usize) -> usize {
        steps % self.orbit.phases.len()
    }

    /// How far that phase then lies from where the orbit has it.
    fn shift_after(&self, steps: usize) -> Key {
        let velocity = self.orbit.velocity;
        if steps == self.orbit.phases.len() { key_at(Point::new(velocity.dx, velocity.dy)) } else { 0 }
    }

    fn cells_after(&self, steps: usize) -> impl Iterator<Item = Key> + use<'a> {
        let shift = self.shift_after(steps);
        self.orbit.phases[self.phase_after(steps)].0.iter().map(move |cell| cell + shift)
    }

    /// The number of this cell, if it is there in this state after so many steps.
    fn number_of(&self, steps: usize, cell: Key) -> Option<usize> {
        let phase = self.phase_after(steps);
        let index = self.orbit.phases[phase].0.binary_search(&(cell - self.shift_after(steps))).ok()?;
        Some(self.starts[phase] + index)
    }

    /// Joins each cell of a phase to the next in its row, if that is within reach.
    fn join_along_rows(&mut self, phase: usize) {
        for (number, pair) in (self.starts[phase]..).zip(self.orbit.phases[phase].0.windows(2)) {
            if without_state(pair[1]) - without_state(pair[0]) <= self.reach * COLUMN {
                self.sets.union(number, number + 1);
            }
        }
    }

    /// Joins the cells of a phase that are within reach of `place`, and `other`. Returns whether any were apart.
    fn join_around(&mut self, phase: usize, place: Key, mut other: Option<usize>) -> bool {
        let cells = &self.orbit.phases[phase].0;
        let mut has_joined = false;
        for row in -self.reach..=self.reach {
            let middle = without_state(place) + row * ROW;
            let start = cells.partition_point(|&cell| cell < middle - self.reach * COLUMN);
            let end = cells.partition_point(|&cell| cell < middle + (self.reach + 1) * COLUMN);
            if start == end {
                continue;
            }
            // Any cell between these two is within reach of one of them, and so is joined to it already.
            for index in [start, end - 1] {
                let number = self.starts[phase] + index;
                has_joined |= self.sets.union(*other.get_or_insert(number), number);
            }
        }
        has_joined
    }

    fn parts_after(&self, phase: usize) -> Vec<Shape> {
        let numbered = (self.starts[phase]..).zip(&self.orbit.phases[phase].0);
        let mut by_set: Vec<(usize, Key)> =
            numbered.map(|(number, &cell)| (self.sets.find(number), cell)).collect();
        by_set.sort_unstable();
        let parts = by_set.chunk_by(|a, b| a.0 == b.0);
        parts.map(|part| Shape(part.iter().map(|&(_, cell)| cell).collect())).collect()
    }

    /// The cells that some part would make if it were alone, and that the group does not.
    fn stray_births(&self, phase: usize, stepper: &Stepper) -> impl Iterator<Item = Key> {
        let mut parts = self.parts_after(phase);
        if parts.len() == 1 {
            parts.clear();
        }
        let alone = parts.into_iter().flat_map(move |part| stepper.next(&part, phase).0);
        alone.filter(move |&cell| self.number_of(phase + 1, cell).is_none())
    }
}
