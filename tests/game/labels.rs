//! Labels on the board.

use std::fs;

use bevy_egui::egui::{self, Pos2};
use egui_kittest::kittest::Queryable;
use petri::game::{Board, EditCommand, RunCommand, Tool, View};

use crate::harness::{Game, letter};

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";

fn point_of(game: &Game, cell: (i64, i64)) -> Pos2 {
    game.pixel_of(cell).as_vec2().to_array().into()
}

/// Presses on the first cell and releases on the last, as the panels see it.
fn drag(game: &mut Game, path: &[(i64, i64)]) {
    let points: Vec<Pos2> = path.iter().map(|&cell| point_of(game, cell)).collect();
    let button = |pos, pressed| egui::Event::PointerButton {
        pos,
        pressed,
        button: egui::PointerButton::Primary,
        modifiers: egui::Modifiers::NONE,
    };
    let mut events = vec![egui::Event::PointerMoved(points[0]), button(points[0], true)];
    events.extend(points[1..].iter().map(|&point| egui::Event::PointerMoved(point)));
    events.push(button(points[points.len() - 1], false));
    for event in events {
        game.panels.event(event);
        game.frames(1);
    }
    game.frames(3);
}

/// The cell under the middle of a label, if it is drawn.
pub fn cell_of(game: &mut Game, text: &str) -> Option<(i64, i64)> {
    game.send(EditCommand::SetTool(Tool::Label));
    game.frames(3);
    let middle = game.panels.query_by_label(text)?.rect().center();
    let cell = game.get::<View>().cell_at([middle.x.into(), middle.y.into()].into());
    Some((cell.x, cell.y))
}

#[test]
fn a_label_is_added_moved_reworded_and_removed_and_each_step_can_be_undone() {
    let mut game = Game::with(GLIDER);
    let glider = game.grid().clone();
    game.press("Edit");
    game.press("Add or change labels");
    game.click(4, 5);
    drag(&mut game, &[(4, 5)]);
    game.fill("Label text", "A \"glider\"");
    game.enter();
    assert_eq!(game.get::<Board>().info().comments, [r#"[[ LABEL 4 5 28 "A “glider”" ]]"#]);
    drag(&mut game, &[(4, 5), (1, 5), (-3, 7)]);
    assert_eq!(cell_of(&mut game, "A “glider”"), Some((-3, 7)));
    drag(&mut game, &[(-3, 7)]);
    game.fill("Label text", "Ship");
    game.press("Apply");
    game.press("Ship");
    game.press("Remove the label");
    assert_eq!((game.get::<Board>().info().comments.len(), game.grid()), (0, &glider));
    for (text, cell) in [("Ship", (-3, 7)), ("A “glider”", (-3, 7)), ("A “glider”", (4, 5))] {
        game.send(EditCommand::Undo);
        assert_eq!(cell_of(&mut game, text), Some(cell));
    }
    game.press("Done");
    game.click(4, 5);
    assert!(game.grid().is_alive((4, 5)), "the pen draws under a label");
}

#[test]
fn a_label_keeps_its_cell_through_edits_runs_files_and_autosave() {
    let home = tempfile::tempdir().unwrap();
    let first = home.path().join("first.rle");
    fs::write(&first, format!("#C [[ LABEL 1 6 8 \"Here\" ]]\n{GLIDER}")).unwrap();
    let mut game = Game::stored_in(home.path());
    game.drop_files(&[first]);
    game.until_idle();
    game.click(-5, -4);
    game.send(RunCommand::Seek(8));
    game.until_stopped();
    assert_eq!(cell_of(&mut game, "Here"), Some((1, 6)));
    game.until_stored();
    assert_eq!(cell_of(&mut Game::after_a_crash(home.path()), "Here"), Some((1, 6)));
    for name in ["later.rle", "later.mc"] {
        let file = home.path().join(name);
        game.save_to(&file);
        assert!(fs::read_to_string(&file).unwrap().contains("[[ LABEL 1 6 8 \"Here\" ]]"), "{name}");
        let mut other = Game::new();
        other.drop_files(&[file]);
        other.until_idle();
        assert_eq!(cell_of(&mut other, "Here"), Some((1, 6)), "{name}");
    }
}

#[test]
fn a_files_labels_count_from_its_first_row_and_column_even_if_they_are_empty() {
    let mut game = Game::with("#C [[ LABEL 1 0 8 \"Corner\" ]]\nx = 5, y = 4\n3$2b3o!");
    assert_eq!(cell_of(&mut game, "Corner"), Some((1, 0)));
}

#[test]
fn a_level_has_no_labels() {
    let mut game = Game::new();
    game.press("Challenges");
    game.keys(&[letter("l")]);
    assert!(game.has_notice("Labels are for the sandbox") && !game.shows("Click to add a label"));
}
