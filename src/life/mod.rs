//! The game's core: [`Grid`], [`Rule`], [`Edges`], [`tick`] and [`advance`]. It does no I/O.

// Layer: running. It knows which engine suits a grid.
mod runner;

// Layer: engines. Each is one way of advancing a grid.
mod engines;

// Layer: the kernel, which is a rule compiled for this CPU.
mod kernel;

// Layer: values.
mod edges;
mod geometry;
mod grid;
mod hex_turn;
mod lattice;
mod limit;
mod orientation;
mod rule;
mod simd_level;
mod symmetry_group;
mod tree;
mod velocity;

pub use edges::{EdgePair, Edges, EdgesError, Topology};
pub use engines::RunHandle;
pub(crate) use engines::{Stride, Summary};
pub use geometry::{Point, Rect, Transform};
pub use grid::{Density, Grid, Soup, Symmetry};
pub(crate) use grid::{Quad, QuadError, QuadtreeBuilder};
pub(crate) use lattice::{HEXAGON_RADIUS, Lattice};
pub(crate) use limit::DEFAULT_MEMORY_MIB;
pub use limit::Limit;
pub(crate) use orientation::Orientation;
pub(crate) use rule::{
    Basis, Block, CENTRE, CountSet, MOST_DEFINITION_BYTES, OneCellRule, RangedRule, StateLook, Uncoded,
    defined_name, has_fixed_meaning, is_table_name, parse_with_edges, parse_with_edges_by, spelling_of_name,
};
pub use rule::{Neighbourhood, Rule, RuleError};
pub(crate) use runner::WatchedRun;
pub use runner::{Engine, HaltReason, Halted, Runner, advance, tick};
pub(crate) use simd_level::SimdLevel;
pub(crate) use symmetry_group::Images;
pub use symmetry_group::SymmetryGroup;
pub(crate) use tree::Canvas;
pub use tree::{PasteMode, Run};
pub use velocity::Velocity;
pub(crate) use velocity::{gcd, lcm};
#[cfg(feature = "game")]
pub(crate) use {
    hex_turn::{HexTurn, HexTurnError},
    lattice::{HEXAGON_CORNERS, HEXAGON_NEIGHBOURS},
    rule::{Counts, NAMED_RULES, Transition},
};

/// The SIMD instructions that the engines use.
#[cfg(feature = "game")]
pub(crate) fn simd_level_in_use() -> SimdLevel {
    kernel::Cpu::best().simd_level()
}

#[cfg(feature = "game")]
impl Grid {
    /// A grid that agrees with the next generation inside `area`, at a cost that follows the area.
    pub(crate) fn next_within(&self, area: Rect) -> Self {
        tick(&self.influences_on(area))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn soup(rule: &str, side: u64) -> Grid {
        let soup = Soup { percent: 40, symmetry: Symmetry::None, seed: 3 };
        Grid::new(rule.parse().unwrap(), Edges::PLANE)
            .randomised(Rect::at((-70, 9), side, side), soup)
            .unwrap()
    }

    #[test]
    #[cfg(feature = "game")]
    fn a_turned_pattern_evolves_into_the_turned_next_generation() {
        let grid = tick(&soup("B2/S34/C4H", 30));
        let pivot = Point::new(5, -8);
        for turn in HexTurn::all() {
            assert_eq!(tick(&turn.turned(&grid, pivot).unwrap()), turn.turned(&tick(&grid), pivot).unwrap());
        }
    }

    #[test]
    fn orientations_follow_the_rules_lattice() {
        let populations = |grid: Grid| grid.orientations().map(|image| tick(&image).population()).collect();
        for (rule, count) in [("B2/S34H", 12), ("B3/S23", 8)] {
            let found: Vec<u128> = populations(soup(rule, 12));
            assert_eq!(found, vec![tick(&soup(rule, 12)).population(); count]);
        }
    }
}
