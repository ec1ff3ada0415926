//! Users' text is kept whole and shown shortened.

use bevy::input::keyboard::Key;
use petri::game::{Board, CopiedText, EditCommand, FileCommand, TabCommand, Tool};

use crate::harness::Game;

#[test]
fn megabytes_of_words_are_kept_whole_and_stop_neither_play_nor_a_launch() {
    let home = tempfile::tempdir().unwrap();
    let long = "ab ".repeat(1 << 20) + "end";
    let mut game = Game::stored_in(home.path());
    game.world().resource_mut::<CopiedText>().0 =
        format!("#N {long}\n#O {long}\n#C {long}\n#C [[ LABEL 0 0 8 \"{long}\" ]]\nx = 3, y = 1\n3o!");
    game.send(FileCommand::OpenClipboard);
    game.until_idle();
    let info = game.get::<Board>().info().clone();
    assert!(info.name.as_ref() == Some(&long) && game.get::<Board>().title().ends_with("ab end"));
    assert!(game.get::<Board>().title().chars().count() <= 200);

    game.send(EditCommand::SetTool(Tool::Label));
    game.frames(2);
    game.keys(&[Key::Escape]);
    game.press("File");
    game.press("Name, author and comments…");
    assert!(game.shows("too long to edit here"));
    game.press("Apply");
    game.send(TabCommand::New);
    drop(game);

    let mut game = Game::stored_in(home.path());
    game.send(TabCommand::Cycle(1));
    game.send(TabCommand::CloseCurrent);
    let earlier = game.earlier_boards();
    game.reopen(&earlier[0]);
    assert!(*game.get::<Board>().info() == info);
}
