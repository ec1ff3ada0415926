//! Quitting when the work cannot be stored.

use std::io;

use bevy::window::{WindowCloseRequested, WindowEvent};
use petri::format::{self, ReadOptions};
use petri::game::{AppCommand, ChallengeCommand, EditCommand, Picker, SettingsCommand, StoreWatch};
use petri::picture::Theme;

use crate::harness::Game;

fn without_file_dialogs(home: &tempfile::TempDir) -> Game {
    let mut game = Game::stored_in(home.path());
    game.world().resource_mut::<Picker>().lacks_dialog = true;
    game
}

/// The disk is full until the result is dropped.
fn fill_the_disk(home: &tempfile::TempDir) -> StoreWatch {
    StoreWatch::new(home.path(), |_| Err(io::ErrorKind::StorageFull.into()))
}

fn asks_at_quitting(game: &mut Game) -> bool {
    game.send(AppCommand::Quit);
    let has_quit = game.has_quit();
    game.frames(3);
    assert_ne!(has_quit, game.shows("Your work is not saved"));
    !has_quit
}

#[test]
fn quit_asks_and_saves_elsewhere() {
    let home = tempfile::tempdir().unwrap();
    let elsewhere = tempfile::tempdir().unwrap();
    let mut game = without_file_dialogs(&home);
    let _full = fill_the_disk(&home);
    game.click(4, 30);
    game.send(EditCommand::Clear);
    game.click(5, 30);
    let drawing = game.grid().clone();
    assert!(asks_at_quitting(&mut game) && game.shows("2 boards"));

    game.press("Save elsewhere…");
    game.fill("Path", &elsewhere.path().join("no/such/folder").display().to_string());
    game.enter();
    game.until(|game| game.shows("folder.zip"));
    assert!(!game.has_quit());

    game.press("Save elsewhere…");
    game.fill("Path", &elsewhere.path().join("work").display().to_string());
    game.panels.key_press(bevy_egui::egui::Key::Enter);
    game.until(Game::has_quit);
    let first = format::load(&elsewhere.path().join("work.zip"), &ReadOptions::default()).unwrap();
    assert_eq!(first.grid, drawing);
    assert!(matches!(first.warnings[..], [format::Warning::MoreInZip { others: 1, .. }]));
}

#[test]
fn closing_the_window_asks_too_and_trying_again_quits_once_there_is_room() {
    let home = tempfile::tempdir().unwrap();
    let mut game = without_file_dialogs(&home);
    let full = fill_the_disk(&home);
    game.click(4, 30);
    let drawing = game.grid().clone();
    let window = game.window;
    game.world().write_message(WindowEvent::WindowCloseRequested(WindowCloseRequested { window }));
    game.frames(3);
    game.press("Try again");
    assert!(!game.has_quit() && game.shows("Your work is not saved"));
    drop(full);
    game.press("Try again");
    assert!(game.has_quit());
    assert_eq!(*Game::after_a_crash(home.path()).grid(), drawing);
}

#[test]
fn it_asks_about_an_answer_to_a_level_but_not_about_a_setting() {
    let home = tempfile::tempdir().unwrap();
    let mut game = without_file_dialogs(&home);
    let _full = fill_the_disk(&home);
    game.send(SettingsCommand::SetTheme(Theme::Light));
    assert!(!asks_at_quitting(&mut game));

    let home = tempfile::tempdir().unwrap();
    let mut game = without_file_dialogs(&home);
    let _full = fill_the_disk(&home);
    game.send(ChallengeCommand::Play(
        petri::challenge::levels().iter().find(|level| level.id == "block").unwrap().clone(),
    ));
    game.frames(3);
    game.click(2, 2);
    assert!(asks_at_quitting(&mut game));
    game.press("Quit anyway");
    assert!(game.has_quit());
}
