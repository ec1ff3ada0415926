//! Making and sharing a level, and the help that a level gives.

use std::sync::Arc;

use egui_kittest::kittest::{NodeT, Queryable};
use petri::Rect;
use petri::challenge::{Outcome, levels};
use petri::game::{
    Attempt, ChallengeCommand, CopiedText, EditCommand, FileCommand, Playback, Progress, RunCommand, Speed,
};

use crate::harness::{Game, points};

fn run(game: &mut Game) -> Outcome {
    game.send(RunCommand::SetSpeed(Speed::from(9)));
    game.press("Start");
    game.until(|game| {
        game.get::<Attempt>().outcome().is_some() && game.get::<Playback>().seeking().is_none()
    });
    game.frames(3);
    game.get::<Attempt>().outcome().unwrap().clone()
}

fn playing(id: &str) -> Game {
    let mut game = Game::new();
    game.send(ChallengeCommand::Play(Arc::clone(levels().iter().find(|level| level.id == id).unwrap())));
    game.frames(3);
    game
}

#[test]
fn a_level_is_made_from_the_board_won_once_and_played_from_the_clipboard() {
    let mut game = Game::with("3o$b2o!");
    game.send(ChallengeCommand::BeginMaking);
    game.frames(2);
    assert!(game.shows("Mark the area"));
    for (area, button) in [
        (Rect::at((-2, -1), 6, 4), "Build in the selection"),
        (Rect::at((0, 0), 1, 1), "These are my answer"),
    ] {
        game.send(EditCommand::Select(Some(area)));
        game.press(button);
    }
    game.fill("Title", "Rock \"the\" block");
    game.press("Try it");
    assert!(!game.shows("Copy the level"));
    assert_eq!(run(&mut game), Outcome::Won { score: 1, stars: 3 });
    game.press("Copy the level");

    let mut friend = Game::new();
    friend.world().resource_mut::<CopiedText>().0.clone_from(&game.get::<CopiedText>().0);
    friend.send(FileCommand::OpenClipboard);
    friend.until(|friend| friend.has_notice("this is a level"));
    friend.send(ChallengeCommand::OpenClipboard);
    friend.until(|friend| friend.shows("Rock \"the\" block"));
    let level = &friend.get::<Attempt>().level;
    assert_eq!((level.par, friend.grid().population(), &level.solution), (1, 4, &points([(4, 3)])));
}

#[test]
fn a_level_of_ones_own_is_kept_with_its_stars_until_it_is_removed() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("levels.json"), include_str!("stored/version-2/levels.json")).unwrap();
    let mut game = Game::stored_in(home.path());
    let shared =
        include_str!("../../assets/challenges/07-five.toml").replace("title = \"", "title = \"Shared: ");
    game.world().resource_mut::<CopiedText>().0 = shared;
    game.send(ChallengeCommand::OpenClipboard);
    game.until(|game| game.shows("Shared: "));
    let level = game.get::<Attempt>().level.clone();
    game.send(ChallengeCommand::Place(level.solution.clone()));
    run(&mut game);
    game.until_stored();

    let mut game = Game::after_a_crash(home.path());
    game.press("Challenges");
    game.press(&level.title);
    assert_eq!(game.get::<Progress>().stars(&game.get::<Attempt>().level), 3);
    game.press("Remove");
    game.until_stored();

    let mut game = Game::after_a_crash(game.copied_home.as_ref().unwrap().path());
    game.press("Challenges");
    assert!(!game.shows("Shared: "));
    game.press("Finish the block");
    game.click(2, 2);
    assert!(matches!(run(&mut game), Outcome::Won { .. }) && game.shows("Copy the level"));
}

#[test]
fn a_gate_shows_the_case_that_fails_and_where() {
    let mut game = playing("and");
    assert!(matches!(run(&mut game), Outcome::Lost(_)) && game.get::<Attempt>().fault().is_none());
    game.press("Show that case");
    assert_eq!(game.get::<Attempt>().level.case, 1);
    run(&mut game);
    assert!(game.shows("where a signal arrived"));
    game.send(ChallengeCommand::Place(game.get::<Attempt>().level.solution.clone()));
    assert!(matches!(run(&mut game), Outcome::Won { .. }) && game.shows("proved to be the best"));
}

#[test]
fn hints_come_in_three_steps_and_wire_is_drawn_in_wireworld() {
    let mut game = playing("join");
    for (button, words) in
        [("Hint", "touch at a corner"), ("Show where", "dashed frame"), ("Show a part", "blue marks")]
    {
        assert!(!game.shows(words));
        game.press(button);
        assert!(game.shows(words));
    }
    for cell in game.get::<Attempt>().level.solution.clone() {
        game.click(cell.x, cell.y);
    }
    assert_eq!(run(&mut game), Outcome::Won { score: 4, stars: 3 });
}

#[test]
fn a_level_does_not_replace_another_of_its_title() {
    let mut game = Game::new();
    let text =
        include_str!("../../assets/challenges/07-five.toml").replace("title = \"", "title = \"Shared: ");
    for remark in ["# one", "# two"] {
        game.world().resource_mut::<CopiedText>().0 =
            text.replace("hint = \"", &format!("hint = \"{remark} "));
        game.send(ChallengeCommand::OpenClipboard);
        game.until_idle();
    }
    let title = game.get::<Attempt>().level.title.clone();
    let is_a_row =
        |node: &egui_kittest::Node| node.accesskit_node().role() == bevy_egui::egui::accesskit::Role::Button;
    assert_eq!(game.panels.get_all_by_label(&title).filter(is_a_row).count(), 2);
}
