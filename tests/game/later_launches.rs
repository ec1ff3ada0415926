//! What a running game does with `petri --reuse-window`.

use std::fs;
use std::path::Path;

use petri::cli::{Address, Handover, Request};
use petri::game::{Attempt, Board, DuelCommand, Tabs, listen};
use serde_json::json;
use tempfile::TempDir;

use crate::harness::Game;

/// What a launch in this folder sends.
fn launch(folder: &Path, names: &[&str]) -> Handover {
    let names: Vec<_> = names.iter().map(std::ffi::OsStr::new).collect();
    let reading = json!({"rule_folders": [], "keep_marks": true});
    let request = json!({"folder": folder.as_os_str(), "names": names, "reading": reading});
    let request: Request = serde_json::from_value(request).unwrap();
    Address::inside(folder.join("running")).hand_over(&request).unwrap()
}

fn temporary_folder() -> TempDir {
    // On macOS the usual folder for these lies behind a link.
    let parent = if cfg!(target_os = "macos") { "/private/tmp".into() } else { std::env::temp_dir() };
    tempfile::tempdir_in(parent).unwrap()
}

fn listening_game(folder: &TempDir) -> Game {
    fs::write(folder.path().join("row.rle"), "x = 3, y = 1\n3o!").unwrap();
    let Handover::NotTaken(Some(listener)) = launch(folder.path(), &[]) else { panic!("a game answered") };
    let mut game = Game::new();
    listen(game.world(), listener);
    game
}

#[test]
fn patterns_join_a_drawing_as_tabs_and_a_bad_one_is_named() {
    let folder = temporary_folder();
    let mut game = listening_game(&folder);
    game.click(4, 30);
    fs::write(folder.path().join("letter.rle"), "Dear all").unwrap();
    assert!(matches!(launch(folder.path(), &["row.rle", "letter.rle", "acorn"]), Handover::Taken));
    game.until(|game| game.has_notice("Cannot read letter.rle"));
    let populations: Vec<_> = game.grids_of_tabs().iter().map(petri::Grid::population).collect();
    assert_eq!(populations, [54, 3, 7]);

    launch(folder.path(), &["pulsar"]);
    game.until(|game| game.grid().population() == 48);
    launch(folder.path(), &["running/../row.rle"]);
    game.until(|game| game.get::<Board>().file() == Some(&folder.path().join("row.rle")));
    assert_eq!(game.get::<Tabs>().ids().len(), 4, "the acorn keeps its tab, and the row has only one");
}

#[test]
fn a_pattern_waits_for_an_open_dialog() {
    let folder = temporary_folder();
    let mut game = listening_game(&folder);
    game.press("Text");
    launch(folder.path(), &["row.rle"]);
    game.until(|game| game.has_notice("when this dialog is closed"));
    game.until_idle();
    assert_eq!(game.grid().population(), 53);
    game.press("Close");
    game.until(|game| game.grid().population() == 3);
}

#[test]
fn a_level_is_played_and_a_pattern_leaves_a_mode() {
    let folder = temporary_folder();
    let mut game = listening_game(&folder);
    fs::write(folder.path().join("mine.petri-level"), petri::challenge::levels()[3].to_string()).unwrap();
    launch(folder.path(), &["mine.petri-level"]);
    game.until(|game| game.panels.state().world().contains_resource::<Attempt>());
    game.send(DuelCommand::Enter);
    launch(folder.path(), &["row.rle"]);
    game.until(|game| game.get::<Board>().file().is_some());
    assert_eq!(game.grid().population(), 3);
}
