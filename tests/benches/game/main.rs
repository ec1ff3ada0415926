//! Benchmarks of the game, with no window.

#![allow(clippy::unwrap_used, reason = "a benchmark fails by panicking")]

mod history;
mod speed;
mod sprites;
mod storage;

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use petri::game::{Command, FileCommand, Playback, Stage};
use petri::{Grid, Soup, Symmetry};

fn main() {
    divan::main();
}

/// A square of cells on the plane, half of them alive.
fn soup(side: u64) -> Grid {
    let recipe = Soup { percent: 50, symmetry: Symmetry::None, seed: 1 };
    Grid::default().randomised(petri::Rect::at((0, 0), side, side), recipe).unwrap()
}

/// The game with `grid` open, and the whole of a 1920x1080 window for the board.
fn game_with(grid: Grid) -> App {
    let mut app = new_game();
    send(&mut app, FileCommand::OpenPattern(Box::new(grid.into())));
    app
}

fn new_game() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, petri::game::plugin)).init_resource::<Assets<Image>>();
    app.world_mut().spawn((Window { resolution: (1920, 1080).into(), ..default() }, PrimaryWindow));
    let mut stage = app.world_mut().resource_mut::<Stage>();
    stage.area = Rect::new(0.0, 0.0, 1920.0, 1080.0);
    stage.pixels_per_point = 1.0;
    app
}

/// Sends a command, and runs a frame.
fn send(app: &mut App, command: impl Into<Command>) {
    app.world_mut().write_message(command.into());
    app.update();
}

/// Sends a command, and runs frames until the run or the seek that it starts is over.
fn finish(app: &mut App, command: impl Into<Command>) {
    send(app, command);
    run_until(app, |world| !world.resource::<Playback>().is_running());
}

/// Runs frames at 60 a second.
fn run_until(app: &mut App, is_done: impl Fn(&World) -> bool) {
    let mut frame = Instant::now();
    while !is_done(app.world()) {
        frame += Duration::from_secs(1) / 60;
        std::thread::sleep(frame.saturating_duration_since(Instant::now()));
        app.update();
    }
}
