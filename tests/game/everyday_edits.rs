//! Selections of any shape, labels that go with cells, tiling, inverting, flood fill, and find and replace.

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyCode, KeyboardInput, NativeKeyCode};
use bevy::window::WindowEvent;
use petri::game::{
    Amendment, Board, CopiedText, EditCommand, ExportCommand, FileCommand, Find, FindCommand, TabCommand,
    Tiling, Tool, View, ViewCommand,
};
use petri::{Point, Rect, Transform};

use crate::harness::{Game, letter, points};
use crate::labels::cell_of;

const LABELLED: &str = "#C [[ LABEL 0 1 8 \"Here\" LABEL 20 0 8 \"Away\" ]]\nx = 3, y = 3\nbo$2bo$3o!";

fn looking_at(rle: &str) -> Game {
    let mut game = Game::with(rle);
    game.frames(2);
    game.send(ViewCommand::Look { at: Point::new(8, 2), cell_size: 14.0 });
    game
}

fn drag_with(game: &mut Game, key: &Key, path: &[(i64, i64)]) {
    let window = game.window;
    let key_code = KeyCode::Unidentified(NativeKeyCode::Unidentified);
    let input = |state| KeyboardInput {
        key_code,
        logical_key: key.clone(),
        state,
        text: None,
        repeat: false,
        window,
    };
    game.world().write_message(WindowEvent::KeyboardInput(input(ButtonState::Pressed)));
    game.drag(path);
    game.world().write_message(WindowEvent::KeyboardInput(input(ButtonState::Released)));
}

#[test]
fn a_selection_is_added_to_and_taken_from_and_edits_keep_to_it() {
    let mut game = looking_at("x = 9, y = 1\n9o!");
    let before = game.grid().clone();
    game.send(EditCommand::SetTool(Tool::Select));
    game.drag(&[(0, 0), (3, 0)]);
    drag_with(&mut game, &Key::Shift, &[(7, 0), (8, 1)]);
    drag_with(&mut game, &Key::Control, &[(1, -1), (2, 3)]);
    assert!(game.shows("9 × 2, 4 cells"));
    let row = |columns: &[i64], y: i64| points(columns.iter().map(|&x| (x, y)));
    let rest = row(&[1, 2, 4, 5, 6], 0);
    for (command, wanted) in [
        (EditCommand::Delete, rest.clone()),
        (EditCommand::Crop, row(&[0, 3, 7, 8], 0)),
        (EditCommand::Invert, &rest | &row(&[7, 8], 1)),
        (EditCommand::MoveCells(0, 5), &rest | &row(&[0, 3, 7, 8], 5)),
        (EditCommand::Transform(Transform::FlipVertical), &rest | &row(&[0, 3, 7, 8], 1)),
    ] {
        game.send(command.clone());
        assert_eq!(game.cells(), wanted, "{command:?}");
        game.send(EditCommand::Undo);
        assert_eq!(*game.grid(), before);
    }
    game.send(EditCommand::MoveCells(0, 5));
    game.send(EditCommand::Delete);
    assert_eq!(game.cells(), rest);
    game.send(EditCommand::Amend(Amendment::Take, Rect::at((-9, -9), 99, 99)));
    assert_eq!(game.get::<Board>().selection(), None);
}

#[test]
fn labels_go_with_cells_that_are_moved_turned_cut_and_pasted() {
    let mut game = looking_at(LABELLED);
    game.send(EditCommand::Select(Some(Rect::at((0, 0), 3, 3))));
    game.send(EditCommand::MoveCells(4, 1));
    game.send(EditCommand::Transform(Transform::RotateRight));
    assert_eq!([cell_of(&mut game, "Here"), cell_of(&mut game, "Away")], [Some((5, 1)), Some((20, 0))]);
    game.send(EditCommand::Undo);
    game.send(EditCommand::Undo);
    assert_eq!(cell_of(&mut game, "Here"), Some((0, 1)));
    game.send(EditCommand::Cut);
    assert_eq!(cell_of(&mut game, "Here"), None);
    assert!(game.get::<CopiedText>().0.contains("LABEL 0 1") && !game.get::<CopiedText>().0.contains("Away"));
    game.send(TabCommand::New);
    game.frames(2);
    game.send(EditCommand::Paste);
    game.click(3, 3);
    assert_eq!(cell_of(&mut game, "Here"), Some((2, 3)));
    game.send(EditCommand::Undo);
    assert_eq!((cell_of(&mut game, "Here"), game.grid().population()), (None, 0));
}

#[test]
fn select_all_takes_in_the_labels_beside_the_cells() {
    let mut game = looking_at(LABELLED);
    game.send(EditCommand::SelectAll);
    game.send(EditCommand::MoveCells(0, 2));
    assert_eq!(cell_of(&mut game, "Away"), Some((20, 2)));
}

#[test]
fn a_picture_has_the_labels_of_its_cells() {
    let folder = tempfile::tempdir().unwrap();
    let picture = |rle: &str| {
        let mut game = looking_at(rle);
        game.send(EditCommand::Select(Some(Rect::at((-3, -3), 9, 9))));
        game.send(ExportCommand::To(folder.path().join("picture.png")));
        game.until_idle();
        std::fs::read(folder.path().join("picture.png")).unwrap()
    };
    assert_ne!(picture(LABELLED), picture(&LABELLED.replace("Here", "Home")));
    assert_eq!(picture(LABELLED), picture(&LABELLED.replace("Away", "Home")));
}

#[test]
fn a_selection_is_tiled_with_its_cells_or_the_clipboard() {
    let mut game = looking_at("x = 2, y = 2\n2o$2o!");
    game.send(EditCommand::Select(Some(Rect::at((-4, 0), 14, 6))));
    game.press("More…");
    game.press("Tile the selection…");
    game.press("Tile");
    assert_eq!(game.grid().population(), 4 * 4 * 2);
    game.send(EditCommand::Undo);
    game.world().resource_mut::<CopiedText>().0 = "x = 3, y = 1\n3o!".into();
    game.press("More…");
    game.press("Tile the selection…");
    game.press("With the clipboard");
    game.press("Tile");
    assert_eq!(game.grid().population(), 9 * 2);
    game.send(EditCommand::Select(Some(Rect::at((-4, 0), 7, 1))));
    for (keeps_copies_whole, population) in [(true, 3), (false, 6)] {
        game.send(EditCommand::Tile(Tiling {
            uses_clipboard: true,
            keeps_copies_whole,
            gap_across: 1 + u32::from(keeps_copies_whole),
            gap_down: 0,
        }));
        assert_eq!(game.grid().cropped(Rect::at((-4, 0), 7, 1)).population(), population);
    }
}

#[test]
fn a_flood_fills_only_what_is_enclosed() {
    let mut game = looking_at("x = 5, y = 5\n2bo$bobo$o3bo$bobo$2bo!");
    game.send(EditCommand::SetTool(Tool::Flood));
    game.click(9, 4);
    assert!(game.has_notice("not enclosed"));
    game.click(2, 2);
    assert_eq!(game.grid().population(), 13);
    game.send(EditCommand::Undo);
    assert_eq!(game.grid().population(), 8);
}

#[test]
fn matches_are_counted_stepped_through_and_replaced() {
    let mut game = looking_at("x = 40, y = 3\n11bo26b2o$3o8bo8b3o15b2o$11bo!");
    let before = game.grid().clone();
    game.send(EditCommand::Select(Some(Rect::at((0, 0), 4, 3))));
    game.keys(&[Key::Control, Key::Shift, letter("f")]);
    game.until_idle();
    assert!(game.shows("3 matches"));
    game.keys(&[letter("j")]);
    assert!(game.shows("1 of 3 matches") && game.get::<View>().centre() == Point::new(11, 1));
    game.press("Delete this one");
    game.until_idle();
    assert!(game.shows("1 of 2 matches"));
    game.send(EditCommand::Undo);
    game.world().resource_mut::<CopiedText>().0 = "x = 5, y = 1\no3bo!".into();
    game.press("Replace with the clipboard");
    game.until_idle();
    game.press("Replace all");
    game.until_idle();
    let block = [(38, 0), (39, 0), (38, 1), (39, 1)];
    assert_eq!(
        game.cells(),
        points([(-1, 1), (3, 1), (11, -1), (11, 3), (19, 1), (23, 1)].into_iter().chain(block))
    );
    game.send(EditCommand::Undo);
    assert_eq!(*game.grid(), before);
    game.send(FindCommand::KeepToSelection(true));
    game.until_idle();
    assert!(game.shows("1 match"));
    game.send(FileCommand::OpenPattern(Box::new(before.translated(0, 50).into())));
    game.until_idle();
    assert!(game.shows("3 matches") && !game.shows("0 matches"));
    game.keys(&[Key::Escape]);
    assert!(!game.get::<Find>().is_open());
}
