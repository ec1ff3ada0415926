//! Playing levels.

use std::sync::Arc;

use egui_kittest::kittest::Queryable;
use petri::challenge::{Level, Outcome, levels};
use petri::game::{
    AppCommand, Attempt, Board, ChallengeCommand, EditCommand, Hand, LibraryCommand, Mode, Playback,
    Progress, RulesCommand, RunCommand, Speed, TabCommand, View,
};
use petri::{Point, Rect, Soup, Symmetry, Transform, library};

use crate::harness::{Game, first_grid, points};

fn level(id: &str) -> Arc<Level> {
    Arc::clone(levels().iter().find(|level| level.id == id).unwrap())
}

fn playing(id: &str) -> Game {
    let mut game = Game::new();
    game.send(ChallengeCommand::Play(level(id)));
    game.frames(3);
    game
}

fn run_to_the_verdict(game: &mut Game) -> Outcome {
    let outcome = |game: &Game| game.get::<Attempt>().outcome().cloned();
    game.press("Start");
    game.until(|game| outcome(game).is_some() && game.get::<Playback>().seeking().is_none());
    game.frames(3);
    outcome(game).unwrap()
}

#[test]
fn the_tutorial_is_offered_once_and_its_stars_and_best_answer_are_kept() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path());
    game.press("Tutorial");
    game.click(5, 4);
    assert_eq!(run_to_the_verdict(&mut game), Outcome::Won { score: 1, stars: 3 });
    assert!(game.shows("3 of 3 stars") && game.grid().generation() == 1);
    game.press("Retry");
    game.click(5, 2);
    assert_eq!(run_to_the_verdict(&mut game), Outcome::Won { score: 2, stars: 2 });
    game.press("Next level");
    assert!(game.shows("all three ringed cells"));
    game.until_stored();
    drop(game);

    let mut game = Game::stored_in(home.path());
    assert!(!game.shows("New to Life?") && *game.grid() == first_grid());
    game.press("Challenges");
    assert!(game.shows("all three ringed cells") && game.shows("3 of 132 stars"));
    game.press("Too lonely");
    game.press("My best");
    assert_eq!(game.cells(), points([(3, 3), (4, 3), (5, 4)]));
}

#[test]
fn two_copies_add_up_their_stars_to_those_of_version_1() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("progress.json"), include_str!("stored/version-1/progress.json"))
        .unwrap();
    let copies = ["birth", "crowded"].map(|id| (Game::stored_in(home.path()), level(id)));
    for (mut game, level) in copies {
        game.send(ChallengeCommand::Play(Arc::clone(&level)));
        game.send(ChallengeCommand::Place(level.solution.clone()));
        run_to_the_verdict(&mut game);
        game.until_stored();
    }
    let game = Game::stored_in(home.path());
    assert_eq!(
        ["lonely", "birth", "crowded", "four"].map(|id| game.get::<Progress>().stars(&level(id))),
        [3, 3, 3, 0]
    );
}

#[test]
fn an_unfinished_answer_outlives_the_game() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path());
    game.send(ChallengeCommand::Play(level("block")));
    game.frames(3);
    game.click(2, 2);
    let placed = game.grid().clone();
    game.until_stored();
    let mut game = Game::after_a_crash(home.path());
    assert_eq!(*game.grid(), first_grid());
    game.send(ChallengeCommand::Play(level("block")));
    assert!(*game.grid() == placed && game.get::<Attempt>().answer == points([(2, 2)]));
}

#[test]
fn opening_a_pattern_leaves_the_level_and_keeps_its_answer() {
    let mut game = playing("block");
    game.click(2, 2);
    game.send(TabCommand::CloseCurrent);
    assert!(game.has_notice("Tabs are for the sandbox"));
    game.send(LibraryCommand::OpenAlone(Box::new(library::find("acorn").unwrap())));
    assert!(*game.get::<bevy::prelude::State<Mode>>() == Mode::Sandbox && game.grid().population() == 7);
    game.press("Challenges");
    assert_eq!(game.get::<Attempt>().answer, points([(2, 2)]));
}

#[test]
fn losing_says_why_retry_keeps_what_was_placed_and_any_level_can_be_skipped() {
    let mut game = playing("block");
    game.click(2, 2);
    let placed = game.grid().clone();
    game.send(RunCommand::SetSpeed(Speed::HYPER));
    run_to_the_verdict(&mut game);
    assert!(game.shows("4 cells are still alive") && game.grid().generation() == 3);
    assert_eq!(game.get::<Board>().timeline().end(), 3);
    game.press("Retry");
    assert!(*game.grid() == placed && !game.shows("still alive"));
    game.press("Hint");
    assert!(game.shows("Crowd two of them"));
    game.press("Skip");
    assert!(game.shows("both blocks"));
    game.press("Break the block");
    assert_eq!(*game.grid(), placed);
}

#[test]
fn no_way_of_editing_gets_round_the_limits() {
    let mut game = playing("block");
    game.click(2, 2);
    let legal = game.grid().clone();
    let stamp = |at: (i64, i64)| {
        commands![
            EditCommand::Hold(Box::new(library::find("blinker").unwrap())),
            EditCommand::HoverAt(at.into()),
            EditCommand::PutDown,
            AppCommand::Cancel,
        ]
    };
    let everything = || EditCommand::Select(Some(Rect::at((0, 0), 9, 9)));
    let tries = [
        commands![
            EditCommand::BeginStroke(Point::new(0, 0)),
            EditCommand::StrokeTo(Point::new(3, 3)),
            EditCommand::EndStroke
        ],
        commands![EditCommand::BeginStroke(Point::new(6, 5)), EditCommand::EndStroke],
        stamp((4, 9)),
        commands![EditCommand::Random],
        commands![RulesCommand::SetRule("B3/S".parse().unwrap())],
        commands![RulesCommand::SetEdges("P7,7".parse().unwrap())],
        commands![
            everything(),
            EditCommand::Delete,
            EditCommand::Cut,
            EditCommand::Transform(Transform::RotateRight)
        ],
        commands![everything(), EditCommand::Fill(Soup { percent: 0, symmetry: Symmetry::None, seed: 1 })],
        commands![EditCommand::Select(Some(Rect::at((2, 2), 1, 1))), EditCommand::Crop],
        commands![ChallengeCommand::Place(points([(0, 0)]))],
    ];
    for command in tries.into_iter().flatten() {
        game.send(command.clone());
        assert_eq!(*game.grid(), legal, "{command:?}");
    }
    game.send(EditCommand::Select(None));
    game.press("Step");
    game.click(5, 5);
    assert_eq!(*game.grid(), legal, "a click after a run only goes back to what was placed");
    game.drag(&[(3, 9), (4, 9), (5, 9), (6, 9)]);
    assert!(game.grid().population() == 7 && game.has_notice("budget is 3 cells"));
}

#[test]
fn a_stamp_is_picked_up_turned_placed_and_moved_with_the_mouse() {
    let mut game = playing("gap");
    game.click(8, 3);
    game.press("Rotate right");
    game.click(8, 3);
    assert!(game.shows("1 of 1 stamp") && matches!(run_to_the_verdict(&mut game), Outcome::Lost(_)));
    game.press("Retry");
    game.click(7, 3);
    assert!(game.shows("0 of 1 stamp") && game.get::<Hand>().ghost.is_some());
    game.press("Rotate left");
    game.click(5, 7);
    assert_eq!(run_to_the_verdict(&mut game), Outcome::Won { score: 1, stars: 3 });
}

#[test]
fn the_sandbox_is_left_as_it_was() {
    let mut game = Game::new();
    game.click(4, 30);
    game.press("Step");
    game.zoom(2.0);
    let grid = game.grid().clone();
    let view = game.get::<View>().clone();
    game.press("Challenges");
    game.click(5, 4);
    game.press("Skip");
    game.press("Sandbox");
    assert_eq!((game.grid(), game.get::<View>()), (&grid, &view));
    game.send(EditCommand::Undo);
    game.send(EditCommand::Undo);
    assert!(*game.grid() == first_grid() && !game.get::<Board>().can_undo());
}

#[test]
fn a_level_opens_from_a_file_and_a_faulty_one_names_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    let text = include_str!("../../assets/challenges/07-five.toml");
    let mut game = Game::new();
    std::fs::write(&path, text.replace("par = 2", "par = 9")).unwrap();
    game.drop_files(std::slice::from_ref(&path));
    game.until(|game| game.has_notice("line 8"));
    std::fs::write(&path, text.replace("Make it five", "My own")).unwrap();
    game.send(ChallengeCommand::Open(path));
    game.until(|game| game.shows("My own") && game.shows("YOUR OWN, AND SHARED"));
}

#[test]
fn the_buttons_for_a_stamp_in_hand_lie_beside_the_board() {
    let mut game = playing("not");
    game.press("Glider");
    let left_of = |label| game.panels.get_by_label(label).rect().left();
    assert!(game.get::<Hand>().ghost.is_some() && left_of("Rotate left") > left_of("Fit"));
}

fn win(game: &mut Game) {
    let solution = game.get::<Attempt>().level.solution.clone();
    game.send(ChallengeCommand::Place(solution));
    assert!(matches!(run_to_the_verdict(game), Outcome::Won { stars: 3, .. }));
}

#[test]
fn a_win_is_shown_at_its_generation_and_then_plays_on_behind_the_verdict() {
    let mut game = playing("take-off");
    game.send(RunCommand::SetSpeed(Speed::HYPER));
    win(&mut game);
    let Attempt { level, answer, .. } = game.get::<Attempt>();
    let decided_at = petri::challenge::judge(level, answer).unwrap().generation;
    game.frames(30);
    assert_eq!(game.grid().generation(), decided_at);
    game.frames(60);
    assert!((decided_at + 10..decided_at + 100).contains(&game.grid().generation()) && game.is_running());
    assert!(game.shows("3 of 3 stars"));
    game.until_stopped();
    assert_eq!(game.grid().generation(), decided_at, "once the glider is out of view");
}

#[test]
fn a_win_about_one_generation_stays_on_it() {
    let mut game = playing("crowded");
    win(&mut game);
    game.frames(200);
    assert!(game.grid().generation() == 1 && !game.is_running());
}

#[test]
fn the_tutorial_ends_in_the_sandbox_with_a_thing_to_try_and_the_drawing_there_is_kept() {
    let mut game = Game::new();
    game.click(4, 30);
    let drawing = game.grid().clone();
    game.send(ChallengeCommand::Play(level("take-off")));
    win(&mut game);
    game.press("Make your own");
    assert!(*game.get::<bevy::prelude::State<Mode>>() == Mode::Sandbox && game.grid().population() == 0);
    assert!(game.shows("Draw these five cells"));
    game.press("Or write your name");
    assert!(game.shows("Write with cells"));
    assert_eq!(game.grids_of_tabs()[0], drawing);
}

#[test]
fn an_answer_that_dies_before_the_verdict_still_gets_it() {
    let mut game = playing("blink");
    game.click(5, 4);
    assert!(matches!(run_to_the_verdict(&mut game), Outcome::Lost(_)));
    assert!(!game.is_running() && game.shows("Not yet"));
}

#[test]
fn after_a_click_in_the_first_level_it_is_the_ringed_cell_that_is_explained() {
    let mut game = playing("lonely");
    game.click(5, 4);
    game.frames(3);
    assert!(game.shows("Survives") && !game.shows("Dies of"));
}

#[test]
fn a_better_score_that_leaves_debris_says_so_and_takes_no_star_away() {
    let home = tempfile::tempdir().unwrap();
    let earned = r#"{"version": 2, "levels": {"spare-parts": {"stars": 3, "score": 6, "cells": []}}}"#;
    std::fs::write(home.path().join("progress.json"), earned).unwrap();
    let mut game = Game::stored_in(home.path());
    game.send(ChallengeCommand::Play(level("spare-parts")));
    game.send(ChallengeCommand::Place(points([(22, 7), (21, 8), (9, 9), (10, 9), (9, 10)])));
    assert!(matches!(run_to_the_verdict(&mut game), Outcome::Won { score: 5, stars: 1 | 2 }));
    assert!(game.shows("It leaves debris") && game.get::<Progress>().stars(&level("spare-parts")) == 3);
}
