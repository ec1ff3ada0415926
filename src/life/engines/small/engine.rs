//! The field as an engine. What the field cannot do is done by another engine, to which the cells then move.

use rayon::ThreadPool;

use super::field::Field;
use super::step::STEP;
use crate::life::edges::Edges;
use crate::life::engines::interface::{LoadedEngine, Stop, Summary, WorkLimits};
use crate::life::engines::resources::Resources;
use crate::life::geometry::{Point, Rect};
use crate::life::grid::Grid;
use crate::life::kernel::{Cpu, Kernel};

/// The cells of Life's heavyweight spaceship, at their most.
const LARGEST_COMMON_SHIP: u32 = 18;
/// The generations in a slice of a long run.
const SLICE: u128 = 64;

#[derive(Clone)]
pub(in crate::life) struct SoupEngine {
    /// The empty grid from which the field started.
    world: Grid,
    kernel: Kernel,
    field: Field,
    fallback: Box<dyn LoadedEngine>,
    /// If not, the cells have moved to the fallback. Both keep their memory for the next soup.
    is_on_field: bool,
}

impl SoupEngine {
    /// Whether the field can start from this grid: an empty plane at an even generation, under a rule that it can run.
    pub fn suits(world: &Grid) -> bool {
        let is_empty_plane = world.population() == 0 && world.edges == Edges::PLANE;
        is_empty_plane
            && world.generation.is_multiple_of(2)
            && world.rule.has_two_states_and_near_neighbours()
    }

    /// The `world` must suit it, and the `fallback` must have the same rule and edges.
    pub fn new(world: &Grid, cpu: Cpu, fallback: Box<dyn LoadedEngine>) -> Self {
        let kernel = Kernel::new(&world.rule, cpu);
        Self { world: world.clone(), kernel, field: Field::new(cpu), fallback, is_on_field: true }
    }

    fn move_to_fallback(&mut self) {
        self.fallback.restart(&self.world.with_generation(self.generation()), &[]);
        self.fallback.toggle(&mut self.field.cells().into_iter());
        self.is_on_field = false;
    }
}

impl LoadedEngine for SoupEngine {
    fn generation(&self) -> u128 {
        if self.is_on_field { self.world.generation + self.field.age() } else { self.fallback.generation() }
    }

    fn bytes(&self) -> usize {
        Field::BYTES + self.fallback.bytes()
    }

    fn run_slice(&mut self, limits: WorkLimits, resources: &mut Resources) -> Result<bool, Stop> {
        if !self.is_on_field {
            return self.fallback.run_slice(limits, resources);
        }
        self.advance(SLICE.min(limits.target - self.generation()));
        Ok(false)
    }

    fn grid(&mut self, pool: Option<&ThreadPool>, most_bytes: usize) -> Result<Grid, Stop> {
        if self.is_on_field { Ok(self.grid_within_limit()) } else { self.fallback.grid(pool, most_bytes) }
    }

    fn reload(&mut self, grid: &Grid) {
        self.field.clear();
        self.fallback.reload(grid);
        self.is_on_field = false;
    }

    fn duplicate(&self) -> Box<dyn LoadedEngine> {
        Box::new(self.clone())
    }

    fn advance(&mut self, generations: u128) {
        let last = self.generation() + generations;
        if self.is_on_field {
            if generations.is_multiple_of(STEP) && self.field.take_steps(&self.kernel, generations / STEP) {
                return;
            }
            self.move_to_fallback();
        }
        self.fallback.advance(last - self.generation());
    }

    fn grid_within_limit(&mut self) -> Grid {
        if !self.is_on_field {
            return self.fallback.grid_within_limit();
        }
        let mut grid = self.world.with_generation(self.generation());
        grid.set_cells(self.field.cells());
        grid
    }

    fn work(&self) -> u64 {
        if self.is_on_field { self.field.work() } else { self.field.work() + self.fallback.work() }
    }

    fn restart(&mut self, world: &Grid, rows: &[(Point, u16)]) {
        self.world.generation = world.generation;
        self.field.clear();
        self.is_on_field =
            Self::suits(world) && rows.iter().all(|&(start, cells)| self.field.toggle_row(start, cells));
        if !self.is_on_field {
            self.fallback.restart(world, rows);
        }
    }

    fn toggle(&mut self, cells: &mut dyn Iterator<Item = (Point, u8)>) {
        while self.is_on_field {
            let Some((cell, state)) = cells.next() else { return };
            if state != 1 || !self.field.toggle_row(cell, 1) {
                self.move_to_fallback();
                self.fallback.toggle(&mut std::iter::once((cell, state)));
            }
        }
        self.fallback.toggle(cells);
    }

    fn summary(&mut self) -> Summary {
        if self.is_on_field { self.field.summary() } else { self.fallback.summary() }
    }

    fn cells(&self) -> Vec<(Point, u8)> {
        if self.is_on_field { self.field.cells() } else { self.fallback.cells() }
    }

    fn small_groups(&self, most_cells: u32) -> Vec<Vec<(Point, u8)>> {
        if self.is_on_field {
            self.field.small_groups(most_cells.min(LARGEST_COMMON_SHIP))
        } else {
            self.fallback.small_groups(most_cells)
        }
    }

    fn is_clear(&self, area: Rect) -> bool {
        if self.is_on_field { self.field.is_clear(area) } else { self.fallback.is_clear(area) }
    }

    fn may_be_calm(&self) -> bool {
        if self.is_on_field { self.field.is_calm() } else { self.fallback.may_be_calm() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::engines::tiles::{TileEngine, TileOptions};
    use crate::life::grid::{Soup, Symmetry};

    fn tiles(grid: &Grid) -> Box<dyn LoadedEngine> {
        let options = TileOptions { skips_periods: false, frees_empty: false, keeps_trail: false };
        Box::new(TileEngine::load(grid, options, &mut Resources::single_threaded(), usize::MAX).unwrap())
    }

    #[test]
    fn it_agrees_with_tiles_on_every_cpu_before_and_after_it_leaves_the_field() {
        let world = Grid::new("B3/S23".parse().unwrap(), Edges::PLANE);
        for cpu in Cpu::all() {
            let mut engine = SoupEngine::new(&world, cpu, tiles(&world));
            let mut moves = 0;
            for seed in 0..24 {
                let recipe = Soup { percent: 50, symmetry: Symmetry::None, seed };
                let soup = world.randomised(Rect::at((-13, seed as i64), 30, 20), recipe).unwrap();
                let mut expected = tiles(&soup);
                engine.restart(&world, &[]);
                engine.toggle(&mut soup.cells_in(Rect::EVERYTHING));
                assert!(engine.is_on_field);
                for _ in 0..20 {
                    let work = engine.work();
                    engine.advance(100);
                    expected.advance(100);
                    assert!(engine.work() >= work);
                    assert_eq!(engine.grid_within_limit(), expected.grid_within_limit(), "{seed}");
                    assert_eq!(engine.summary().population, expected.summary().population);
                }
                moves += u32::from(!engine.is_on_field);
            }
            assert!((1..24).contains(&moves));
        }
    }

    /// A Life-like rule, which may have B0, or one with a letter for each count.
    fn random_rule(random: &mut fastrand::Rng) -> String {
        let has_letters = random.bool();
        let mut counts = || -> String {
            let spelt = |count: u8| match (random.u8(..6), count) {
                (0, 1..=7) if has_letters => format!("{count}c"),
                (1, 1..=7) if has_letters => format!("{count}-e"),
                (0..3, _) => count.to_string(),
                _ => String::new(),
            };
            (0..=8).map(spelt).collect()
        };
        format!("B{}/S{}", counts(), counts())
    }

    #[test]
    fn it_agrees_with_tiles_on_every_cpu_under_random_rules() {
        let mut random = fastrand::Rng::with_seed(1970);
        for seed in 0..60 {
            let world = Grid::new(random_rule(&mut random).parse().unwrap(), Edges::PLANE);
            let recipe = Soup { percent: 50, symmetry: Symmetry::None, seed };
            let soup = world.randomised(Rect::at((-13, seed as i64), 30, 20), recipe).unwrap();
            let mut expected = tiles(&soup);
            expected.advance(48);
            for cpu in Cpu::all() {
                let mut engine = SoupEngine::new(&world, cpu, tiles(&world));
                engine.toggle(&mut soup.cells_in(Rect::EVERYTHING));
                engine.advance(48);
                assert!(engine.is_on_field);
                assert_eq!(engine.grid_within_limit(), expected.grid_within_limit(), "{}", world.rule);
            }
        }
    }

    #[test]
    fn its_hash_comes_back_with_the_cells() {
        let world = Grid::new("B3/S23".parse().unwrap(), Edges::PLANE);
        let mut engine = SoupEngine::new(&world, Cpu::best(), tiles(&world));
        // Ten cells in a row become the pentadecathlon.
        engine.restart(&world, &[(Point::new(0, 0), 0x3FF)]);
        let mut next_hash = || {
            engine.advance(4);
            engine.summary().hash
        };
        let hashes: Vec<u64> = (0..16).map(|_| next_hash()).collect();
        assert_eq!(hashes.iter().rposition(|&hash| hash == hashes[0]), Some(15));
        assert!(!hashes[1..15].contains(&hashes[0]));
    }
}
