//! The timeline, and undo.

use bevy::input::keyboard::Key;
use bevy_egui::egui::{Event, Modifiers, PointerButton, pos2};
use egui_kittest::kittest::Queryable;
use petri::game::{Board, Command, EditCommand, LibraryCommand, RunCommand, Speed};
use petri::{Grid, Point, advance, library};

use crate::harness::{Game, first_grid, letter};

fn settle(game: &mut Game, command: impl Into<Command>) -> Grid {
    game.send(command);
    game.until_stopped();
    game.grid().clone()
}

#[test]
fn back_and_a_typed_generation_are_exact_after_a_trillion() {
    let gun = library::find("gosper glider gun").unwrap();
    let mut game = Game::new();
    game.send(LibraryCommand::OpenAlone(Box::new(gun.clone())));
    settle(&mut game, RunCommand::Advance(1_000_000_000_000));
    game.press("Back");
    game.until_stopped();
    assert_eq!(*game.grid(), advance(&gun.grid, 999_999_999_999).unwrap());
    game.fill("Go to generation", "1,234,567");
    game.enter();
    game.until_stopped();
    assert_eq!(*game.grid(), advance(&gun.grid, 1_234_567).unwrap());
}

#[test]
fn a_drag_along_the_timeline_is_one_step_and_an_edit_there_starts_a_new_future() {
    let mut game = Game::new();
    settle(&mut game, RunCommand::Seek(100));
    let bar = game.panels.get_by_label("Timeline").rect();
    let at = |share: f32| pos2(bar.left() + 6.0 + (bar.width() - 12.0) * share, bar.center().y);
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let drag = [
        Event::PointerMoved(at(0.9)),
        button(at(0.9), true),
        Event::PointerMoved(at(0.6)),
        Event::PointerMoved(at(0.25)),
    ];
    for event in drag.into_iter().chain([button(at(0.25), false)]) {
        game.panels.event(event);
        game.frames(2);
        game.until_stopped();
    }
    assert_eq!(*game.grid(), advance(&first_grid(), 25).unwrap());
    assert_eq!(game.get::<Board>().timeline().end(), 100);
    game.click(3, 35);
    assert_eq!(game.get::<Board>().timeline().end(), 25);
    game.keys(&[Key::Control, letter("z")]);
    assert_eq!(game.get::<Board>().timeline().end(), 100);
    game.keys(&[Key::Control, letter("z")]);
    assert_eq!(game.grid().generation(), 100);
}

#[test]
fn a_stroke_on_a_running_board_is_one_step_and_is_replayed() {
    let mut game = Game::new();
    game.send(RunCommand::SetSpeed(Speed::from(6)));
    game.send(RunCommand::Start);
    game.frames(5);
    let before = game.grid().clone();
    game.send(EditCommand::BeginStroke(Point::new(2, 36)));
    for x in 3..20 {
        game.send(EditCommand::StrokeTo(Point::new(x, 36)));
    }
    game.send(RunCommand::Stop);
    let after = settle(&mut game, EditCommand::EndStroke);
    assert_eq!(settle(&mut game, EditCommand::Undo), before);
    game.send(EditCommand::Redo);
    settle(&mut game, RunCommand::Seek(0));
    assert_eq!(settle(&mut game, RunCommand::Advance(after.generation())), after);
}

#[test]
fn a_slow_seek_leaves_the_board_as_it_is_and_can_be_cancelled() {
    let mut game = Game::with("x = 512, y = 512, rule = B2/S:T512,512\n2o$bo$5bo$3b2obo!");
    let start = game.grid().clone();
    game.send(RunCommand::Seek(1 << 60));
    game.until(|game| game.shows("Computing generation 1.15e18"));
    game.frames(2);
    game.press("Cancel");
    assert!(!game.is_running() && *game.grid() == start);
}
