//! The selection, the clipboard, the ghost and the library.

use bevy::input::keyboard::Key;
use petri::game::{Board, EditCommand, FileCommand, Hand, RulesCommand, RunCommand};
use petri::{Rect, advance, library};

use crate::harness::{Game, first_grid, letter, points};

/// An L, selected with an empty column beside it.
fn with_a_selection(edges: &str) -> Game {
    let mut game = Game::new();
    game.send(EditCommand::Clear);
    game.send(RulesCommand::SetEdges(edges.parse().unwrap()));
    game.frames(3);
    game.drag(&[(10, 10), (10, 12), (11, 12)]);
    game.press("Select");
    game.drag(&[(12, 12), (10, 10)]);
    game
}

#[test]
fn a_selection_shows_its_size_and_can_be_moved_turned_and_flipped() {
    let mut game = with_a_selection("P40,40");
    assert!(game.shows("3 × 3, 4 cells"));
    game.drag(&[(11, 11), (15, 15), (21, 11)]);
    let moved = points([(20, 10), (20, 11), (20, 12), (21, 12)]);
    assert_eq!(
        (game.cells(), game.get::<Board>().selection()),
        (moved.clone(), Some(Rect::at((20, 10), 3, 3)))
    );
    game.press("Rotate right");
    assert_eq!(game.cells(), points([(20, 10), (21, 10), (22, 10), (20, 11)]));
    game.keys(&[letter("<")]);
    assert_eq!(game.cells(), moved);
    game.keys(&[letter("x")]);
    assert_eq!(game.cells(), points([(22, 10), (22, 11), (22, 12), (21, 12)]));
}

#[test]
fn a_move_off_the_board_loses_nothing() {
    let mut game = with_a_selection("P40,40");
    let before = game.cells();
    game.drag(&[(11, 11), (0, 11)]);
    assert!(game.cells() == before && game.has_notice("does not fit") && game.get::<Hand>().ghost.is_none());
}

#[test]
fn a_paste_floats_can_be_nudged_and_wraps() {
    let mut game = with_a_selection("T40,40");
    game.press("Cut");
    game.keys(&[Key::Control, letter("v")]);
    let pixel = game.pixel_of((20, 38));
    game.point_at(pixel);
    game.frames(2);
    game.keys(&[Key::ArrowDown]);
    assert_eq!(game.cells(), points([]));
    game.click(20, 38);
    assert_eq!(game.cells(), points([(19, 38), (19, 39), (19, 0), (20, 0)]));
}

#[test]
fn a_paste_adds_overwrites_or_toggles() {
    let old = [(10, 10), (10, 11), (10, 12), (11, 12)];
    let new = [(9, 10), (9, 11), (9, 12), (10, 12)];
    let both = &points(old) | &points(new);
    for (mode, cells) in [("Add", both), ("Overwrite", points(new)), ("Toggle", &points(old) ^ &points(new))]
    {
        let mut game = with_a_selection("P40,40");
        game.press("Copy");
        game.send(EditCommand::Paste);
        game.press(mode);
        game.click(10, 11);
        assert_eq!(game.cells(), cells, "{mode}");
    }
}

#[test]
fn the_clipboard_holds_rle_and_an_empty_one_gets_a_message() {
    let mut game = with_a_selection("P40,40");
    game.send(EditCommand::Paste);
    game.until(|game| game.has_notice("empty"));
    game.press("Copy");
    game.send(FileCommand::OpenClipboard);
    game.until(|game| game.cells() == points([(0, 0), (0, 1), (0, 2), (1, 2)]));
}

#[test]
fn a_fill_can_be_made_again_from_its_seed() {
    let fill = |seed: &str| {
        let mut game = with_a_selection("P40,40");
        game.drag(&[(2, 8), (21, 27)]);
        game.press("Fill…");
        game.press("Left and right");
        game.fill("Seed", seed);
        game.press("Fill");
        game.cells()
    };
    let cells = fill("1970");
    assert!(cells.len() > 80 && cells.iter().all(|cell| cells.contains(&(23 - cell.x, cell.y).into())));
    assert!(fill("1970") == cells && fill("1971") != cells);
}

#[test]
fn a_library_pattern_is_found_stamped_in_another_phase_or_opened_alone() {
    let mut game = Game::new();
    game.send(EditCommand::Clear);
    game.fill("Search patterns", "NORTON toad");
    assert!(!game.shows("Pulsar"));
    game.press("Toad");
    game.press("Next phase");
    game.click(20, 20);
    let toad = library::find("toad").unwrap();
    let stamped = game.grid().bounds().unwrap();
    let next = advance(&toad.grid, 1).unwrap().bounds().unwrap();
    assert_eq!((stamped.width(), stamped.height(), game.cells().len()), (next.width(), next.height(), 6));
    assert!(game.shows("Found by Simon Norton"));
    game.press("Open alone");
    assert_eq!(*game.grid(), toad.grid);
}

#[test]
fn panels_fold_away_and_come_back() {
    let mut game = Game::new();
    game.press("Fold the library");
    game.press("Fold the details");
    assert!(!game.shows("Toad") && !game.shows("Population"));
    game.press("Library");
    game.press("Generation 0 · 53 cells · Details");
    assert!(game.shows("Toad") && game.shows("Population"));
}

#[test]
fn holding_a_selection_still_on_a_running_board_changes_nothing() {
    let mut game = Game::new();
    game.send(EditCommand::SelectAll);
    game.send(RunCommand::Start);
    game.send(EditCommand::BeginSelecting((20, 8).into()));
    game.frames(30);
    game.send(EditCommand::EndSelecting);
    assert_eq!(*game.grid(), advance(&first_grid(), game.grid().generation()).unwrap());
}

#[test]
fn a_selection_of_the_whole_plane_loses_no_cell_to_a_flip() {
    let mut game = Game::with("3o$o!");
    game.send(EditCommand::Select(Some(Rect::EVERYTHING)));
    game.keys(&[letter("x")]);
    assert_eq!(game.cells(), points([(0, 0), (1, 0), (2, 0), (2, 1)]));
}
