//! Every engine, instruction set and thread count against the oracle, and the runner's promises.

use std::num::NonZeroUsize;

use petri::{
    Edges, Engine, Grid, HaltReason, Limit, Rect, Rule, Runner, Soup, Symmetry, advance, library, tick,
};
use proptest::prelude::*;

use crate::oracle::{self, PlainRule, cells};
use crate::strategies::{ENGINES, grids, rle, rules, seeded, soup, soup_under, worlds};

fn big_soup(edges: &str, side: u64) -> Grid {
    let recipe = Soup { percent: 40, symmetry: Symmetry::None, seed: 1 };
    Grid::new(Rule::LIFE, edges.parse().unwrap()).randomised(Rect::at((0, 0), side, side), recipe).unwrap()
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn tick_equals_the_oracle(rule in rules(), edges in worlds(), seed: u64) {
        let grid = soup(&rule, edges, seed);
        prop_assert_eq!(cells(&tick(&grid)), oracle::advance(&grid, &rule, 1));
    }

    #[test]
    fn every_engine_and_simd_level_equals_the_oracle(rule in rules(), edges in worlds(), seed: u64, generations in 0..27_u128) {
        let grid = soup(&rule, edges, seed);
        let expected = oracle::advance(&grid, &rule, generations);
        for engine in ENGINES {
            for runner in Runner::for_each_simd_level() {
                let later = runner.with_engine(engine).advance(&grid, generations).unwrap();
                prop_assert_eq!(&cells(&later), &expected, "{:?}", engine);
                prop_assert_eq!(later.generation(), grid.generation() + generations);
            }
        }
    }

    #[test]
    fn many_threads_equal_the_oracle_under_any_rule(rule in rules(), seed: u64, generations in 0..40_u128, engine in 0..ENGINES.len(), threads in 2..6_usize) {
        let grid = soup(&rule, Edges::PLANE, seed);
        let mut runner = Runner::new().with_engine(ENGINES[engine]).with_forced_threads(NonZeroUsize::new(threads).unwrap());
        prop_assert_eq!(cells(&runner.advance(&grid, generations).unwrap()), oracle::advance(&grid, &rule, generations));
    }

    #[test]
    fn advancing_in_two_parts_is_advancing_by_the_sum(grid in grids(), a in 0..70_u128, b in 0..70_u128, engine in 0..ENGINES.len()) {
        let mut runner = Runner::new().with_engine(ENGINES[engine]);
        let part_way = runner.advance(&grid, a).unwrap();
        prop_assert_eq!(runner.advance(&part_way, b).unwrap(), advance(&grid, a + b).unwrap());
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    /// Long enough for tiles to fall asleep, wake and be freed, and for periods to be skipped.
    #[test]
    fn long_runs_of_life_equal_the_oracle(edges in worlds(), seed: u64, generations in 600..900_u128) {
        let grid = soup(&PlainRule::life(), edges, seed);
        let expected = oracle::advance(&grid, &PlainRule::life(), generations);
        for engine in ENGINES {
            prop_assert_eq!(&cells(&Runner::new().with_engine(engine).advance(&grid, generations).unwrap()), &expected);
        }
    }
}

#[test]
fn many_threads_give_the_same_cells_as_one_and_as_the_oracle() {
    for edges in ["", "T1200,1200+1"] {
        let grid = big_soup(edges, 1200);
        let with = |threads| {
            Runner::new().with_engine(Engine::Tiles).with_forced_threads(NonZeroUsize::new(threads).unwrap())
        };
        let later = with(8).advance(&grid, 27).unwrap();
        assert_eq!(later, with(1).advance(&grid, 27).unwrap());
        let sample = Rect::at((580, 580), 40, 40);
        let mut expected = oracle::advance(&grid.cropped(sample.grown(27)), &PlainRule::life(), 27);
        expected.retain(|&cell, _| sample.contains(cell));
        assert_eq!(cells(&later.cropped(sample)), expected);
    }
}

/// The other engine's trials reach beyond such short calls, and on a gun it wins one sooner or later.
#[test]
fn a_run_in_many_short_calls_stops_where_each_asks() {
    let gun = library::find("gosper glider gun").unwrap().grid;
    let mut runner = Runner::new();
    let mut grid = gun.clone();
    for call in 1..=1000 {
        grid = runner.advance(&grid, 64).unwrap();
        assert_eq!(grid.generation(), 64 * call);
    }
    assert_eq!(grid, advance(&gun, 64_000).unwrap());
}

#[test]
fn a_board_that_repeats_skips_whole_periods() {
    let demo = library::demo().grid;
    assert!(advance(&demo, 10_u128.pow(12)).unwrap().has_same_cells(&advance(&demo, 1000).unwrap()));
    let glider = rle("x = 3, y = 3, rule = B3/S23:T50,70\nbo$2bo$3o!");
    assert!(
        advance(&glider, 1400 * 10_u128.pow(20) + 5).unwrap().has_same_cells(&advance(&glider, 5).unwrap())
    );
}

#[test]
fn a_cancelled_run_returns_a_true_generation() {
    let grid = big_soup("", 200);
    let mut runner = Runner::new();
    let handle = runner.handle();
    let halted = std::thread::scope(|scope| {
        let run = scope.spawn(|| runner.advance(&grid.with_rule("B2/S".parse().unwrap()), u128::MAX));
        while handle.generation() == 0 {
            std::thread::yield_now();
        }
        handle.cancel();
        run.join().unwrap().unwrap_err()
    });
    assert_eq!(halted.reason, HaltReason::Cancelled);
    handle.resume();
    let start = grid.with_rule(*halted.last_good.rule());
    assert_eq!(runner.advance(&start, halted.last_good.generation()).unwrap(), *halted.last_good);
}

#[test]
fn at_the_memory_budget_the_last_good_grid_comes_back() {
    let explosive = big_soup("", 100).with_rule("B2/S".parse().unwrap());
    for engine in ENGINES {
        let halted =
            Runner::new().with_engine(engine).with_memory_mib(1).advance(&explosive, 1 << 20).unwrap_err();
        assert_eq!(halted.reason, HaltReason::Limit(Limit::Memory { mebibytes: 1 }));
        assert_eq!(advance(&explosive, halted.last_good.generation()).unwrap(), *halted.last_good);
    }
}

#[test]
fn a_budget_that_forces_collections_changes_neither_the_result_nor_old_grids() {
    let start = big_soup("", 160);
    let mut runner = Runner::new().with_engine(Engine::HashLife).with_memory_mib(2);
    let early = runner.advance(&start, 64).unwrap();
    let cells_before = cells(&early);
    let late = runner.advance(&early, 4000).unwrap();
    assert_eq!(cells(&early), cells_before);
    assert_eq!(late, Runner::new().with_engine(Engine::Tiles).advance(&start, 4064).unwrap());
}

#[test]
fn a_glider_halts_at_the_coordinate_limit() {
    let glider = rle("bo$2bo$3o!");
    let halted = advance(&glider, 1 << 70).unwrap_err();
    assert_eq!(halted.reason, HaltReason::Limit(Limit::Coordinates));
    assert_eq!(*halted.last_good, advance(&glider, halted.last_good.generation()).unwrap());
}

#[test]
fn a_dense_grid_is_stored_in_under_two_bits_a_cell() {
    assert!(tick(&big_soup("T1024,1024", 1024)).bytes() * 8 < 2 * 1024 * 1024);
}

#[test]
fn the_generation_has_a_limit() {
    let old = Grid::new(Rule::LIFE, Edges::PLANE).with_generation(u128::MAX - 1);
    assert_eq!(advance(&old, 1).unwrap().generation(), u128::MAX);
    assert_eq!(advance(&old, 2).unwrap_err().reason, HaltReason::Limit(Limit::Generation));
    assert_eq!(tick(&tick(&old)).generation(), u128::MAX);
}

/// Rules that are looked up, and under which a soup calms down. The last has a background that blinks.
const CALM_LOOKED_UP_RULES: [&str; 4] = ["B3-j6i/S23-c4i", "B3/S2-i34q", "B2/S34H", "B0123-a478/S01234678"];

fn by_tiles(grid: &Grid, generations: u128) -> Grid {
    Runner::new().with_engine(Engine::Tiles).advance(grid, generations).unwrap()
}

proptest! {
    #![proptest_config(seeded(16))]

    /// Long enough for patches to fall asleep, wake and be freed, between looks that are odd and even distances apart.
    #[test]
    fn long_runs_on_patches_equal_tiles(
        rule in prop::sample::select(CALM_LOOKED_UP_RULES.to_vec()),
        seed: u64,
        distances in prop::collection::vec(prop_oneof![1..4_u128, 300..1100_u128], 8),
    ) {
        for mut runner in Runner::for_each_simd_level() {
            let mut grid = soup_under(rule.parse().unwrap(), Edges::PLANE, seed);
            for &distance in &distances {
                let expected = by_tiles(&grid, distance);
                grid = runner.advance(&grid, distance).unwrap();
                prop_assert_eq!(&grid, &expected);
            }
        }
    }
}

#[test]
fn patches_on_many_threads_equal_tiles() {
    let recipe = Soup { percent: 40, symmetry: Symmetry::None, seed: 1 };
    let world = Grid::new(CALM_LOOKED_UP_RULES[0].parse().unwrap(), Edges::PLANE);
    let grid = world.randomised(Rect::at((-600, -600), 1200, 1200), recipe).unwrap();
    let mut runner = Runner::new().with_forced_threads(NonZeroUsize::new(3).unwrap());
    assert_eq!(runner.advance(&grid, 61).unwrap(), by_tiles(&grid, 61));
}

#[test]
fn hashlife_collects_leaves_of_every_form_and_changes_no_cell() {
    for (rule, generations) in [("B36/S23", 1500), ("345/2/4", 300), ("LifeSuper", 1500)] {
        let recipe = Soup { percent: 40, symmetry: Symmetry::None, seed: 1 };
        let grid = Grid::new(rule.parse().unwrap(), Edges::PLANE)
            .randomised(Rect::at((0, 0), 150, 150), recipe)
            .unwrap();
        let mut runner = Runner::new().with_engine(Engine::HashLife).with_memory_mib(4);
        assert_eq!(runner.advance(&grid, generations).unwrap(), by_tiles(&grid, generations), "{rule}");
    }
}
