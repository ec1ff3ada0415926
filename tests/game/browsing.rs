//! Browsing a folder.

use std::fs;
use std::path::Path;

use egui_kittest::kittest::Queryable;
use petri::game::{Board, BrowseCommand, RunCommand, Settings, Tabs};

use crate::harness::{Game, letter};

/// Writes so many files, of which the nth has a row of n + 1 cells.
fn write_rows(folder: &Path, count: usize) {
    fs::create_dir_all(folder).unwrap();
    for number in 0..count {
        fs::write(folder.join(format!("row {number:05}.rle")), format!("x = 0, y = 0\n{}o!", number + 1))
            .unwrap();
    }
}

fn next_file(game: &mut Game) {
    game.keys(&[letter("d")]);
    game.until_idle();
}

#[test]
fn browsing_keeps_to_one_tab_until_that_is_changed() {
    let folder = tempfile::tempdir().unwrap();
    write_rows(&folder.path().join("rows"), 6);
    fs::write(folder.path().join("rows/row 00001.rle"), "x = 0, y = 0, rule = B3/S23:P1,1\n2o!").unwrap();
    fs::write(folder.path().join("rows/row 00002.rle"), "nothing").unwrap();
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path());
    game.click(3, 30);
    let drawing = game.grid().clone();
    game.drop_files(&[folder.path().into()]);
    game.until_idle();
    assert!(game.shows("6 files"));
    next_file(&mut game);
    game.send(RunCommand::Step);
    (0..3).for_each(|_| next_file(&mut game));
    assert!(game.has_notice("Cannot open"));
    assert_eq!((game.grid().population(), game.get::<Tabs>().ids().len()), (4, 2));
    game.click(1, 2);
    let edited = game.grid().clone();
    (0..2).for_each(|_| next_file(&mut game));
    game.keys(&[letter("u")]);
    game.until_idle();
    assert_eq!((game.get::<Board>().title(), game.get::<Tabs>().ids().len()), ("row 00004.rle".into(), 3));
    assert!(game.get::<Settings>().recent_files.is_empty());
    drop(game);
    let mut game = Game::stored_in(home.path());
    game.press("Folder");
    game.until_idle();
    assert!(game.shows("6 files"));
    assert_eq!(game.missing(&[drawing, edited]), []);
}

#[test]
fn of_ten_thousand_files_only_those_in_view_are_laid_out() {
    let folder = tempfile::tempdir().unwrap();
    write_rows(folder.path(), 10_000);
    let mut game = Game::new();
    game.send(BrowseCommand::Folder(folder.path().into()));
    game.until_idle();
    assert!(game.shows("10,000 files"));
    assert!((5..30).contains(&game.panels.query_all_by_label_contains(".rle").count()));
    game.fill("Search files", "9876");
    game.enter();
    game.until_idle();
    assert_eq!(game.grid().population(), 9877);
    game.send(BrowseCommand::Folder(folder.path().join("gone")));
    game.until_idle();
    assert!(game.shows("Cannot read this folder"));
}

#[test]
fn rule_files_in_the_folder_are_used_and_searched() {
    let folder = tempfile::tempdir().unwrap();
    let table = "@RULE Fading\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";
    for (path, text) in
        [("Rules/Fading.rule", table), ("Patterns/dot.rle", "x = 1, y = 1, rule = Fading\nA!")]
    {
        fs::create_dir_all(folder.path().join(path).parent().unwrap()).unwrap();
        fs::write(folder.path().join(path), text).unwrap();
    }
    let mut game = Game::new();
    game.send(BrowseCommand::Folder(folder.path().join("Patterns")));
    game.until_idle();
    game.press("Rule");
    assert!(!game.shows("Fading"));
    game.fill("Search rules", "fad");
    game.enter();
    game.until_idle();
    assert_eq!(game.grid().rule().to_string(), "Fading");
    game.send(BrowseCommand::Open(0));
    game.until_idle();
    assert_eq!((game.grid().population(), game.grid().rule().states()), (1, 3));
}
