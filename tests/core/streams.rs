//! Opposite streams of spaceships that pass, graze and collide, on every engine and number of threads.

use std::num::NonZeroUsize;
use std::time::Duration;

use petri::{Engine, Grid, HaltReason, Point, Rect, Runner};
use proptest::prelude::*;

use crate::oracle::{self, PlainRule, cells};
use crate::strategies::{ENGINES, rle, seeded};

/// Two streams that head for each other, `lanes` apart, with so many `ships` each, and sometimes a block near them.
fn streams(lanes: i64, ships: i64, seed: u64) -> Grid {
    let mut random = fastrand::Rng::with_seed(seed);
    let is_glider = random.bool();
    let ship = if is_glider { "bo$2bo$3o!" } else { "o2bo$4bo$o3bo$b4o!" };
    let (dx, dy) = if is_glider { (1, 1) } else { (1, 0) };
    let centre = Point::new(random.i64(-300..300), random.i64(-300..300));
    let turned = random.bool();
    let mut all = Vec::new();
    for (sign, lane) in [(1, 0), (-1, lanes)] {
        let mut distance = random.i64(10..60);
        for _ in 0..ships {
            let phase = petri::advance(&rle(ship), random.u128(..4)).unwrap();
            let place =
                |cell: Point| (sign * (cell.x - dx * distance), sign * (cell.y - dy * distance) + lane);
            all.extend(phase.cells_in(Rect::EVERYTHING).map(|(cell, _)| place(cell)));
            distance += random.i64(14..50);
        }
    }
    if random.u8(..4) == 0 {
        let y = random.i64(-14..14);
        all.extend([(0, y), (1, y), (0, y + 1), (1, y + 1)]);
    }
    Grid::from_cells(
        all.into_iter().map(|(x, y)| centre.offset(if turned { -y } else { x }, if turned { x } else { y })),
    )
}

fn runner(engine: Engine, threads: usize) -> Runner {
    Runner::new().with_engine(engine).with_forced_threads(NonZeroUsize::new(threads).unwrap())
}

/// Tiles are held to the oracle elsewhere, and are quick enough for many long runs.
fn by_tiles(grid: &Grid, generations: u128) -> Grid {
    runner(Engine::Tiles, 1).advance(grid, generations).unwrap()
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn every_engine_and_thread_count_equals_the_oracle(lanes in -16..16_i64, seed: u64, generations in prop::sample::select(vec![256, 333, 512])) {
        let grid = streams(lanes, 3, seed);
        let expected = oracle::advance(&grid, &PlainRule::life(), generations);
        for engine in ENGINES {
            for threads in [1, 2, 5] {
                let later = runner(engine, threads).advance(&grid, generations).unwrap();
                prop_assert_eq!(&cells(&later), &expected, "{:?} on {} threads", engine, threads);
            }
        }
    }
}

#[test]
fn layers_are_exact_at_every_distance_between_the_lanes() {
    let mut untouched = 0;
    let mut changed = 0;
    for (lanes, seed) in
        (-22..=22).chain([-65, 64, 65, 130]).flat_map(|lanes| (0..4).map(move |seed| (lanes, seed)))
    {
        let grid = streams(lanes, 12, (1000 + lanes) as u64 * 4 + seed);
        let expected = by_tiles(&grid, 4096);
        let threads = 1 + seed as usize % 3;
        assert_eq!(
            runner(Engine::Streams, threads).advance(&grid, 4096).unwrap(),
            expected,
            "{lanes} {seed}"
        );
        if expected.population() == grid.population() {
            untouched += 1;
        } else {
            changed += 1;
        }
    }
    assert!(untouched > 40 && changed > 40, "{untouched} passed and {changed} collided");
}

#[test]
fn looking_at_a_run_changes_no_cell() {
    for (seed, engine) in (0..).zip(ENGINES) {
        let grid = streams(12, 30, seed);
        let mut runner = runner(engine, 2);
        let mut now = grid.clone();
        for generations in [16, 3, 1000, 2048, 1, 4096] {
            let later = runner.advance_for(&now, generations, Duration::ZERO).unwrap();
            now = runner.advance(&later, now.generation() + generations - later.generation()).unwrap();
            assert_eq!(now, by_tiles(&grid, now.generation()), "{engine:?}");
        }
    }
}

#[test]
fn collecting_garbage_changes_no_cell() {
    for (seed, lanes) in (0..).zip([0, 9, 20, 65]) {
        let grid = streams(lanes, 60, seed);
        let expected = by_tiles(&grid, 8192);
        for (engine, threads) in
            [(Engine::HashLife, 1), (Engine::HashLife, 3), (Engine::Streams, 1), (Engine::Streams, 3)]
        {
            let later = runner(engine, threads).with_memory_mib(2).advance(&grid, 8192).unwrap();
            assert_eq!(later, expected, "{lanes} lanes, {engine:?} on {threads} threads");
        }
    }
}

#[test]
fn cancelling_changes_no_cell() {
    let grid = streams(7, 40, 1);
    let expected = by_tiles(&grid, 8192);
    for engine in ENGINES {
        let mut runner = runner(engine, 2);
        let mut now = grid.clone();
        let mut wait = Duration::from_micros(50);
        let handle = runner.handle();
        handle.cancel();
        assert_eq!(*runner.advance(&now, 8192).unwrap_err().last_good, grid);
        while now.generation() < 8192 {
            handle.resume();
            now = std::thread::scope(|scope| {
                let run = scope.spawn(|| runner.advance(&now, 8192 - now.generation()));
                std::thread::sleep(wait);
                handle.cancel();
                run.join().unwrap().unwrap_or_else(|halted| {
                    assert_eq!(halted.reason, HaltReason::Cancelled);
                    *halted.last_good
                })
            });
            wait = wait * 3 / 2;
        }
        assert_eq!(now, expected, "{engine:?}");
    }
}
