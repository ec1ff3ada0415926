//! The duel, in the game.

use bevy::input::keyboard::Key;
use egui_kittest::kittest::Queryable;
use petri::duel::{Effect, Move, Position, Side, Square, Strength};
use petri::game::{AppCommand, DuelCommand, DuelRecord, EditCommand, Opponent, Table, Tool};

use crate::harness::Game;

fn position(game: &Game) -> Position {
    game.get::<DuelRecord>().duel.position()
}

fn click(game: &mut Game, square: Square) {
    let (x, y) = square.into();
    game.click(x, y);
}

fn until_turn(game: &mut Game, turn: u8) {
    game.until(|game| position(game).turn() == turn && *game.grid() == position(game).grid());
    game.frames(3);
}

#[test]
fn the_first_duel_teaches_previews_a_move_and_the_computer_replies() {
    let mut game = Game::new();
    game.press("Duel");
    let start = position(&game);
    assert!(game.shows("Click an orange cell") && *game.grid() == start.grid());
    let victim = start.squares_of(Side::Orange).next().unwrap();
    click(&mut game, victim);
    let next = start.with_move(Move::Kill(victim)).unwrap().ticked();
    assert!(
        game.shows(&format!("this move, Orange: {}", next.population(Side::Orange)))
            && position(&game) == start
    );
    game.press("Confirm");
    until_turn(&mut game, 2);
    assert!(game.shows("places a cell of your own"));
    game.press("Undo");
    assert_eq!((position(&game), game.grid()), (start, &start.grid()));
}

#[test]
fn a_duel_between_friends_is_resumed_and_replayed() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path());
    game.press("Duel");
    game.send(DuelCommand::New(Opponent::Friend));
    game.frames(3);
    let start = position(&game);
    for turn in 1..=2 {
        let now = position(&game);
        click(&mut game, now.squares_of(Side::Green).next().unwrap());
        game.send(AppCommand::Cancel);
        click(&mut game, now.empty_squares().next().unwrap());
        for own in now.squares_of(now.mover()).take(2) {
            click(&mut game, own);
        }
        game.keys(&[Key::Enter]);
        until_turn(&mut game, turn);
    }
    let now = position(&game);
    assert!(matches!(game.get::<DuelRecord>().duel.moves(), [Move::Place(..), Move::Place(..)]));
    game.until_stored();
    let mut game = Game::after_a_crash(home.path());
    game.press("Duel");
    assert_eq!(*game.grid(), now.grid());
    game.send(DuelCommand::Replay(0));
    assert!(*game.grid() == start.grid() && !game.get::<Table>().is_players_turn(game.get()));
    for (key, turn) in [(Key::ArrowRight, 1), (Key::ArrowLeft, 0), (Key::ArrowLeft, 0)] {
        game.keys(&[key]);
        assert_eq!(game.grid().generation(), turn);
    }
    game.press("Back to the game");
    assert_eq!(*game.grid(), now.grid());
    for opponent in ["Hard", "Easy"] {
        game.press(opponent);
    }
    game.press("Back to the game before");
    assert_eq!((game.grid(), game.get::<DuelRecord>().opponent), (&now.grid(), Opponent::Friend));
}

#[test]
fn a_stored_duel_opens() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("duel.json"), include_str!("stored/version-2/duel.json")).unwrap();
    let mut game = Game::stored_in(home.path());
    game.press("Duel");
    assert_eq!((position(&game).turn(), position(&game).population(Side::Green)), (2, 8));
}

#[test]
fn the_end_of_a_duel_says_who_won_and_why() {
    let mut game = Game::new();
    game.press("Duel");
    while position(&game).ending().is_none() {
        let now = position(&game);
        let green_after =
            |&square: &Square| now.with_move(Move::Kill(square)).unwrap().ticked().population(Side::Green);
        click(&mut game, now.squares_of(Side::Green).min_by_key(green_after).unwrap());
        game.keys(&[Key::Enter]);
        game.until(|game| position(game).ending().is_some() || position(game).turn() == now.turn() + 2);
        let turn = position(&game).turn();
        until_turn(&mut game, turn);
    }
    assert!(game.shows("You lose") && game.shows("Green has no cells left after"));
}

#[test]
fn a_duel_takes_clicks_whatever_was_in_hand_before_it() {
    let stamp = || EditCommand::Hold(Box::new(petri::Grid::from_cells([(0, 0), (1, 0)]).into()));
    for mode in ["Sandbox", "Challenges"] {
        for command in [stamp(), EditCommand::SetTool(Tool::Select), EditCommand::SetTool(Tool::Pan)] {
            let mut game = Game::new();
            game.press(mode);
            game.send(command.clone());
            game.press("Duel");
            let victim = position(&game).squares_of(Side::Orange).next().unwrap();
            click(&mut game, victim);
            game.keys(&[Key::Enter]);
            assert_eq!(game.get::<DuelRecord>().duel.moves(), [Move::Kill(victim)], "{command:?} in {mode}");
        }
    }
}

#[test]
fn pointing_at_a_cell_shows_both_counts_with_and_without_its_death() {
    let mut game = Game::new();
    game.press("Duel");
    let start = position(&game);
    let victim = start.squares_of(Side::Orange).next().unwrap();
    game.point_at(game.pixel_of(victim));
    game.frames(2);
    for side in [Side::Green, Side::Orange] {
        assert!(game.shows(&format!("no move, {side:?}: {}", start.ticked().population(side))));
        assert!(
            game.shows(&format!("this move, {side:?}: {}", start.without(victim).ticked().population(side)))
        );
    }
}

#[test]
fn suggest_says_why_and_is_only_for_the_weakest_opponents() {
    let mut game = Game::new();
    for opponent in [Opponent::Teacher, Opponent::Computer(Strength::Easy)] {
        game.send(DuelCommand::New(opponent));
        game.frames(3);
        let start = position(&game);
        game.press("Suggest");
        let best = game.get::<DuelRecord>().duel.choose(Strength::Medium).unwrap();
        let why = Effect::new(start, start.with_move(best).unwrap()).sentence();
        assert!(game.shows(&why) && why.contains("so green is") && why.ends_with("better off."), "{why}");
    }
    game.send(DuelCommand::New(Opponent::Computer(Strength::Hard)));
    game.send(DuelCommand::Suggest);
    game.keys(&[Key::Space]);
    assert!(!game.shows("Suggest") && position(&game).turn() == 0);
}

#[test]
fn the_replay_slider_stays_put_as_it_is_used() {
    let mut game = Game::new();
    game.press("Duel");
    game.press("Suggest");
    game.press("Confirm");
    until_turn(&mut game, 2);
    let slider = |game: &Game| game.panels.get_by_role(bevy_egui::egui::accesskit::Role::Slider).rect();
    let before = slider(&game);
    game.send(DuelCommand::Replay(0));
    game.frames(3);
    assert_eq!(slider(&game), before);
}
