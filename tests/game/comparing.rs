//! Showing another tab, a typed zoom, and the minimap.

use bevy::input::keyboard::Key;
use petri::game::{CompareCommand, Comparing, FileCommand, TabCommand, Tabs, View, ViewCommand};
use petri::{Point, advance, format};

use crate::harness::{Game, letter};

const R_PENTOMINO: &str = "x = 3, y = 3\nb2o$2o$bo!";

#[test]
fn another_tab_follows_the_generation_and_is_never_changed() {
    let mut game = Game::with(R_PENTOMINO);
    let other = game.grid().clone();
    game.send(CompareCommand::Toggle);
    assert!(game.has_notice("second tab"));
    let with_a_block = format::read(b"x = 402, y = 3\nb2o397b2o$2o398b2o$bo!").unwrap();
    game.send(FileCommand::OpenPattern(Box::new(with_a_block)));
    game.send(CompareCommand::Toggle);
    game.frames(3);
    assert!(game.shows("4 cells differ."));
    for generation in [900, 30] {
        game.seek(generation);
        game.until_idle();
        assert_eq!(game.get::<Comparing>().other_grid(), Some(&advance(&other, generation).unwrap()));
        assert!(game.shows("4 cells differ."));
    }
    for layout in ["Below", "Underneath", "Link generations"] {
        game.press(layout);
    }
    assert_eq!(game.get::<Comparing>().other_grid(), Some(&other));
    let front = game.grid().clone();
    game.send(TabCommand::Cycle(1));
    assert_eq!((game.grid(), game.get::<Comparing>().other_grid()), (&other, Some(&front)));
    game.send(TabCommand::Close(game.get::<Tabs>().ids()[1]));
    game.frames(2);
    assert!(game.get::<Comparing>().other_grid().is_none() && !game.shows("differ"));
}

#[test]
fn the_same_pattern_in_two_places_can_be_lined_up() {
    let mut game = Game::with(R_PENTOMINO);
    game.send(FileCommand::OpenPattern(Box::new(game.grid().translated(40, -7).into())));
    game.send(CompareCommand::Toggle);
    game.frames(3);
    assert!(game.shows("10 cells differ."));
    game.press("Line up");
    game.seek(100);
    game.until_idle();
    assert!(game.shows("No cell differs."));
}

#[test]
fn a_stored_tab_is_read_to_be_compared() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path());
    game.click(3, 30);
    let drawing = game.grid().clone();
    game.send(TabCommand::New);
    game.click(1, 1);
    drop(game);
    let mut game = Game::stored_in(home.path());
    game.send(CompareCommand::Toggle);
    game.frames(2);
    assert_eq!(game.get::<Comparing>().other_grid(), Some(&drawing));
    drop(game);
    assert_eq!(Game::stored_in(home.path()).missing(&[drawing]), []);
}

#[test]
fn a_zoom_is_typed_as_pixels_or_as_gollys_scale() {
    let mut game = Game::with(R_PENTOMINO);
    for (text, size) in [("7", 7.0), ("1:16", 16.0), ("2^10:1", 1.0 / 1024.0), (" 1/4 ", 0.25)] {
        game.keys(&[Key::Shift, letter("z")]);
        game.fill("Scale", text);
        game.enter();
        assert!((game.get::<View>().cell_size() - size).abs() < 1e-9, "{text}");
    }
    game.keys(&[Key::Shift, letter("z")]);
    game.fill("Scale", "0");
    assert!(game.shows("above 0"));
}

#[test]
fn a_minimap_is_there_only_for_a_pattern_far_larger_than_the_view() {
    let mut game = Game::with("x = 5002, y = 2\n2o4998b2o$2o4998b2o!");
    game.frames(3);
    assert!(!game.shows("Minimap"));
    game.send(ViewCommand::Look { at: Point::new(0, 0), cell_size: 8.0 });
    game.frames(3);
    assert!(game.shows("Minimap"));
}
