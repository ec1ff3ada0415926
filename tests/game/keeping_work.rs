//! Only the player's own edit removes a drawing's cells.

use petri::game::{
    Board, ChallengeCommand, EditCommand, FileCommand, Hand, RulesCommand, RunCommand, TabCommand, Tool,
};

use crate::harness::{Game, points, soup};

const BLOCK: [(i64, i64); 4] = [(4, 34), (5, 34), (4, 35), (5, 35)];

/// The first board with a block drawn on it.
fn drawn_on(home: &tempfile::TempDir) -> Game {
    let mut game = Game::stored_in(home.path());
    game.drag(&[BLOCK[0], BLOCK[1], BLOCK[3], BLOCK[2]]);
    game
}

fn pick_up_block(game: &mut Game) {
    game.send(EditCommand::SetTool(Tool::Select));
    game.send(EditCommand::DoubleClick(BLOCK[0].into()));
    assert!(game.get::<Hand>().ghost.is_some());
}

#[test]
fn an_object_in_the_hand_is_still_in_its_place() {
    let home = tempfile::tempdir().unwrap();
    let mut game = drawn_on(&home);
    let drawing = game.grid().clone();
    pick_up_block(&mut game);
    game.until_stored();
    assert_eq!(*Game::after_a_crash(home.path()).grid(), drawing);
    game.send(ChallengeCommand::Enter);
    game.send(ChallengeCommand::Leave);
    assert_eq!(*game.grid(), drawing);
}

#[test]
fn it_lands_as_a_copy_in_another_tab_and_moves_on_its_own_board() {
    let home = tempfile::tempdir().unwrap();
    let mut game = drawn_on(&home);
    let drawing = game.grid().clone();
    pick_up_block(&mut game);
    game.send(TabCommand::New);
    game.send(EditCommand::Stamp);
    assert_eq!(game.cells(), points(BLOCK));
    game.send(TabCommand::Cycle(1));
    assert_eq!(*game.grid(), drawing);
    game.click(10, 36);
    assert!(!game.grid().is_alive(BLOCK[0]) && game.grid().is_alive((10, 36)));
    game.send(EditCommand::Undo);
    assert_eq!(*game.grid(), drawing, "the move is one step");
}

#[test]
fn a_pasted_pattern_whose_opening_is_undone_is_an_earlier_board() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path());
    game.send(FileCommand::OpenPattern(Box::new(soup(12, 1).into())));
    game.until_idle();
    let drawing = game.grid().clone();
    game.send(EditCommand::Undo);
    assert_ne!(*game.grid(), drawing);
    drop(game);
    assert_eq!(Game::stored_in(home.path()).missing(&[drawing]), []);
}

#[test]
fn what_leaves_the_board_by_no_edit_of_its_cells_is_an_earlier_board() {
    for commands in [
        commands![EditCommand::Clear],
        commands![EditCommand::Random],
        commands![RunCommand::Advance(30), EditCommand::Clear],
        commands![EditCommand::Clear, EditCommand::Undo, EditCommand::Redo],
        commands![RulesCommand::SetEdges("T8,8".parse().unwrap())],
    ] {
        let home = tempfile::tempdir().unwrap();
        let mut game = drawn_on(&home);
        let drawing = game.grid().clone();
        for command in commands.clone() {
            game.send(command);
            game.until_stopped();
        }
        assert!(game.has_notice("Earlier boards"));
        drop(game);
        let mut game = Game::stored_in(home.path());
        let earlier = game.earlier_boards();
        assert_eq!((earlier.len(), game.reopen(&earlier[0])), (1, drawing), "{commands:?}");
    }
}

#[test]
fn a_library_pattern_or_a_random_fill_is_kept_only_once_it_is_edited() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path());
    for command in commands![EditCommand::Random, RunCommand::Step, EditCommand::Random, EditCommand::Clear] {
        game.send(command);
    }
    game.send(EditCommand::Random);
    game.click(4, 4);
    let edited = game.grid().clone();
    game.send(EditCommand::Random);
    let earlier = game.earlier_boards();
    assert_eq!((earlier.len(), game.reopen(&earlier[0])), (1, edited));
}

#[test]
fn the_first_seed_and_the_edits_since_come_back_with_no_made_up_graph() {
    let home = tempfile::tempdir().unwrap();
    let mut game = drawn_on(&home);
    game.seek(10);
    game.drag(&[(30, 3), (32, 3)]);
    game.seek(20);
    game.send(EditCommand::Select(Some(petri::Rect::at((0, 30), 9, 9))));
    game.send(EditCommand::Delete);
    game.seek(30);
    game.click(36, 36);
    let generations = [0, 5, 10, 15, 20, 25, 30, 40];
    let before = generations.map(|generation| game.seek(generation));
    drop(game);

    let mut game = Game::stored_in(home.path());
    let samples = game.get::<Board>().trace().until(40).to_vec();
    assert!(petri::game::Sample::stretches(&samples).all(|stretch| stretch.len() == 1), "{samples:?}");
    assert_eq!(generations.map(|generation| game.seek(generation)), before);
}

#[test]
fn an_edit_in_the_past_keeps_the_later_edits_among_the_earlier_boards() {
    let home = tempfile::tempdir().unwrap();
    let mut game = drawn_on(&home);
    game.seek(10);
    game.drag(&[(30, 3), (32, 3)]);
    let later = game.grid().clone();
    game.seek(4);
    game.click(36, 36);
    drop(game);
    assert_eq!(Game::stored_in(home.path()).missing(&[later]), []);
}

#[test]
fn saving_the_last_edit_does_not_give_up_the_first_seed() {
    let home = tempfile::tempdir().unwrap();
    let mut game = drawn_on(&home);
    let seed = game.grid().clone();
    game.seek(10);
    game.click(36, 36);
    game.save_to(&home.path().join("last.rle"));
    game.send(TabCommand::CloseCurrent);
    assert_eq!(game.missing(&[seed]), []);
}
