//! Benchmarks of everything that needs no Bevy.

#![allow(clippy::unwrap_used, reason = "a benchmark fails by panicking")]

mod analysis;
mod building;
mod engines;
mod foresight;
mod puzzles;
mod reading;
mod solver;

use petri::{Grid, Rect, Rule, Soup, Symmetry};

/// Each benchmark also reports the most memory that it had allocated at once.
#[global_allocator]
static ALLOCATOR: divan::AllocProfiler = divan::AllocProfiler::system();

fn main() {
    divan::main();
}

/// A square of cells, half of them alive.
fn soup(side: u64, edges: &str) -> Grid {
    let recipe = Soup { percent: 50, symmetry: Symmetry::None, seed: 1 };
    Grid::new(Rule::LIFE, edges.parse().unwrap()).randomised(Rect::at((0, 0), side, side), recipe).unwrap()
}
