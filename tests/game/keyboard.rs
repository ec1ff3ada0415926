//! Playing without a mouse, and what a screen reader is told.

use std::collections::HashSet;

use bevy::input::keyboard::Key as GameKey;
use bevy_egui::egui::Key;
use bevy_egui::egui::accesskit::{Action, Live};
use egui_kittest::kittest::{NodeT, Queryable};
use petri::backwards::Grade;
use petri::duel::{Move, Side};
use petri::game::{
    AppCommand, Attempt, Board, Command, Cursor, DailyCommand, DiscoveryCommand, DuelRecord, EditCommand,
    Pen, Picker, RulesCommand, Solving, TabCommand, Tool, View, enabled_commands,
};
use petri::{Point, Rect};

use crate::harness::{Game, letter, points};

fn go_to(game: &mut Game, cell: impl Into<Point>) {
    let goal = cell.into();
    for _ in 0..200 {
        let key = match game.get::<Cursor>().cell() {
            Some(at) if at == goal => return,
            Some(at) if at.x > goal.x => Key::ArrowLeft,
            Some(at) if at.x == goal.x && at.y > goal.y => Key::ArrowUp,
            Some(at) if at.x == goal.x => Key::ArrowDown,
            _ => Key::ArrowRight,
        };
        game.key(key);
    }
    panic!("the cursor never reached {goal:?}");
}

fn click(game: &mut Game, cell: impl Into<Point>) {
    go_to(game, cell);
    game.key(Key::Enter);
}

fn focused(game: &Game) -> Option<egui_kittest::Node<'_>> {
    game.panels.query_all_by(|node| node.is_focused() && !node.is_root()).next()
}

/// Presses Tab until this control has the focus, and then Enter.
fn tab_and_press(game: &mut Game, label: &str) {
    for _ in 0..300 {
        if focused(game).is_some_and(|node| node.accesskit_node().label().as_deref() == Some(label)) {
            game.key(Key::Enter);
            return game.frames(3);
        }
        game.key(Key::Tab);
    }
    panic!("Tab never reached {label}");
}

fn announces(game: &Game, words: &str) -> bool {
    game.panels.query_all_by_label_contains(words).any(|node| node.accesskit_node().live() != Live::Off)
}

fn empty_game() -> Game {
    let mut game = Game::new();
    game.send(EditCommand::Clear);
    game
}

#[test]
fn the_cursor_draws_and_its_cell_and_the_ending_are_announced() {
    let mut game = empty_game();
    go_to(&mut game, (22, 18));
    assert!(announces(&game, "x 22, y 18, empty"));
    game.key(Key::Enter);
    assert!(announces(&game, "x 22, y 18, alive") && !game.is_running());
    game.key(Key::Space);
    game.until(|game| announces(game, "It died out at generation 1"));
    tab_and_press(&mut game, "Back to my drawing");
    click(&mut game, (23, 18));
    assert_eq!(game.cells(), points([(22, 18), (23, 18)]));
    game.key(Key::Escape);
    game.key(Key::Enter);
    assert!(game.get::<Cursor>().cell().is_none() && game.get::<Board>().timeline().end() == 1);
}

#[test]
fn the_cursor_selects_moves_places_and_draws_lines() {
    let mut game = empty_game();
    game.send(EditCommand::SetPen(Pen::Line));
    click(&mut game, (20, 20));
    click(&mut game, (22, 20));
    assert_eq!(game.cells(), points([(20, 20), (21, 20), (22, 20)]));
    for _ in 0..2 {
        game.keys(&[GameKey::Shift, GameKey::ArrowLeft]);
    }
    assert_eq!(game.get::<Board>().selection(), Some(Rect::at((20, 20), 3, 1)));
    game.keys(&[GameKey::Control, letter("c")]);
    game.until_idle();

    game.send(EditCommand::SetTool(Tool::Select));
    click(&mut game, (21, 20));
    click(&mut game, (21, 22));
    game.keys(&[GameKey::Shift, GameKey::ArrowDown]);
    assert_eq!(game.cells(), points([(20, 23), (21, 23), (22, 23)]));
    game.keys(&[GameKey::Control, letter("v")]);
    game.until_idle();
    click(&mut game, (25, 15));
    assert!(game.grid().population() == 6 && [24, 26].iter().all(|&x| game.grid().is_alive((x, 15))));
}

#[test]
fn the_view_scrolls_with_the_cursor_and_the_pointer_takes_over() {
    let mut game = empty_game();
    click(&mut game, (90, 20));
    assert!(game.get::<View>().visible().contains(Point::new(90, 20)));
    game.click(80, 20);
    assert_eq!((game.get::<Cursor>().cell(), game.cells()), (None, points([(80, 20), (90, 20)])));
}

#[test]
fn a_level_a_puzzle_and_a_duel_are_played_by_keys_alone() {
    let mut game = Game::new();
    tab_and_press(&mut game, "Challenges");
    click(&mut game, (4, 2));
    assert!(announces(&game, "x 4, y 2, alive, tinted"));
    game.key(Key::Space);
    game.until(|game| announces(game, "3 of 3 stars"));
    game.frames(2);
    game.key(Key::Enter);
    game.frames(2);
    assert_eq!(game.get::<Attempt>().level.id, "just-right");
    for (key, id) in [(GameKey::PageDown, "crowded"), (GameKey::PageUp, "just-right")] {
        game.keys(&[key]);
        assert_eq!(game.get::<Attempt>().level.id, id);
    }

    game.send(DailyCommand::Practise(Grade::Easy));
    game.until_idle();
    while !game.get::<Solving>().is_solved() {
        let Solving { puzzle, marks, .. } = game.get::<Solving>();
        let hint = puzzle.hint(*marks).unwrap();
        click(&mut game, hint.cell.place());
        if !hint.is_alive {
            click(&mut game, hint.cell.place());
        }
    }
    assert!(announces(&game, "Solved!"));

    tab_and_press(&mut game, "Duel");
    let position = |game: &Game| game.get::<DuelRecord>().duel.position();
    while position(&game).ending().is_none() {
        let now = position(&game);
        let green_after =
            |&square: &_| now.with_move(Move::Kill(square)).unwrap().ticked().population(Side::Green);
        click(&mut game, now.squares_of(Side::Green).min_by_key(green_after).unwrap());
        game.key(Key::Space);
        game.until(|game| position(game).ending().is_some() || position(game).turn() == now.turn() + 2);
        game.frames(3);
    }
    assert!(announces(&game, "You lose"));
    game.key(Key::ArrowLeft);
    assert_eq!(game.grid().generation() + 1, position(&game).turn().into());
}

/// Presses Tab until it has come round, and checks each stop.
fn check_every_control(game: &mut Game, place: &str) {
    game.frames(4);
    let mut visited = HashSet::new();
    for _ in 0..600 {
        game.key(Key::Tab);
        let Some(node) = focused(game) else { continue };
        let name = node.accesskit_node().label().unwrap_or_default();
        assert!(name.chars().any(char::is_alphanumeric), "{place}: a control has no name: {node:?}");
        if !visited.insert(node.accesskit_node().id()) {
            break;
        }
        game.frames(2);
        let is_on_screen = |node: egui_kittest::Node| (0.0..850.0).contains(&node.rect().center().y);
        assert!(focused(game).is_some_and(is_on_screen), "{place}: {name} is out of sight");
    }
    assert!(!visited.is_empty(), "{place}");
    if game.panels.query_by_label("Close").is_none() {
        let controls = game
            .panels
            .query_all_by(|node| node.data().supports_action(Action::Click) && !node.is_disabled());
        let named = controls.filter(|node| node.accesskit_node().label().is_some());
        let missed: Vec<_> = named.filter(|node| !visited.contains(&node.accesskit_node().id())).collect();
        assert!(missed.is_empty(), "{place}: Tab misses {missed:?}");
    }
}

#[test]
fn tab_reaches_every_control_of_every_mode_and_each_has_a_name() {
    for mode in ["Sandbox", "Challenges", "Daily", "Duel", "Discover"] {
        let mut game = Game::new();
        game.send(TabCommand::New);
        game.send(RulesCommand::SetRule("LifeHistory".parse().unwrap()));
        game.send(EditCommand::TogglePens);
        game.send(EditCommand::Select(Some(Rect::at((0, 0), 3, 3))));
        game.press(mode);
        game.send(DiscoveryCommand::Stop);
        game.until_idle();
        check_every_control(&mut game, mode);
    }
}

#[test]
fn every_control_of_every_menu_and_dialog_has_a_name() {
    let mut game = Game::new();
    game.world().resource_mut::<Picker>().lacks_dialog = true;
    game.send(EditCommand::Select(Some(Rect::at((0, 0), 9, 9))));
    let opens_a_dialog =
        |command: &Command| matches!(command, Command::Dialog(_) | Command::Picker(_) | Command::Export(_));
    for command in enabled_commands(game.world()).into_iter().filter(opens_a_dialog) {
        game.send(command.clone());
        game.until_idle();
        check_every_control(&mut game, &format!("{command:?}"));
        game.send(AppCommand::Cancel);
    }
    for menu in ["File", "Edit", "View", "Help", "Board"] {
        let mut game = Game::new();
        game.press(menu);
        check_every_control(&mut game, menu);
    }
}

#[test]
fn a_pattern_is_found_in_the_library_and_placed_by_keys() {
    let mut game = empty_game();
    game.world().resource_mut::<petri::game::Settings>().shows_library = false;
    go_to(&mut game, (20, 20));
    game.keys(&[GameKey::Control, letter("f")]);
    game.frames(3);
    focused(&game).unwrap().type_text("gosper glider");
    game.frames(2);
    game.key(Key::ArrowDown);
    assert_eq!(focused(&game).unwrap().accesskit_node().label().as_deref(), Some("Gosper glider gun"));
    game.keys(&[GameKey::Control, letter("f")]);
    game.frames(3);
    game.key(Key::Enter);
    game.frames(3);
    click(&mut game, (21, 21));
    assert_eq!(game.grid().population(), 36);
}
