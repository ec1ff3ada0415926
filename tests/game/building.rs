//! A builder's tools.

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyCode, KeyboardInput};
use bevy::math::DVec2;
use bevy::prelude::MouseButton;
use bevy::window::WindowEvent;
use petri::game::{Board, EditCommand, Ghost, Hand, Part, Pen, Tool, View, ViewCommand};
use petri::{Grid, Point, Rect, Symmetry, advance, library};

use crate::harness::{Game, letter, points};

fn game_with(rle: &str) -> Game {
    let mut game = Game::with(rle);
    game.send(ViewCommand::Look { at: Point::default(), cell_size: 12.0 });
    game
}

fn selection(game: &Game) -> Option<Rect> {
    game.get::<Board>().selection()
}

/// Both clicks fall in one frame, so that a slow machine cannot part them.
fn double_click(game: &mut Game, x: i64, y: i64) {
    game.point_at(game.pixel_of((x, y)));
    let button = MouseButton::Left;
    let window = game.window;
    for state in [ButtonState::Pressed, ButtonState::Released].repeat(2) {
        let click = bevy::input::mouse::MouseButtonInput { button, state, window };
        game.world().write_message(WindowEvent::MouseButtonInput(click));
    }
    game.frames(2);
}

#[test]
fn only_the_selection_or_only_the_rest_advances() {
    let mut game = game_with("3o5b3o!");
    game.send(EditCommand::Select(Some(Rect::at((0, -1), 3, 2))));
    game.keys(&[Key::Shift, Key::Space]);
    assert_eq!(game.cells(), points([(0, 0), (1, 0), (2, 0), (9, -1), (9, 0), (9, 1)]));
    game.keys(&[Key::Control, Key::Space]);
    assert_eq!(game.cells(), points([(1, -1), (1, 0), (9, -1), (9, 0), (9, 1)]));
    assert!(game.has_notice("Lost 1 cell over"));
    game.press("More…");
    game.press("Advance either by more…");
    game.fill("Generations", "1e9");
    game.press("The selection");
    game.until(|game| game.grid().population() == 3);
    game.send(EditCommand::AdvancePart(Part::Outside, 3));
    assert!(game.cells() == points([(8, 0), (9, 0), (10, 0)]) && game.grid().generation() == 0);
}

#[test]
fn a_spaceship_in_hand_goes_both_ways_along_its_lane() {
    let placed_after = |keys: &[&[Key]]| {
        let mut game = game_with("o!");
        game.send(EditCommand::Clear);
        game.send(EditCommand::Hold(Box::new(library::find("glider").unwrap())));
        for keys in keys {
            game.keys(keys);
        }
        game.click(5, 5);
        game.grid().clone()
    };
    let on: &[Key] = &[letter("p")];
    let back: &[Key] = &[Key::Shift, letter("P")];
    let plain = placed_after(&[]);
    assert!(placed_after(&[on; 5]).has_same_cells(&advance(&plain, 5).unwrap()));
    assert!(advance(&placed_after(&[back; 7]), 7).unwrap().has_same_cells(&plain));
    assert_eq!(placed_after(&[&[letter("r")]]), placed_after(&[&[letter(">")]]));
    let mut game = Game::new();
    game.send(EditCommand::Hold(Box::new(library::find("acorn").unwrap())));
    game.keys(back);
    assert!(game.has_notice("Only a spaceship or an oscillator"));
}

#[test]
fn a_selection_is_typed_shrunk_nudged_and_dragged_by_its_edges() {
    let mut game = game_with("2o$2o!");
    game.press("Edit");
    game.press("Select by position and size…");
    for (field, text) in [("Left", "-3"), ("Top", "-2"), ("Width", "0"), ("Height", "1e1")] {
        game.fill(field, text);
    }
    assert!(game.shows("Must be at least 1"));
    game.fill("Width", "8");
    game.enter();
    game.frames(3);
    assert_eq!(selection(&game), Some(Rect::at((-3, -2), 8, 10)));
    game.keys(&[letter("s")]);
    game.keys(&[Key::Shift, Key::ArrowRight]);
    assert_eq!(game.cells(), points([(1, 0), (2, 0), (1, 1), (2, 1)]));
    game.keys(&[Key::Control, Key::Shift, Key::ArrowDown]);
    assert_eq!(
        (selection(&game), game.grid().bounds()),
        (Some(Rect::at((1, 1), 2, 2)), Some(Rect::at((1, 0), 2, 2)))
    );
    game.send(EditCommand::SetTool(Tool::Select));
    let edge = game.pixel_of((2, 1)) + DVec2::new(7.0, 0.0);
    game.drag_pixels(MouseButton::Left, &[edge, edge + DVec2::new(36.0, 24.0)]);
    assert_eq!(selection(&game), Some(Rect::at((1, 1), 5, 2)));
}

#[test]
fn the_view_goes_to_a_typed_cell() {
    let mut game = game_with("o!");
    game.keys(&[Key::Control, letter("g")]);
    game.frames(2);
    game.fill("x", "-1e12");
    game.fill("y", "77");
    game.enter();
    game.frames(30);
    assert_eq!(game.get::<View>().centre(), Point::new(-1_000_000_000_000, 77));
}

#[test]
fn a_double_click_picks_up_one_object_and_escape_puts_it_back() {
    for tool in [Tool::Draw, Tool::Select] {
        let mut game = game_with("2ob2o$2ob2o!");
        let board = game.grid().clone();
        game.send(EditCommand::SetTool(tool));
        double_click(&mut game, 3, 1);
        let held = game.get::<Hand>().ghost.as_ref().map(Ghost::area);
        assert_eq!((held, game.grid()), (Some(Rect::at((3, 0), 2, 2)), &board), "{tool:?}");
        game.keys(&[Key::Escape]);
        assert!(*game.grid() == board && game.get::<Hand>().ghost.is_none());
        double_click(&mut game, 3, 1);
        game.send(EditCommand::Undo);
        assert!(*game.grid() == board && game.get::<Hand>().ghost.is_none());
        double_click(&mut game, 3, 1);
        game.click(8, 6);
        assert_eq!(
            game.grid().erased(Rect::at((0, 0), 2, 2)),
            Grid::from_cells([(8, 5), (9, 5), (8, 6), (9, 6)])
        );
        double_click(&mut game, -9, 9);
        assert!(game.grid().population() == 8 && game.get::<Hand>().ghost.is_none());
    }
}

#[test]
fn shift_keeps_the_stamp_in_hand() {
    let mut game = game_with("o!");
    game.send(EditCommand::Hold(Box::new(library::find("block").unwrap())));
    for (state, x) in [(ButtonState::Pressed, 4), (ButtonState::Pressed, 8), (ButtonState::Released, 12)] {
        let key_code = KeyCode::ShiftLeft;
        let window = game.window;
        let shift =
            KeyboardInput { key_code, logical_key: Key::Shift, state, text: None, repeat: false, window };
        game.world().write_message(WindowEvent::KeyboardInput(shift));
        game.click(x, 4);
    }
    assert!(game.grid().population() == 13 && game.get::<Hand>().ghost.is_none());
}

#[test]
fn lines_rectangles_and_symmetry_are_each_one_step() {
    let mut game = game_with("o!");
    assert!(!game.shows("Rectangle"));
    game.press("Edit");
    game.press("Lines, rectangles and symmetry");
    game.press("Line");
    game.drag(&[(2, 2), (9, 0), (4, 4)]);
    assert_eq!(game.cells(), points([(0, 0), (2, 2), (3, 3), (4, 4)]));
    game.send(EditCommand::Undo);
    game.press("Rectangle");
    game.send(EditCommand::BeginStroke(Point::new(2, 2)));
    game.point_at(game.pixel_of((5, 4)));
    game.send(EditCommand::StrokeTo(Point::new(5, 4)));
    assert!(game.grid().population() == 1);
    game.send(EditCommand::EndStroke);
    assert_eq!((game.grid().population(), game.grid().is_alive((3, 3))), (11, false));
    game.send(EditCommand::Undo);
    game.send(EditCommand::SetPen(Pen::Freehand));
    game.send(EditCommand::SetSymmetry(Symmetry::QuarterTurn));
    game.click(3, 1);
    assert_eq!(game.cells(), points([(0, 0), (3, 1), (-1, 3), (-3, -1), (1, -3)]));
    game.send(EditCommand::Undo);
    game.send(EditCommand::Select(Some(Rect::at((0, 0), 4, 3))));
    game.send(EditCommand::SetSymmetry(Symmetry::BothMirrors));
    game.click(5, 3);
    assert_eq!(game.cells(), points([(0, 0), (5, 3), (-2, 3), (5, -1), (-2, -1)]));
}

#[test]
fn the_name_author_and_comments_are_saved_stored_and_undone() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path());
    let before = game.get::<Board>().info().clone();
    game.press("File");
    game.press("Name, author and comments…");
    for (field, text) in [("Name", "Mine"), ("Author", " Me "), ("Comments", "One\nTwo")] {
        game.fill(field, text);
    }
    game.press("Apply");
    let info = game.get::<Board>().info().clone();
    assert_eq!((info.name.as_deref(), info.author.as_deref()), (Some("Mine"), Some("Me")));
    assert!(info.comments == ["One", "Two"] && !game.get::<Board>().is_saved());
    game.until_stored();
    assert_eq!(*Game::after_a_crash(home.path()).get::<Board>().info(), info);
    let file = home.path().join("mine.rle");
    game.save_to(&file);
    assert_eq!(petri::format::read(&std::fs::read(file).unwrap()).unwrap().info, info);
    game.send(EditCommand::Undo);
    assert_eq!(*game.get::<Board>().info(), before);
}
