//! Several documents at once.

use std::fs;

use bevy::input::keyboard::Key;
use bevy_egui::egui::{Event, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::Queryable;
use petri::cli::{Launch, LaunchPattern};
use petri::game::{
    Board, EditCommand, FileCommand, LibraryCommand, Playback, RunCommand, Speed, TabCommand, View,
    open_at_launch,
};
use petri::{Rect, library};

use crate::harness::{Game, first_grid, letter, points};

fn populations(game: &mut Game) -> Vec<u128> {
    game.grids_of_tabs().iter().map(petri::Grid::population).collect()
}

/// Three tabs with one, two and three cells, and the last in front.
fn three_tabs() -> Game {
    let mut game = Game::with("o!");
    for rle in ["2o!", "3o!"] {
        game.send(FileCommand::OpenPattern(Box::new(petri::format::read(rle.as_bytes()).unwrap())));
    }
    game.frames(3);
    game
}

#[test]
fn the_strip_is_there_only_with_a_second_tab() {
    let mut game = Game::new();
    assert!(!game.shows("Tab 1"));
    game.press("File");
    game.press("New tab");
    game.click(0, 0);
    assert!(
        game.panels.query_by_label("Tab 1: Glider and pulsar").is_some()
            && game.shows("Tab 2: Untitled, unsaved")
    );
    game.press("Close tab 1");
    assert!(!game.shows("Tab 1") && game.cells() == points([(0, 0)]));
}

#[test]
fn each_tab_has_its_own_timeline_undo_view_and_speed_and_is_paused_behind_another() {
    let mut game = Game::new();
    game.click(4, 30);
    game.zoom(2.0);
    let cell_size = game.get::<View>().cell_size();
    game.send(RunCommand::Start);
    game.until(|game| game.grid().generation() > 2);
    game.send(RunCommand::ChangeSpeed(-4));
    game.send(TabCommand::New);
    game.send(RunCommand::SetSpeed(Speed::HYPER));
    assert!(
        !game.get::<Board>().can_undo() && game.get::<Board>().timeline().end() == 0 && !game.is_running()
    );
    game.frames(200);
    assert_ne!(game.get::<View>().cell_size().to_bits(), cell_size.to_bits());
    game.press("Tab 1: Glider and pulsar, unsaved");
    assert!(
        game.grid().generation() < 6
            && !game.is_running()
            && game.get::<Playback>().speed() == Speed::SLOWEST
    );
    assert_eq!(game.get::<View>().cell_size().to_bits(), cell_size.to_bits());
    for _ in 0..2 {
        game.send(EditCommand::Undo);
    }
    assert_eq!(*game.grid(), first_grid());
}

#[test]
fn keys_switch_reorder_close_and_reopen() {
    let mut game = three_tabs();
    game.keys(&[Key::Control, Key::Tab]);
    assert_eq!(game.grid().population(), 1);
    game.keys(&[Key::Control, Key::Shift, Key::PageDown]);
    assert_eq!(populations(&mut game), [2, 1, 3]);
    game.keys(&[Key::Control, letter("w")]);
    assert_eq!((game.grid().population(), populations(&mut game)), (3, vec![2, 3]));
    game.keys(&[Key::Control, Key::Shift, Key::Tab]);
    assert_eq!(game.grid().population(), 2);
    game.keys(&[Key::Control, Key::Shift, letter("T")]);
    assert_eq!((game.grid().population(), populations(&mut game)), (1, vec![2, 1, 3]));
    game.keys(&[Key::Control, letter("t")]);
    assert_eq!(populations(&mut game), [2, 1, 3, 0]);
}

#[test]
fn a_tab_is_dragged_to_another_place_and_closed_by_the_middle_button() {
    let mut game = three_tabs();
    let tab = game.panels.get_by_label_contains("Tab 1").rect();
    let at = |places: f32| tab.center() + vec2(tab.width() * places, 0.0);
    let click = |places, button, pressed| Event::PointerButton {
        pos: at(places),
        button,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let moved = |places| Event::PointerMoved(at(places));
    let drag = [
        moved(0.0),
        click(0.0, PointerButton::Primary, true),
        moved(0.8),
        moved(2.0),
        click(2.0, PointerButton::Primary, false),
    ];
    for event in drag.into_iter().chain([
        moved(0.0),
        click(0.0, PointerButton::Middle, true),
        click(0.0, PointerButton::Middle, false),
    ]) {
        game.panels.event(event);
        game.frames(3);
    }
    assert_eq!(populations(&mut game), [3, 1]);
}

#[test]
fn cells_are_copied_between_tabs_but_a_selection_on_the_move_stays_behind() {
    let mut game = three_tabs();
    game.send(EditCommand::Select(Some(Rect::at((0, 0), 3, 1))));
    game.press("Copy");
    game.send(EditCommand::BeginSelecting((0, 0).into()));
    game.send(EditCommand::SelectTo((0, 5).into()));
    game.send(TabCommand::Cycle(1));
    game.send(EditCommand::EndSelecting);
    game.send(EditCommand::Paste);
    game.frames(3);
    game.click(1, 4);
    assert_eq!(game.cells(), points([(0, 0), (0, 4), (1, 4), (2, 4)]));
    assert_eq!(populations(&mut game), [4, 2, 3]);
}

#[test]
fn files_take_a_tab_each_but_for_an_untouched_one_and_are_not_opened_twice() {
    let folder = tempfile::tempdir().unwrap();
    let files = ["o!", "2o!", "3o!"].map(|rle| {
        let file = folder.path().join(format!("{}.rle", rle.trim_end_matches('!')));
        fs::write(&file, rle).unwrap();
        file
    });
    let mut game = Game::new();
    game.press("Step");
    game.drop_files(&files);
    game.until(|game| game.grid().population() == 3);
    game.drop_files(&files[1..2]);
    game.until(|game| game.grid().population() == 2);
    assert_eq!(populations(&mut game), [1, 2, 3]);
}

#[test]
fn patterns_named_at_launch_join_the_tabs_of_last_time() {
    let home = tempfile::tempdir().unwrap();
    Game::stored_in(home.path()).click(4, 30);
    let named =
        |name| LaunchPattern { pattern: library::find(name).unwrap(), file: None, is_from_library: true };
    let launch = Launch { patterns: vec![named("glider"), named("acorn")], ..Launch::default() };
    let mut game = Game::stored_in(home.path());
    open_at_launch(game.world(), &launch);
    assert_eq!(populations(&mut game), [54, 5, 7]);
}

#[test]
fn all_tabs_come_back_in_their_order_with_their_files() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path());
    game.click(4, 30);
    game.save_to(&home.path().join("mine.rle"));
    game.send(LibraryCommand::OpenAlone(Box::new(library::find("acorn").unwrap())));
    game.send(RunCommand::SetSpeed(Speed::HYPER));
    game.send(RunCommand::Step);
    game.send(TabCommand::Shift(-1));
    let grids = game.grids_of_tabs();
    drop(game);

    let mut game = Game::stored_in(home.path());
    assert!(
        game.panels.query_by_label("Tab 2: mine.rle").is_some()
            && game.get::<Playback>().speed() == Speed::HYPER
    );
    assert_eq!((game.grid().clone(), game.grids_of_tabs()), (grids[0].clone(), grids));
    game.send(TabCommand::Cycle(1));
    assert!(game.get::<Board>().is_saved() && game.get::<Playback>().speed() == Speed::default());
}
