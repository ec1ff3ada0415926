//! A step of many generations, the real speed, and the memory limit.

use std::num::NonZeroU128;

use petri::advance;
use petri::game::{Playback, RunCommand, Settings, SettingsCommand, Speed, TabCommand};

use crate::harness::{Game, first_grid, soup};

const FIELD: &str = "Generations in a step";

fn set_step(game: &mut Game, step: u128) {
    game.send(RunCommand::SetFixedStep(NonZeroU128::new(step).unwrap()));
}

#[test]
fn the_field_is_out_of_sight_until_asked_for_and_takes_powers() {
    let mut game = Game::new();
    assert!(!game.shows("Step size"));
    game.press("View");
    game.press("Step size: show every Nth generation…");
    for (text, step) in [("30", 30), ("2^10", 1024), ("8^4", 4096)] {
        game.fill(FIELD, text);
        game.enter();
        assert_eq!(game.get::<Playback>().step(), step);
    }
    game.fill(FIELD, "5");
    game.fill(FIELD, "0");
    game.enter();
    assert!(game.shows("Must be at least 1") && game.shows("15 steps/s"));
    assert_eq!(game.get::<Playback>().step(), 4096);
    game.press("Remove the step size");
    assert!(!game.shows("Step size") && game.get::<Playback>().step() == 1);
}

#[test]
fn step_and_back_go_by_the_step() {
    let mut game = Game::new();
    game.press("Step");
    set_step(&mut game, 1000);
    for (button, generation) in [("Step", 1001), ("Step", 2001), ("Back", 1001), ("Back", 1), ("Back", 0)] {
        game.press(button);
        game.until_stopped();
        assert_eq!(*game.grid(), advance(&first_grid(), generation).unwrap());
    }
}

#[test]
fn start_shows_only_whole_steps_at_any_speed_and_advance_ends_exactly() {
    for (side, step, speed) in
        [(16, 30, Speed::default()), (300, 30, Speed::from(13)), (300, 777, Speed::HYPER)]
    {
        let mut game = Game::new();
        game.send(petri::game::FileCommand::OpenPattern(Box::new(soup(side, 1).into())));
        set_step(&mut game, step);
        game.send(RunCommand::SetSpeed(speed));
        game.send(RunCommand::Start);
        game.until(|game| {
            assert_eq!(game.grid().generation() % step, 0);
            game.grid().generation() >= 20 * step
        });
        game.send(RunCommand::Stop);
        let last = game.grid().generation() + 2 * step + 7;
        game.send(RunCommand::Advance(2 * step + 7));
        game.until_stopped();
        assert_eq!(*game.grid(), advance(&soup(side, 1), last).unwrap());
    }
}

#[test]
fn a_file_sets_the_step_of_its_tab_and_it_comes_back_at_launch() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("blinker.rle");
    std::fs::write(&file, "x = 3, y = 1\n3o!\n[[ ZOOM 8 STEP 30 ]]\n").unwrap();
    let mut game = Game::stored_in(home.path());
    game.drop_files(&[file]);
    game.until(|game| game.get::<Playback>().step() == 30);
    game.send(TabCommand::New);
    assert_eq!(game.get::<Playback>().step(), 1);
    game.send(TabCommand::Cycle(-1));
    set_step(&mut game, 46);
    game.until_stored();
    let game = Game::after_a_crash(home.path());
    assert!(game.get::<Playback>().step() == 46 && game.shows("Step size"));
}

#[test]
fn a_long_step_shows_its_progress_and_stops_where_it_began() {
    let mut game = Game::with("x = 512, y = 512, rule = B2/S:T512,512\n2o$bo$5bo$3b2obo!");
    let start = game.grid().clone();
    set_step(&mut game, 1 << 60);
    game.press("Start");
    game.until(|game| game.shows("Computing generation 1.15e18"));
    game.press("Stop");
    assert!(!game.is_running() && *game.grid() == start && !game.shows("Computing"));
}

#[test]
fn the_real_speed_is_shown_only_when_it_differs() {
    let mut game = Game::new();
    game.send(RunCommand::Start);
    game.frames(200);
    assert!(game.shows("15 gen/s") && !game.shows("gen/s\n"));
    // So long an advance speeds up, to take three seconds.
    game.send(RunCommand::Advance(540));
    game.frames(150);
    assert!(game.shows("15 gen/s\nreally 180/s"));
    game.until_stopped();
    game.frames(2);
    assert!(!game.shows("gen/s\n"));
}

#[test]
fn the_memory_limit_is_set_in_a_dialog_and_stops_a_run() {
    let mut game = Game::with("x = 0, y = 0, rule = B2/S\n2o$bo!");
    game.press("Edit");
    game.press("Memory…");
    game.press("64 MiB");
    assert_eq!(game.get::<Settings>().memory_mib, Some(64));
    let settings = Settings { memory_mib: Some(1), ..game.get::<Settings>().clone() };
    game.send(SettingsCommand::Set(Box::new(settings)));
    game.send(RunCommand::Advance(1 << 40));
    game.until_stopped();
    assert!(game.has_notice("memory limit of 1 MiB") && game.grid().generation() > 0);
}
