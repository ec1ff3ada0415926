//! Writing with cells, and the preview of an export.

use petri::game::{EditCommand, ExportCommand, Hand, Picker, RulesCommand, RunCommand};

use crate::harness::Game;

#[test]
fn a_word_is_taken_in_hand_in_view_and_put_down_as_one_step() {
    let mut game = Game::new();
    game.send(EditCommand::Clear);
    game.press("Text");
    game.fill("Your text", "雪");
    assert!(game.shows("There is no letter for “雪”"));
    game.fill("Your text", "HELLO WORLD");
    game.press("Large");
    game.press("Take it to the board");
    let area = game.get::<Hand>().ghost.as_ref().unwrap().area();
    assert!(area.height() == 13 && game.has_in_view(area));
    game.click(20, 20);
    assert_eq!(game.grid().bounds().map(petri::Rect::width), Some(area.width()));
    game.send(EditCommand::Undo);
    assert_eq!(game.grid().population(), 0);
}

#[test]
fn under_another_rule_a_word_has_the_pens_state() {
    let mut game = Game::new();
    game.send(EditCommand::Clear);
    game.send(RulesCommand::SetRule("WireWorld".parse().unwrap()));
    game.world().resource_mut::<Hand>().state = Some(3);
    game.press("Text");
    game.fill("Your text", "T");
    game.enter();
    game.frames(3);
    game.click(20, 20);
    let states: Vec<u8> = game.grid().cells_in(petri::Rect::EVERYTHING).map(|(_, state)| state).collect();
    assert_eq!(states, [3; 11]);
}

#[test]
fn a_gif_has_the_size_speed_and_length_that_its_preview_gave() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::with("3o!");
    game.world().resource_mut::<Picker>().lacks_dialog = true;
    game.send(EditCommand::Select(Some(petri::Rect::at((-1, -2), 5, 5))));
    game.send(ExportCommand::PreviewAnimation);
    game.until(|game| game.shows("120 × 120 pixels"));
    assert!(game.shows("2.5 generations a second") && game.shows("2 generations, 0.8 s, a loop"));
    for choice in ["Double", "Fast", "30"] {
        game.press(choice);
    }
    game.until(|game| game.shows("240 × 240 pixels") && game.shows("30 generations, 4.8 s, a loop"));
    game.press("Choose a file…");
    assert!(game.shows("Export an animation"));

    // What is written is what was previewed, whatever the board has done since.
    game.send(EditCommand::Clear);
    game.send(RunCommand::Step);
    let file = folder.path().join("a.gif");
    game.send(ExportCommand::To(file.clone()));
    game.until(|game| game.has_notice("Exported"));
    let frames: Vec<_> =
        gif::Decoder::new(std::fs::File::open(file).unwrap()).unwrap().into_iter().flatten().collect();
    assert_eq!((frames.len(), frames[0].width, frames[0].delay), (30, 240, 16));
    assert_ne!(frames[0].buffer, frames[1].buffer);
}

#[test]
fn the_gif_of_a_drawing_begins_as_it_was_drawn_unless_asked() {
    let mut game = Game::new();
    game.drag(&[(5, 25), (14, 25)]);
    game.seek(77);
    game.send(ExportCommand::PreviewAnimation);
    game.frames(3);
    assert!(game.shows("generation 0"));
    game.press("As it is now");
    assert!(game.shows("generation 77"));
}
