//! Opening, saving, and the Rule menu.

use std::fs;

use petri::game::{AppCommand, Board, FileCommand, Picker, RunCommand, Speed};

use crate::harness::{Game, points};

fn without_a_file_dialog() -> Game {
    let mut game = Game::new();
    game.world().resource_mut::<Picker>().lacks_dialog = true;
    game
}

#[test]
fn a_typed_path_saves_and_opens_and_becomes_a_recent_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.rle");
    let mut game = without_a_file_dialog();
    let demo = game.grid().clone();
    game.press("File");
    game.press("Save");
    game.fill("Path", path.to_str().unwrap());
    game.enter();
    game.until(|game| game.has_notice("Saved"));
    game.press("Clear");
    game.press("File");
    game.press(&format!("mine.rle, {}", folder.path().file_name().unwrap().display()));
    game.until(|game| *game.grid() == demo);
    assert_eq!(game.get::<Board>().file(), Some(path.as_path()));
    assert!(game.shows("Glider and pulsar") && game.shows("never disturbs"));
}

#[test]
fn a_dropped_file_replaces_a_running_board_for_good() {
    let folder = tempfile::tempdir().unwrap();
    let path_buf = folder.path().join("dot.cells");
    fs::write(&path_buf, "OO\nOO").unwrap();
    let mut game = Game::with("b2o$2o$bo!");
    game.send(RunCommand::SetSpeed(Speed::HYPER));
    game.send(RunCommand::Start);
    game.until(|game| game.grid().generation() > 0);
    game.drop_files(&[path_buf]);
    game.until_stopped();
    game.frames(30);
    assert_eq!((game.cells(), game.grid().generation()), (points([(0, 0), (1, 0), (0, 1), (1, 1)]), 0));
}

#[test]
fn a_bad_or_cancelled_file_leaves_the_board_alone() {
    let folder = tempfile::tempdir().unwrap();
    let bad = folder.path().join("bad.rle");
    let good = folder.path().join("good.rle");
    fs::write(&bad, "x = 1, y = 1\n\no?!").unwrap();
    fs::write(&good, "o!").unwrap();
    let mut game = Game::new();
    let demo = game.grid().clone();
    game.send(FileCommand::Open(bad));
    game.until(|game| game.has_notice("line 3"));
    game.queue(FileCommand::Open(good));
    game.send(AppCommand::Cancel);
    game.send(FileCommand::SaveTo(folder.path().join("missing/folder.rle")));
    game.until(|game| game.has_notice("Cannot save"));
    assert_eq!(*game.grid(), demo);
}

#[test]
fn the_rule_menu_is_searched_by_name_by_spelling_and_by_description() {
    let mut game = Game::new();
    game.press("Rule");
    for (words, found) in [("b36/s23", "HighLife"), ("corridors", "Maze"), ("wire", "WireWorld")] {
        game.fill("Search rules", words);
        assert!(game.shows(found) && !game.shows("Seeds"), "{words}");
    }
    game.fill("Search rules", "nothing of the kind");
    assert!(game.shows("No rule matches"));
    game.fill("Search rules", "seeds");
    game.enter();
    assert_eq!(game.grid().rule().to_string(), "B2/S");
}

#[test]
fn the_rule_menu_sets_a_rule_by_name_by_toggle_and_by_text() {
    let mut game = Game::in_a_box();
    game.press("Rule");
    game.press("HighLife");
    assert_eq!(game.grid().rule_string(), "B36/S23:P40,40");
    game.press("Rule");
    game.press("Survives with 8");
    assert_eq!(game.grid().rule_string(), "B36/S238:P40,40");
    game.fill("Rule text", "B9");
    assert!(game.shows("only 8 neighbours"));
    game.fill("Rule text", "345/2/4:K50*,50");
    game.enter();
    assert_eq!((game.grid().rule_string().as_str(), game.grid().population()), ("345/2/4:K50*,50", 53));
}
