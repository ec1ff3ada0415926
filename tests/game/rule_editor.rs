//! The rule editor, and recent rules.

use egui_kittest::kittest::Queryable;
use petri::game::{DraftCommand, EditCommand, RulesCommand};

use crate::harness::Game;

#[test]
fn transitions_are_switched_and_marked_for_the_selected_object() {
    let mut game = Game::with("x = 2, y = 2\n2o$2o!");
    game.send(EditCommand::SelectAll);
    game.press("Rule");
    game.press("Rule editor: every transition…");
    game.until_idle();
    assert!(
        ["S3a, needed", "B2a, forbidden", "It works under this rule"].iter().all(|words| game.shows(words))
    );
    game.press("B2i");
    game.press("S3a, needed");
    assert!(game.shows("It no longer works, because of S3a."));
    assert_eq!(game.grid().rule().to_string(), "B3/S23");
    game.press("Use this rule");
    assert_eq!(game.grid().rule().to_string(), "B2i3/S23-a");
    game.send(EditCommand::Undo);
    assert_eq!(game.grid().rule().to_string(), "B3/S23");
}

#[test]
fn marks_and_dying_states_are_kept_and_tables_are_refused() {
    for (before, after) in [("LifeHistory", "B36c/S23History"), ("B2/S/C3", "B26c/S/C3")] {
        let mut game = Game::with(&format!("x = 1, y = 1, rule = {before}\nA!"));
        game.send(DraftCommand::Open);
        game.frames(3);
        game.press("B6c");
        game.press("Use this rule");
        assert_eq!(*game.grid().rule(), after.parse().unwrap());
    }
    let mut game = Game::with("x = 1, y = 1, rule = WireWorld\nA!");
    game.send(DraftCommand::Open);
    assert!(game.has_notice("isotropic"));
}

#[test]
fn recent_rules_come_first_after_a_launch() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path());
    for rule in ["B2i3/S23-a", "B3678/S34678"] {
        game.send(RulesCommand::SetRule(rule.parse().unwrap()));
    }
    drop(game);
    let mut game = Game::stored_in(home.path());
    game.press("Rule");
    let tops = ["Day & Night", "B2i3/S23-a", "Life", "HighLife"]
        .map(|name| game.panels.get_by_label(name).rect().top());
    assert!(tops.is_sorted(), "{tops:?}");
}
