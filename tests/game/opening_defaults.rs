//! What a pattern brings with it when it is pasted or opened, and what it leaves alone.

use std::fs;

use petri::cli::Launch;
use petri::game::{
    CopiedText, EditCommand, FileCommand, PickerCommand, Playback, RunCommand, Speed, TabCommand, Tabs,
    open_at_launch,
};

use crate::harness::{Game, soup};

fn paste(game: &mut Game, text: &str) {
    game.world().resource_mut::<CopiedText>().0 = text.into();
    game.send(EditCommand::Paste);
    game.until_idle();
    game.send(EditCommand::PutDown);
}

#[test]
fn a_paste_into_an_empty_tab_brings_the_rule_and_board_that_it_names() {
    for (header, world) in [
        ("x = 3, y = 1, rule = B36/S23", "B36/S23"),
        ("x = 3, y = 1, rule = B36/S23:P30,20", "B36/S23:P30,20"),
        ("x = 3, y = 1", "B38/S23:T9,9"),
    ] {
        let mut game = Game::with("x = 0, y = 0, rule = B38/S23:T9,9\n!");
        paste(&mut game, &format!("{header}\n3o!"));
        assert_eq!((game.grid().rule_string().as_str(), game.grid().population()), (world, 3));
        paste(&mut game, "x = 1, y = 1, rule = B2/S\no!");
        assert_eq!(game.grid().rule_string(), world, "a board with cells keeps its rule");
    }
}

#[test]
fn a_copy_from_another_tab_brings_its_rule() {
    let mut game = Game::new();
    game.send(TabCommand::New);
    game.send(TabCommand::Cycle(1));
    game.send(FileCommand::OpenPattern(Box::new(soup(8, 1).with_rule("B36/S23".parse().unwrap()).into())));
    for command in
        commands![EditCommand::SelectAll, EditCommand::Copy, TabCommand::Cycle(1), EditCommand::Paste]
    {
        game.send(command);
    }
    assert_eq!((game.grid().rule_string().as_str(), game.grid().population()), ("B36/S23", 0));
}

#[test]
fn a_rule_file_gets_a_tab_of_its_own() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("Mine.rule");
    fs::write(
        &file,
        "@RULE Mine\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n",
    )
    .unwrap();
    let mut game = Game::stored_in(home.path());
    game.click(4, 30);
    let drawing = game.grid().clone();
    game.drop_files(&[file]);
    game.until_idle();
    assert_eq!((game.grid().rule_string().as_str(), game.get::<Tabs>().ids().len()), ("Mine", 2));
    assert_eq!(game.grids_of_tabs()[0], drawing);
}

#[test]
fn an_opened_pattern_starts_at_a_speed_that_can_be_watched() {
    let mut game = Game::new();
    // The first takes the untouched tab, and the second gets a new one.
    for seed in 0..2 {
        game.send(RunCommand::SetSpeed(Speed::HYPER));
        game.send(FileCommand::OpenPattern(Box::new(soup(8, seed).into())));
        assert_eq!(game.get::<Playback>().speed().to_string(), "60 gen/s");
    }
    game.send(TabCommand::Cycle(1));
    assert_eq!(game.get::<Playback>().speed(), Speed::HYPER);
}

#[test]
fn a_file_that_failed_at_the_launch_is_named_in_a_notice() {
    let mut launch = Launch::default();
    launch.failures.push("cannot read bad.rle".into());
    let game = Game::in_window(1360, 850, 1.0, |app| open_at_launch(app.world_mut(), &launch));
    assert!(game.has_notice("Cannot read bad.rle"));
}

#[test]
fn an_export_asks_before_the_ending_that_it_adds_replaces_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("board.png");
    fs::write(&file, "mine").unwrap();
    let mut game = Game::new();
    game.send(PickerCommand::Choose(petri::game::PICTURE, folder.path().join("board")));
    game.until_idle();
    assert!(game.shows("already there") && fs::read(&file).unwrap() == b"mine");
    game.press("Replace");
    game.until(|game| game.has_notice("Exported"));
    assert!(fs::read(&file).unwrap().starts_with(b"\x89PNG"));
}
