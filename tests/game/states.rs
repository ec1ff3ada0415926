//! The palette, and marks.

use std::fs;

use bevy::input::keyboard::Key;
use petri::format::{self, ReadOptions};
use petri::game::{EditCommand, FileCommand, RulesCommand, RunCommand, TabCommand};
use petri::{Rect, Rule};

use crate::harness::{Game, letter};

fn rule(name: &str) -> Rule {
    name.parse().unwrap()
}

/// A game with these cells at the origin.
fn game_with(rule: &str, cells: &str) -> Game {
    let mut options = ReadOptions::default();
    options.keep_marks = true;
    let text = format!("x = 0, y = 0, rule = {rule}\n{cells}!");
    let mut game = Game::new();
    game.send(FileCommand::OpenPattern(Box::new(format::read_with(text.as_bytes(), &options).unwrap())));
    game.frames(3);
    game
}

/// The states of the first cells of the top row.
fn row<const N: usize>(game: &Game) -> [u8; N] {
    std::array::from_fn(|x| game.grid().state((x as i64, 0)))
}

#[test]
fn the_palette_is_there_only_with_more_than_two_states() {
    let mut game = game_with("Life", "o");
    game.keys(&[letter("0")]);
    game.keys(&[letter("e")]);
    game.click(1, 0);
    assert!(!game.shows("Draw state") && !game.shows("Eyedropper"));
    game.send(RulesCommand::SetRule(rule("/2/256")));
    game.frames(3);
    game.press("Draw state 255");
    game.click(2, 0);
    game.send(RulesCommand::SetRule(rule("/2/3")));
    assert!(game.has_notice("1 cell had a state that this rule lacks"));
    game.click(3, 0);
    assert_eq!(row(&game), [1, 1, 0, 1]);
}

#[test]
fn a_state_is_picked_by_square_by_number_and_by_eyedropper_and_every_pen_draws_it() {
    let mut game = game_with("LifeSuper", "F");
    game.press("Draw state 4");
    assert!(game.shows("4 · marked, dead"));
    game.drag(&[(1, 0), (2, 0)]);
    game.keys(&[letter("1"), letter("3")]);
    game.click(2, 0);
    game.press("Eyedropper");
    game.click(0, 0);
    game.press("Edit");
    game.press("Lines, rectangles and symmetry");
    game.press("Line");
    game.drag(&[(3, 0), (5, 0)]);
    game.click(4, 0);
    assert_eq!(row(&game), [6, 4, 13, 6, 0, 6]);
}

#[test]
fn a_selection_is_filled_and_a_state_is_replaced_in_it_or_everywhere() {
    let mut game = game_with("WireWorld", "ACC.C");
    let replace = |game: &mut Game, [from, to]: [u8; 2], button| {
        game.press("Replace…");
        game.press(&format!("From {from}"));
        game.press(&format!("To {to}"));
        game.press(button);
    };
    game.send(EditCommand::Select(Some(Rect::at((2, 0), 2, 1))));
    replace(&mut game, [3, 2], "Replace in the selection");
    assert_eq!(row(&game), [1, 3, 2, 0, 3]);
    replace(&mut game, [0, 1], "Replace in the selection");
    assert_eq!(row(&game), [1, 3, 2, 1, 3]);
    game.press("Draw state 3");
    game.press("Fill selection");
    assert_eq!(row(&game), [1, 3, 3, 3, 3]);
    game.press("Deselect");
    replace(&mut game, [3, 0], "Replace everywhere");
    assert_eq!(row(&game), [1, 0, 0, 0, 0]);
}

#[test]
fn a_board_keeps_a_history_loses_its_envelope_and_goes_back() {
    let mut game = game_with("Life", "3o");
    game.press("Edit");
    game.press("Keep a history, with marks");
    game.send(RunCommand::Step);
    game.until_stopped();
    assert_eq!((row(&game), *game.grid().rule()), ([2, 1, 2], rule("LifeHistory")));
    game.press("Clear envelope");
    assert_eq!(row(&game), [0, 1, 0]);
    game.send(EditCommand::Undo);
    game.keys(&[letter("h")]);
    assert_eq!((row(&game), *game.grid().rule()), ([0, 1, 0], Rule::LIFE));
    assert!(game.has_notice("2 cells had only marks"));
}

#[test]
fn objects_are_listed_under_every_family_of_rules() {
    let mut game = game_with("LifeHistory", "CAB$AED$3B");
    game.press("Identify");
    game.until(|game| game.shows("xs4_33") && game.shows("Block") && game.shows("Rules from B/S3a to"));
    for (rule, cells, words) in [
        ("LifeHistory", "2A2.F$2A", "Still life of 1"),
        ("LifeInvestigator", "2A$2A", "Block"),
        ("WireWorld", ".BACC$C4.C$.4C", "Oscillator, period 10"),
        ("345/2/4", "ABC$ABC", "Spaceship, c orthogonal"),
        ("R2,C2,S6-9,B7-8", "3o$3o$3o", "Still life of 9"),
    ] {
        let mut game = game_with(rule, cells);
        game.until(|game| game.shows(words));
    }
}

#[test]
fn explain_speaks_of_a_tables_states_by_name() {
    let mut game = game_with("WireWorld", "BAC");
    game.press("Explain");
    game.point_at(game.pixel_of((2, 0)));
    game.frames(3);
    assert!(game.shows("Changes") && game.shows("1 × head"));
}

#[test]
fn a_library_pattern_for_another_rule_opens_under_that_rule() {
    let mut game = Game::new();
    game.fill("Search patterns", "wireworld");
    game.press("WireWorld diodes");
    assert_eq!(*game.grid().rule(), rule("WireWorld"));
}

#[test]
fn a_double_click_picks_an_object_up_with_its_marks() {
    let mut game = game_with("LifeHistory", "CA$AE");
    game.press("Select");
    game.click(0, 0);
    game.click(0, 0);
    game.click(2, 0);
    assert_eq!(row(&game), [0, 0, 3, 1]);
}

#[test]
fn marks_are_kept_in_opening_and_in_pasting_on_the_plain_rule() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("marked.rle");
    fs::write(&file, "x = 3, y = 1, rule = LifeHistory\nCDA!").unwrap();
    let mut game = Game::new();
    game.drop_files(&[file]);
    game.until_idle();
    game.send(EditCommand::SelectAll);
    game.press("Copy");
    let paste_under = |game: &mut Game, name| {
        game.send(TabCommand::New);
        game.send(RulesCommand::SetRule(rule(name)));
        game.frames(3);
        // An empty board would take the paste's rule.
        game.send(EditCommand::BeginStroke((0, 5).into()));
        game.send(EditCommand::EndStroke);
        game.keys(&[Key::Control, letter("v")]);
        game.click(1, 0);
        (row(game), *game.grid().rule())
    };
    assert_eq!(paste_under(&mut game, "Life"), ([3, 4, 1], rule("LifeHistory")));
    game.send(EditCommand::Undo);
    assert_eq!((game.grid().population(), *game.grid().rule()), (1, Rule::LIFE));
    assert_eq!(paste_under(&mut game, "B36/S23"), ([1, 0, 1], rule("B36/S23")));
    assert!(game.has_notice("1 cell had a state that this rule lacks"));
}
