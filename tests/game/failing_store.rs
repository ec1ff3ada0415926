//! Stored files that cannot be read or written, for a moment or for good.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, io};

use petri::Grid;
use petri::challenge::levels;
use petri::game::{
    AppCommand, Board, EditCommand, FileCommand, Progress, Settings, SettingsCommand, StoreWatch, TabCommand,
    Tabs,
};
use petri::picture::Theme;

use crate::harness::{Game, copy_folder, files_under, soup};

/// Opens a soup, runs it and draws on it. Returns the seed and the edit.
fn draw(game: &mut Game, seed: u64) -> [Grid; 2] {
    game.send(FileCommand::OpenPattern(Box::new(soup(16, seed).into())));
    game.seek(3);
    game.drag(&[(-2, -2), (8, -2)]);
    let edited = game.grid().clone();
    game.seek(5);
    [soup(16, seed), edited]
}

/// A home with settings, stars, an earlier board and the tabs of two games, and the drawings in it.
fn full_home() -> (tempfile::TempDir, Vec<Grid>) {
    let home = tempfile::tempdir().unwrap();
    let stars = include_str!("stored/version-2/progress.json");
    fs::write(home.path().join("progress.json"), stars).unwrap();
    let mut first = Game::stored_in(home.path());
    first.send(SettingsCommand::SetTheme(Theme::Light));
    let mut drawings = Vec::from(draw(&mut first, 1));
    first.send(EditCommand::Clear);
    drawings.extend(draw(&mut first, 2));
    let mut second = Game::stored_in(home.path());
    drawings.extend(draw(&mut second, 3));
    drop(first);
    drop(second);
    (home, drawings)
}

/// Plays while the accesses that `fails` picks by their number fail. Returns how many there were.
fn play_with_faults(home: &Path, fails: impl Fn(usize) -> bool + Send + Sync + 'static) -> usize {
    let count = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&count);
    let _watch = StoreWatch::new(home, move |_| {
        if fails(counter.fetch_add(1, Ordering::SeqCst)) { Err(io::Error::other("a fault")) } else { Ok(()) }
    });
    let mut game = Game::stored_in(home);
    game.send(TabCommand::Cycle(1));
    game.send(EditCommand::Clear);
    game.send(TabCommand::Cycle(1));
    game.send(TabCommand::CloseCurrent);
    game.world().resource_mut::<Settings>().trails = false;
    game.earlier_boards();
    game.send(AppCommand::Quit);
    drop(game);
    count.load(Ordering::SeqCst)
}

#[test]
fn nothing_stored_is_lost_whichever_access_fails() {
    let (original, drawings) = full_home();
    let lonely = levels().iter().find(|level| level.id == "lonely").unwrap();
    // One access fails, or all from there on, as after a crash.
    for is_lasting in [false, true] {
        for faulty in 0.. {
            let home = tempfile::tempdir().unwrap();
            copy_folder(original.path(), home.path());
            let count = play_with_faults(home.path(), move |number| {
                number == faulty || is_lasting && number > faulty
            });
            let mut game = Game::stored_in(home.path());
            assert_eq!(game.missing(&drawings), [], "access {faulty}, lasting: {is_lasting}");
            assert_eq!(
                (game.get::<Settings>().theme, game.get::<Progress>().stars(lonely)),
                (Theme::Light, 3)
            );
            if count <= faulty {
                assert!(count > 30, "only {count} accesses were watched");
                break;
            }
        }
    }
}

fn grid_files(home: &Path) -> Vec<PathBuf> {
    let mut files = files_under(home);
    files.retain(|file| file.extension().is_some_and(|ending| ending == "grid"));
    files
}

#[test]
fn a_tab_that_cannot_be_read_stays_says_why_and_opens_when_it_can() {
    let home = tempfile::tempdir().unwrap();
    let drawings = draw(&mut Game::stored_in(home.path()), 1);
    let files = grid_files(home.path());
    for file in &files {
        fs::rename(file, file.with_extension("away")).unwrap();
    }

    let mut game = Game::stored_in(home.path());
    assert!(game.shows("This tab cannot be opened") && game.shows("Cannot read"));
    game.click(3, 3);
    game.send(FileCommand::OpenPattern(Box::new(soup(8, 9).into())));
    assert_eq!(game.get::<Tabs>().ids().len(), 2);
    game.send(TabCommand::Cycle(1));
    drop(game);

    let mut game = Game::stored_in(home.path());
    game.press("Try again");
    assert!(game.shows("This tab cannot be opened"));
    for file in &files {
        fs::rename(file.with_extension("away"), file).unwrap();
    }
    game.until(|game| *game.get::<Board>().timeline().seed() == drawings[1]);
    assert_eq!(game.seek(0), drawings[0]);
}

#[test]
fn closing_such_a_tab_deletes_nothing() {
    let home = tempfile::tempdir().unwrap();
    let drawings = draw(&mut Game::stored_in(home.path()), 1);
    let files = grid_files(home.path());
    let watch = StoreWatch::new(home.path(), move |path| {
        if files.iter().any(|file| file == path) {
            Err(io::ErrorKind::PermissionDenied.into())
        } else {
            Ok(())
        }
    });
    let mut game = Game::stored_in(home.path());
    game.press("Close the tab");
    drop(game);
    drop(watch);
    assert_eq!(Game::stored_in(home.path()).missing(&drawings), []);
}

#[test]
fn the_cells_of_a_damaged_record_come_back_as_earlier_boards() {
    for record in ["tabs.json", "board.json"] {
        let home = tempfile::tempdir().unwrap();
        let mut game = Game::stored_in(home.path());
        let mut drawings = Vec::from(draw(&mut game, 1));
        game.send(TabCommand::CloseCurrent);
        drawings.extend(draw(&mut game, 2));
        drop(game);
        let file = files_under(home.path()).into_iter().find(|file| file.ends_with(record)).unwrap();
        fs::write(file, "{\"version\": 3, \"ta").unwrap();
        assert_eq!(Game::stored_in(home.path()).missing(&drawings), [], "{record}");
    }
}
