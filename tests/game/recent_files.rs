//! The recent files in the File menu.

use std::fs;

use petri::game::{Settings, TabCommand};

use crate::harness::{Game, first_grid};

#[test]
fn a_recent_file_says_that_it_has_gone_and_opens_once_it_is_back() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("stick");
    let away = home.path().join("away");
    fs::create_dir(&folder).unwrap();
    let mut game = Game::new();
    game.save_to(&folder.join("mine.rle"));
    game.send(TabCommand::CloseCurrent);

    fs::rename(&folder, &away).unwrap();
    game.press("File");
    game.until(|game| game.shows("mine.rle, gone"));
    game.press("mine.rle, gone");
    game.until(|game| game.has_notice("Cannot open"));

    fs::rename(&away, &folder).unwrap();
    game.press("File");
    game.until(|game| game.shows("mine.rle, stick"));
    game.press("mine.rle, stick");
    game.until(|game| game.grid().population() == first_grid().population());

    game.press("File");
    game.press("Clear the recent files");
    assert!(game.get::<Settings>().recent_files.is_empty() && folder.join("mine.rle").exists());
}
