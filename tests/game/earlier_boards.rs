//! What "saved" means, and what becomes of a board that is not.

use std::fs;

use petri::game::{Board, EditCommand, FileCommand, LibraryCommand, Picker, RunCommand, TabCommand, Tabs};
use petri::{Grid, library};

use crate::harness::{Game, files_under, soup};

/// A game with a drawing on its board, and that drawing.
fn drawn_on(home: &tempfile::TempDir) -> Game {
    let mut game = Game::stored_in(home.path());
    game.drag(&[(2, 35), (9, 35)]);
    game
}

fn closed_seeds(game: &mut Game) -> Vec<Grid> {
    game.earlier_boards().iter().map(|board| game.reopen(board)).collect()
}

#[test]
fn a_seed_is_not_saved_by_saving_a_later_generation() {
    for undoes in [false, true] {
        let home = tempfile::tempdir().unwrap();
        let mut game = drawn_on(&home);
        let seed = game.grid().clone();
        game.send(RunCommand::Seek(5));
        game.until_stopped();
        game.save_to(&home.path().join("later.rle"));
        assert!(game.get::<Board>().is_saved());
        if undoes {
            game.send(EditCommand::Undo);
            assert!(*game.grid() == seed && !game.get::<Board>().is_saved());
        }
        game.send(LibraryCommand::OpenAlone(Box::new(library::find("acorn").unwrap())));
        game.press("Close tab 1");
        drop(game);
        assert_eq!(closed_seeds(&mut Game::stored_in(home.path())), [seed]);
    }
}

#[test]
fn a_board_is_not_saved_by_a_file_that_lost_some_or_has_since_changed() {
    type Change = fn(&mut Game, &std::path::Path);
    let changes: [(&str, Change); 4] = [
        ("lossy.cells", |_, _| {}),
        ("removed.rle", |_, file| fs::remove_file(file).unwrap()),
        ("edited.rle", |_, file| fs::write(file, "o!").unwrap()),
        ("overwritten.rle", |game, file| {
            game.send(TabCommand::New);
            game.save_to(file);
            assert!(game.shows("Tab 1: overwritten.rle, unsaved"));
            game.send(TabCommand::Cycle(1));
        }),
    ];
    for (name, change) in changes {
        let home = tempfile::tempdir().unwrap();
        let mut game = drawn_on(&home);
        let seed = game.grid().clone();
        game.save_to(&home.path().join(name));
        change(&mut game, &home.path().join(name));
        game.send(TabCommand::CloseCurrent);
        assert_eq!(closed_seeds(&mut game), [seed], "{name}");
    }
}

#[test]
fn save_asks_before_it_replaces_what_something_else_has_written() {
    let home = tempfile::tempdir().unwrap();
    let mut game = drawn_on(&home);
    let file = home.path().join("mine.rle");
    game.world().resource_mut::<Picker>().lacks_dialog = true;
    game.save_to(&file);
    fs::write(&file, "o!").unwrap();
    game.send(FileCommand::Save);
    game.until_idle();
    assert!(game.has_notice("has changed since") && game.shows("Replace"));
    assert_eq!(fs::read_to_string(file).unwrap(), "o!");
}

#[test]
fn neither_a_saved_board_nor_a_library_pattern_is_kept_and_equal_boards_are_kept_once() {
    let home = tempfile::tempdir().unwrap();
    let mut game = drawn_on(&home);
    game.save_to(&home.path().join("whole.rle"));
    game.send(LibraryCommand::OpenAlone(Box::new(library::find("acorn").unwrap())));
    game.press("Step");
    for _ in 0..2 {
        game.send(TabCommand::CloseCurrent);
    }
    for _ in 0..3 {
        game.send(FileCommand::OpenPattern(Box::new(soup(20, 1).into())));
        game.send(TabCommand::CloseCurrent);
    }
    assert_eq!(closed_seeds(&mut game), [soup(20, 1)]);
}

#[test]
fn the_list_has_dates_and_is_cleared_only_when_that_is_confirmed() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path());
    for seed in 1..=3 {
        game.send(FileCommand::OpenPattern(Box::new(soup(20, seed).into())));
        game.send(TabCommand::CloseCurrent);
    }
    game.press("File");
    game.press("Earlier boards…");
    game.until_idle();
    assert!(game.shows(&format!(
        "{} cells · {}",
        soup(20, 3).population(),
        jiff::ZonedDateTime::now().strftime("%-d %B %Y")
    )));
    game.press("Discard…");
    game.press("Delete it");
    game.until_idle();
    game.press("Open");
    game.until(|game| *game.grid() == soup(20, 2));
    assert_eq!(game.get::<Tabs>().ids().len(), 1, "it takes the untouched tab");
    assert_eq!(game.earlier_boards().len(), 2);
    game.press("Clear the list…");
    game.press("Keep them");
    game.press("Clear the list…");
    assert!(game.shows("Delete 2 boards for good?"));
    game.press("Delete them");
    game.until(|game| game.shows("There are none"));
    assert!(files_under(&home.path().join("earlier")).is_empty());
}

#[test]
fn a_launch_does_not_read_them() {
    let home = tempfile::tempdir().unwrap();
    drawn_on(&home).send(TabCommand::CloseCurrent);
    for file in files_under(&home.path().join("earlier")) {
        fs::write(file, "damaged").unwrap();
    }
    let mut game = Game::stored_in(home.path());
    assert!(!game.has_notice("damaged"));
    assert!(game.earlier_boards().is_empty() && game.has_notice("damaged"));
}
