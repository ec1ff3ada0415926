//! What outlives the game.

use std::fs;
use std::path::Path;

use petri::game::{Board, Command, Dialog, Files, Playback, Settings, Speed, View};
use petri::picture::Theme;
use petri::{Point, Rect, advance, library};

use crate::harness::Game;

fn files_in(folder: &Path) -> Vec<String> {
    fs::read_dir(folder).unwrap().filter_map(|entry| fs::read_to_string(entry.unwrap().path()).ok()).collect()
}

#[test]
fn the_board_view_and_settings_come_back_without_a_clean_exit() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path(), true);
    game.send(Command::SetRule("345/2/4".parse().unwrap()));
    game.click(4, 30);
    let seed = game.grid().clone();
    game.send(Command::Seek(9));
    game.until_stopped();
    game.send(Command::Look { at: Point::new(7, 9), cell_size: 5.0 });
    game.send(Command::SetSpeed(Speed::HYPER));
    game.press("View");
    game.press("Light");
    game.until_stored();
    let grid = game.grid().clone();
    drop(game);

    let mut game = Game::stored_in(home.path(), true);
    assert_eq!((game.grid(), game.get::<Board>().info()), (&grid, &library::demo().info));
    assert_eq!((game.get::<View>().centre(), game.get::<View>().cell_size()), (Point::new(7, 9), 5.0));
    assert_eq!((game.get::<Settings>().theme, game.get::<Playback>().speed()), (Theme::Light, Speed::HYPER));
    game.press("Reset");
    assert_eq!(*game.grid(), seed);
}

#[test]
fn a_running_board_is_saved_within_five_seconds_and_quitting_saves_at_once() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path(), true);
    game.send(Command::Start);
    game.frames(5 * 60);
    drop(game);
    let mut game = Game::stored_in(home.path(), true);
    assert!(game.grid().generation() > 0);
    game.click(4, 30);
    game.send(Command::Quit);
    let grid = game.grid().clone();
    drop(game);
    assert_eq!(*Game::stored_in(home.path(), true).grid(), grid);
}

#[test]
fn what_version_1_stored_opens_whole() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("boards")).unwrap();
    fs::write(home.path().join("boards/1.json"), include_str!("stored/version-1/board.json")).unwrap();
    fs::write(home.path().join("settings.json"), include_str!("stored/version-1/settings.json")).unwrap();
    let game = Game::stored_in(home.path(), true);
    let (board, settings) = (game.get::<Board>(), game.get::<Settings>());
    let mut seed = library::demo().grid;
    seed.make_alive([(5, 33), (6, 33), (7, 33)]);
    assert_eq!((board.timeline().seed(), board.grid()), (&seed, &advance(&seed, 7).unwrap()));
    assert_eq!(board.info().name.as_deref(), Some("Glider and pulsar"));
    assert_eq!((settings.theme, settings.trails, settings.interface_percent), (Theme::Light, false, 125));
    assert_eq!(game.get::<Playback>().speed().to_string(), "30 gen/s");
}

#[test]
fn a_damaged_or_newer_file_is_set_aside_and_never_overwritten() {
    let board = include_str!("stored/version-1/board.json");
    let newer = board.replace("\"version\": 1", "\"version\": 2");
    for (name, text, words) in [
        ("boards/1.json", &board[..90], "damaged"),
        ("boards/1.json", &board.replace("3o", "3?"), "damaged"),
        ("boards/1.json", &newer, "newer"),
        ("settings.json", "", "damaged"),
        ("settings.json", &newer, "newer"),
    ] {
        let home = tempfile::tempdir().unwrap();
        let file = home.path().join(name);
        fs::create_dir(home.path().join("boards")).unwrap();
        fs::write(&file, text).unwrap();
        let mut game = Game::stored_in(home.path(), true);
        assert!(game.has_notice(words) && *game.grid() == library::demo().grid, "{name} {words}");
        game.click(4, 30);
        game.send(Command::ChangeSpeed(1));
        game.until_stored();
        assert!(file.exists() && files_in(file.parent().unwrap()).iter().any(|kept| kept == text));
    }
}

#[test]
fn neither_a_second_copy_nor_a_launch_with_a_file_destroys_an_unsaved_board() {
    let home = tempfile::tempdir().unwrap();
    let edited = |resumes, x| {
        let mut game = Game::stored_in(home.path(), resumes);
        game.drag(&[(2, 35), (x, 35)]);
        game.until_stored();
        game
    };
    let (first, second) = (edited(true, 2), edited(true, 3));
    let unsaved = [first.grid().clone(), second.grid().clone()];
    drop((first, second));
    drop(edited(false, 4));

    let mut game = Game::stored_in(home.path(), true);
    assert_eq!(game.grid().population(), 56);
    for board in unsaved {
        game.press("File");
        game.press("Earlier boards…");
        game.press("Open");
        game.until(|game| *game.grid() == board && !game.get::<Files>().is_writing());
        game.frames(2);
        game.send(Command::Show(Dialog::EarlierBoards));
        game.frames(2);
        game.press("Discard");
        game.press("Close");
    }
}

#[test]
fn a_disk_that_cannot_be_written_gives_a_notice_and_play_goes_on() {
    let home = tempfile::tempdir().unwrap();
    let obstacle = home.path().join("boards");
    fs::write(&obstacle, "").unwrap();
    let mut game = Game::stored_in(home.path(), true);
    game.click(4, 30);
    game.until(|game| game.has_notice("Cannot save the board"));
    game.press("Step");
    let grid = game.grid().clone();
    fs::remove_file(obstacle).unwrap();
    game.until_stored();
    drop(game);
    assert_eq!((grid.generation(), Game::stored_in(home.path(), true).grid()), (1, &grid));
}

#[test]
fn a_kept_selection_is_in_the_library_at_the_next_launch_until_it_is_removed() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path(), true);
    game.send(Command::Select(Some(Rect::at((0, 0), 40, 40))));
    game.frames(2);
    game.press("Keep…");
    game.fill("Name", "Both / of them");
    game.enter();
    game.until(|game| game.has_notice("is in the library"));
    let mut game = Game::stored_in(home.path(), true);
    game.press("Both / of them");
    game.press("Open alone");
    assert!(game.grid().has_same_cells(&library::demo().grid));
    game.press("Remove");
    assert!(!Game::stored_in(home.path(), true).shows("YOUR PATTERNS"));
    assert_eq!(files_in(&home.path().join("patterns/removed")).len(), 1);
}

#[test]
fn an_edit_that_lies_ahead_on_the_timeline_is_kept() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path(), true);
    game.press("Step");
    game.drag(&[(2, 35), (9, 35)]);
    let edited = game.grid().clone();
    game.press("Back");
    game.until_stopped();
    game.until_stored();
    drop(game);
    let mut game = Game::stored_in(home.path(), true);
    assert_eq!(*game.grid(), library::demo().grid);
    game.press("Step");
    assert_eq!(*game.grid(), edited);
}

#[test]
fn a_board_that_was_saved_with_losses_and_then_opened_over_is_kept() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path(), true);
    game.click(2, 35);
    let edited = game.grid().clone();
    game.send(Command::SaveTo(home.path().join("lossy.cells")));
    game.until(|game| game.has_notice("Saved"));
    game.send(Command::OpenAlone(Box::new(library::find("acorn").unwrap())));
    game.until(|game| !game.get::<Files>().is_writing());
    game.until_stored();
    drop(game);
    let mut game = Game::stored_in(home.path(), true);
    assert_eq!(game.grid().population(), 7);
    game.press("File");
    game.press("Earlier boards…");
    game.press("Open");
    game.until(|game| *game.grid() == edited);
}
