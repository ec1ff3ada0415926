//! The timeline of a 1024x1024 soup that has run for 100,000 generations.

use bevy::prelude::*;
use divan::{Bencher, bench};
use petri::game::{Board, Command, Settings, Speed};
use petri::{Grid, Runner};

use crate::{finish, game_with, send, soup};

const GENERATIONS: u128 = 100_000;
/// Life soon settles, so the last is a rule under which the whole board stays busy.
const BOARDS: [&str; 3] = ["B3/S23", "B3/S23:T1024,1024", "B34/S34:T1024,1024"];

fn seed(world: &str) -> Grid {
    let (rule, edges) = world.split_once(':').unwrap_or((world, "P0,0"));
    soup(1024).with_rule(rule.parse().unwrap()).with_edges(edges.parse().unwrap())
}

fn at_top_speed(world: &str) -> App {
    let mut app = game_with(seed(world));
    send(&mut app, Command::SetSpeed(Speed::HYPER));
    send(&mut app, Command::Configure(Box::new(Settings { labels: true, ..default() })));
    app
}

fn after_the_run(world: &str) -> App {
    let mut app = at_top_speed(world);
    finish(&mut app, Command::Advance(GENERATIONS));
    app
}

/// The engine alone, to compare with the next.
#[bench(args = BOARDS, sample_count = 9)]
fn run_with_no_game(bencher: Bencher, world: &str) {
    let grid = seed(world);
    bencher.bench_local(|| Runner::new().advance(&grid, GENERATIONS));
}

/// With snapshots, the graph's figures, the census for labels, and 60 frames a second.
#[bench(args = BOARDS, sample_count = 9, sample_size = 1)]
fn run_in_the_game(bencher: Bencher, world: &str) {
    let run = |app: &mut App| finish(app, Command::Advance(GENERATIONS));
    bencher.with_inputs(|| at_top_speed(world)).bench_local_refs(run);
}

#[bench(args = BOARDS, sample_count = 100, sample_size = 1)]
fn back(bencher: Bencher, world: &str) {
    let mut app = after_the_run(world);
    eprintln!("history on {world}: {} MiB", app.world().resource::<Board>().history_bytes() >> 20);
    bencher.bench_local(|| finish(&mut app, Command::Back));
}

#[bench(args = BOARDS, sample_count = 300, sample_size = 1)]
fn seek_anywhere(bencher: Bencher, world: &str) {
    let (mut app, mut random) = (after_the_run(world), fastrand::Rng::with_seed(1));
    bencher.bench_local(|| finish(&mut app, Command::Seek(random.u128(..GENERATIONS))));
    eprintln!(
        "history on {world} after the seeks: {} MiB",
        app.world().resource::<Board>().history_bytes() >> 20
    );
}
