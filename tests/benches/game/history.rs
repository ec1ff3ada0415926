//! The timeline of a 1024x1024 soup that has run for 100,000 generations.

use std::time::Instant;

use bevy::prelude::*;
use divan::{Bencher, bench};
use petri::game::{Board, LiveCensus, RunCommand, Settings, SettingsCommand, Speed};
use petri::{Grid, Runner};

use crate::{finish, game_with, run_until, send, soup};

const GENERATIONS: u128 = 100_000;
/// Life soon settles, so the last is a rule under which the whole board stays busy.
const BOARDS: [&str; 3] = ["B3/S23", "B3/S23:T1024,1024", "B34/S34:T1024,1024"];

fn seed(world: &str) -> Grid {
    let (rule, edges) = world.split_once(':').unwrap_or((world, "P0,0"));
    soup(1024).with_rule(rule.parse().unwrap()).with_edges(edges.parse().unwrap())
}

fn at_top_speed(world: &str) -> App {
    let mut app = game_with(seed(world));
    send(&mut app, RunCommand::SetSpeed(Speed::HYPER));
    send(&mut app, SettingsCommand::Set(Box::new(Settings { labels: true, ..default() })));
    wait_for_the_census(&mut app);
    app
}

fn wait_for_the_census(app: &mut App) {
    run_until(app, |world| world.resource::<LiveCensus>().is_up_to_date(world.resource()));
}

fn history_mebibytes(app: &App) -> usize {
    let board = app.world().resource::<Board>();
    (board.timeline().bytes() + board.undo_bytes()) >> 20
}

fn after_the_run(world: &str) -> App {
    let mut app = at_top_speed(world);
    finish(&mut app, RunCommand::Advance(GENERATIONS));
    app
}

/// The run in the game, with snapshots, the graph, the census for labels and the sprites, against the engine
/// alone. They take turns, so that a machine whose speed drifts treats both alike.
#[bench(args = BOARDS, sample_count = 1, sample_size = 1)]
fn cost_of_recording(world: &str) {
    let seconds = |work: &mut dyn FnMut()| {
        let began = Instant::now();
        work();
        began.elapsed().as_secs_f64()
    };
    let turns = 15;
    let mut alone = 0.0;
    let mut in_the_game = 0.0;
    for _ in 0..turns {
        let mut app = at_top_speed(world);
        let grid = seed(world);
        alone += seconds(&mut || drop(Runner::new().advance(&grid, GENERATIONS)));
        in_the_game += seconds(&mut || finish(&mut app, RunCommand::Advance(GENERATIONS)));
        wait_for_the_census(&mut app);
    }
    alone /= f64::from(turns);
    in_the_game /= f64::from(turns);
    eprintln!("on {world}: {alone:.3} s alone, {in_the_game:.3} s in the game");
}

#[bench(args = BOARDS, sample_count = 100, sample_size = 1)]
fn back(bencher: Bencher, world: &str) {
    let mut app = after_the_run(world);
    eprintln!("history on {world}: {} MiB", history_mebibytes(&app));
    bencher.bench_local(|| finish(&mut app, RunCommand::Back));
}

#[bench(args = BOARDS, sample_count = 300, sample_size = 1)]
fn seek_anywhere(bencher: Bencher, world: &str) {
    let mut app = after_the_run(world);
    let mut random = fastrand::Rng::with_seed(1);
    bencher.bench_local(|| finish(&mut app, RunCommand::Seek(random.u128(..GENERATIONS))));
    eprintln!("history on {world} after the seeks: {} MiB", history_mebibytes(&app));
}
