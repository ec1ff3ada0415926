//! What a newcomer sees, and how the rest is found.

use bevy::input::keyboard::Key;
use bevy_egui::egui::accesskit::Role;
use egui_kittest::kittest::Queryable;
use petri::backwards::Grade;
use petri::game::{DailyCommand, Settings};
use petri::picture::Theme;

use crate::harness::{Game, letter};

#[test]
fn the_first_screen_has_the_controls_and_one_way_to_each_mode() {
    let home = tempfile::tempdir().unwrap();
    let game = Game::at_first_launch(home.path());
    for words in ["Start", "Stop", "Advance", "Tutorial", "Daily", "Duel", "Discover"] {
        assert!(game.shows(words), "{words}");
    }
    assert!(!game.shows("Search patterns") && !game.shows("Identify"));
    let buttons = game.panels.query_all_by_role(Role::Button).count();
    assert!(buttons <= 32, "a new control goes in a menu, or appears when it applies: {buttons}");
}

#[test]
fn in_the_daily_puzzle_its_own_actions_come_first() {
    let mut game = Game::new();
    game.send(DailyCommand::Practise(Grade::Easy));
    game.until(|game| game.shows("left to match"));
    game.keys(&[Key::Control, letter("k")]);
    game.frames(3);
    game.fill("What do you want to do?", "hint");
    game.enter();
    game.frames(2);
    assert!(game.shows("The cell with the question mark must be"));
}

#[test]
fn any_action_is_found_by_some_of_its_words() {
    let mut game = Game::new();
    game.keys(&[Key::Control, letter("k")]);
    game.frames(3);
    game.fill("What do you want to do?", "theme LIGHT");
    assert!(game.shows("Light theme") && !game.shows("Dark theme"));
    game.enter();
    game.frames(2);
    assert!(game.get::<Settings>().theme == Theme::Light && !game.shows("What do you want to do?"));
}

#[test]
fn a_level_is_found_by_its_name() {
    let mut game = Game::new();
    game.keys(&[Key::Control, letter("k")]);
    game.frames(3);
    game.fill("What do you want to do?", "standing still");
    game.enter();
    game.frames(2);
    assert_eq!(game.get::<petri::game::Attempt>().level.id, "four");
}
