//! What a [`RangedRule`] holds.

use std::ops::RangeInclusive;

use super::shape::{Shape, Tiling};

/// The counts that bring birth or survival, as rising ranges that do not touch.
#[derive(Debug)]
pub(crate) struct CountSet(pub Vec<RangeInclusive<i32>>);

impl CountSet {
    pub fn contains(&self, count: i32) -> bool {
        let index = self.0.partition_point(|range| *range.end() < count);
        self.0.get(index).is_some_and(|range| range.contains(&count))
    }

    /// The ranges as `3-5`, with `through` in the place of the hyphen.
    pub fn spelt(&self, through: &str) -> Vec<String> {
        let spell = |range: &RangeInclusive<i32>| match (range.start(), range.end()) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}{through}{last}"),
        };
        self.0.iter().map(spell).collect()
    }
}

pub(crate) struct RangedRule {
    pub spelling: String,
    pub states: u16,
    pub birth: CountSet,
    pub survival: CountSet,
    pub tiling: Tiling,
    pub(super) range: i64,
    pub(super) shape: Shape,
    /// Whether a live cell counts itself.
    pub counts_itself: bool,
    /// What a cell of each state adds to a count, if that is not just 1 for a live one.
    pub state_weights: Option<Vec<u8>>,
}

impl std::fmt::Debug for RangedRule {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.spelling)
    }
}

impl RangedRule {
    /// How many columns and rows away a neighbour can be.
    pub fn reach(&self) -> i64 {
        if self.shape == Shape::Triangular { 2 * self.range } else { self.range }
    }

    /// How many times the cell at this offset counts.
    pub fn weight(&self, dx: i64, dy: i64, is_upside_down: bool) -> i32 {
        let weight = self.shape.weight(dx, if is_upside_down { -dy } else { dy }, self.range);
        weight + i32::from(self.counts_itself && (dx, dy) == (0, 0))
    }

    /// Whether the cell whose coordinates, as Golly counts them, add up to this has the neighbourhood upside down.
    pub fn is_upside_down(&self, coordinate_sum: i64) -> bool {
        self.tiling == Tiling::Triangular && coordinate_sum & 1 == 1
    }

    pub fn state_weight(&self, state: u8) -> u8 {
        self.state_weights.as_ref().map_or((state == 1).into(), |weights| weights[usize::from(state)])
    }

    /// The count when every cell is alive.
    pub fn full_count(&self) -> i32 {
        let offsets = -self.reach()..=self.reach();
        offsets.clone().map(|dy| offsets.clone().map(|dx| self.weight(dx, dy, false)).sum::<i32>()).sum()
    }
}
