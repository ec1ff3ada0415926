//! Find a parent, Make it still and Find a pattern, in the game.

use petri::game::{
    AppCommand, Board, CursorCommand, EditCommand, ExportCommand, Hand, RunCommand, Solver, SolverCommand,
    SolverTask, TabCommand, Tool, ViewCommand,
};
use petri::solver::overcrowded_cells;
use petri::{Grid, Point, Rect, advance, tick};

use crate::harness::Game;

const HI: &str = "o3bob3o$o3bo2bo$5o2bo$o3bo2bo$o3bob3o!";

fn until_answered(game: &mut Game) {
    game.until(|game| !game.get::<Solver>().is_searching());
    game.frames(2);
}

fn open(rle: &str, task: SolverTask) -> Game {
    let mut game = Game::with(rle);
    game.send(ViewCommand::Look { at: Point::default(), cell_size: 12.0 });
    game.send(SolverCommand::Open(task));
    until_answered(&mut game);
    game
}

fn press_and_wait(game: &mut Game, label: &str) {
    game.press(label);
    until_answered(game);
}

#[test]
fn back_offers_a_parent_which_is_previewed_and_one_step_to_undo() {
    let mut game = Game::with(HI);
    let word = game.grid().clone();
    game.press("Back");
    press_and_wait(&mut game, "Find a parent");
    press_and_wait(&mut game, "2");
    let first = game.get::<Solver>().preview().unwrap().clone();
    press_and_wait(&mut game, "Another");
    let second = game.get::<Solver>().preview().unwrap().clone();
    assert!(first != second && *game.grid() == word);
    game.press("Accept");
    assert!(*game.grid() == second && game.shows("Press Step 2 times"));
    assert!(game.seek(2).has_same_cells(&word));
    game.send(EditCommand::Undo);
    game.send(EditCommand::Undo);
    assert_eq!(*game.grid(), word);
}

#[test]
fn the_gif_ends_on_the_pattern_however_often_one_goes_back() {
    let mut game = open("3o!", SolverTask::Parent);
    press_and_wait(&mut game, "Fewest cells");
    assert!(game.shows("Found a parent of 3 cells. That is the fewest."));
    game.press("Accept");
    game.seek(1);
    press_and_wait(&mut game, "Go further back");
    game.press("Accept");
    assert_eq!(game.get::<Board>().goal(), Some(2));
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("word.gif");
    game.press("Export the GIF…");
    game.send(ExportCommand::To(file.clone()));
    game.until_idle();
    let frames = gif::Decoder::new(std::fs::File::open(file).unwrap()).unwrap();
    assert_eq!(frames.into_iter().map(|frame| frame.unwrap().delay).collect::<Vec<_>>(), [60, 60, 300]);
}

#[test]
fn the_drawing_and_its_parent_both_outlive_a_quit() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path());
    game.send(EditCommand::Clear);
    game.drag(&[(10, 10), (14, 10)]);
    let drawing = game.grid().clone();
    game.send(SolverCommand::Open(SolverTask::Parent));
    until_answered(&mut game);
    game.press("Accept");
    let parent = game.grid().clone();
    game.send(AppCommand::Quit);
    drop(game);
    let mut game = Game::stored_in(home.path());
    assert_eq!(*game.grid(), parent);
    assert_eq!(game.missing(&[drawing]), []);
}

#[test]
fn a_selection_goes_back_beside_the_rest() {
    let mut game = Game::with("3o5b2o$obo5b2o$3o!");
    let board = game.grid().clone();
    game.send(EditCommand::Select(Some(Rect::at(board.bounds().unwrap().min(), 3, 3))));
    game.send(SolverCommand::Open(SolverTask::Parent));
    until_answered(&mut game);
    game.press("Accept");
    assert!(*game.grid() != board && tick(game.grid()).has_same_cells(&board));
}

#[test]
fn a_garden_of_eden_is_a_discovery_and_other_rules_are_named() {
    let full = open("x = 3, y = 1, rule = B3/S23:P3,1\n3o!", SolverTask::Parent);
    assert!(full.shows("You have found a Garden of Eden on this board!"));
    assert!(open("x = 2, y = 1, rule = WireWorld\nAB!", SolverTask::Still).shows("WireWorld has more"));
}

#[test]
fn making_it_still_adds_the_fewest_cells_once_accepted() {
    let mut game = open("4o!", SolverTask::Still);
    assert!(game.shows("with 6 cells added. That is the fewest.") && game.grid().population() == 4);
    game.press("Accept");
    assert!(game.grid().population() == 10 && tick(game.grid()).has_same_cells(game.grid()));
    game.send(SolverCommand::Open(SolverTask::Still));
    until_answered(&mut game);
    assert!(game.shows("It is still already."));
    game.send(EditCommand::Undo);
    assert_eq!(game.grid().population(), 4);
}

#[test]
fn a_pattern_has_its_period_its_move_and_its_painted_cells() {
    let mut game = open("x = 0, y = 0\n!", SolverTask::Pattern);
    game.fill("Period", "4");
    game.fill("Move right", "1");
    game.fill("Move down", "-1");
    game.click(0, 0);
    game.press("Dead");
    game.drag(&[(-1, -1), (-1, 0)]);
    game.drag(&[(1, -3), (1, 3)]);
    game.send(EditCommand::Undo);
    assert_eq!(game.grid().population(), 0);
    press_and_wait(&mut game, "Search");
    game.press("Accept");
    let ship = game.grid().clone();
    assert!(advance(&ship, 4).unwrap().has_same_cells(&ship.translated(1, -1)));
    assert!(ship.is_alive((0, 0)) && !ship.is_alive((-1, -1)) && !ship.is_alive((-1, 0)));
    assert_eq!(game.get::<Hand>().tool, Tool::Draw);
}

#[test]
fn none_fits_says_what_to_loosen() {
    let mut game = open("x = 0, y = 0\n!", SolverTask::Pattern);
    game.fill("Width", "2");
    game.click(-3, 0);
    press_and_wait(&mut game, "Search");
    assert!(game.shows("None fits. Try a larger box, fewer painted cells"));
}

#[test]
fn a_search_ends_with_escape_a_change_of_the_board_or_another_tab() {
    let endless_search = || {
        let mut game = open("o!", SolverTask::Pattern);
        game.fill("Width", "12");
        game.fill("Height", "12");
        game.fill("Period", "41");
        game.press("Search");
        assert!(game.get::<Solver>().is_searching());
        game
    };
    let mut game = endless_search();
    game.send(AppCommand::Cancel);
    game.until_idle();
    assert!(game.shows("stopped before it could tell"));
    game.send(AppCommand::Cancel);
    assert!(!game.get::<Solver>().is_open());

    let mut game = endless_search();
    game.send(RunCommand::Step);
    game.until_idle();
    assert!(game.get::<Solver>().is_open() && !game.get::<Solver>().is_searching());

    let mut game = endless_search();
    game.send(TabCommand::New);
    game.until_idle();
    assert!(!game.get::<Solver>().is_open() && game.get::<Hand>().tool == Tool::Draw);
}

#[test]
fn undo_brings_back_the_answer_that_a_stray_click_hid_and_enter_accepts_it() {
    let mut game = open(HI, SolverTask::Parent);
    let parent = game.get::<Solver>().preview().unwrap().clone();
    game.click(-9, -9);
    assert!(game.get::<Solver>().preview().is_none());
    game.send(EditCommand::Undo);
    game.send(CursorCommand::Press);
    assert!(*game.grid() == parent && !game.is_running());
}

#[test]
fn a_pattern_keeps_clear_of_the_cells_beside_its_box() {
    let mut game = Game::with("3o2b2o$5b2o!");
    let corner = game.grid().bounds().unwrap().min();
    game.send(EditCommand::Select(Some(Rect::at(corner.offset(-2, -2), 7, 5))));
    game.send(SolverCommand::Open(SolverTask::Pattern));
    game.press("Wipe");
    press_and_wait(&mut game, "Search");
    for _ in 0..5 {
        let answer = game.get::<Solver>().preview().unwrap();
        assert!(answer.bounds().unwrap().max().x <= corner.x + 2);
        press_and_wait(&mut game, "Another");
    }
    game.press("Accept");
    assert!(advance(game.grid(), 2).unwrap().has_same_cells(game.grid()));
}

#[test]
fn a_drawing_that_cannot_be_still_has_its_crowded_cells_marked() {
    let game = open(HI, SolverTask::Still);
    assert!(game.shows("The marked cells have too many neighbours"));
    // Each of these has three neighbours in a line, and a fourth.
    assert!(overcrowded_cells(game.grid()).has_same_cells(&Grid::from_cells([
        (1, 2),
        (3, 2),
        (7, 1),
        (7, 3)
    ])));
}
