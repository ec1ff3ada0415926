//! A drawing dies or settles, a card says so, and the player goes again.

use egui_kittest::kittest::Queryable;
use petri::game::{Board, EditCommand, RulesCommand, RunCommand, Speed, TabCommand, View};
use petri::{Grid, Rect};

use crate::harness::{Game, points};

const BACK: &str = "Back to my drawing";

fn draw(game: &mut Game, cells: &[(i64, i64)]) -> Grid {
    game.send(EditCommand::Clear);
    for &(x, y) in cells {
        game.click(x, y);
    }
    game.grid().clone()
}

fn start_until(game: &mut Game, words: &str) {
    game.press("Start");
    game.until(|game| game.shows(words));
    game.frames(3);
}

#[test]
fn a_drawing_that_dies_stops_says_why_and_comes_back() {
    let mut game = Game::new();
    let drawing = draw(&mut game, &[(10, 10), (11, 11), (12, 12)]);
    start_until(&mut game, "It died out at generation 2");
    assert!(!game.is_running() && game.grid().generation() == 2);
    assert!(game.shows("these had too few. Try three cells in a row"));
    game.press(BACK);
    assert!(*game.grid() == drawing && !game.shows("It died out"));
}

#[test]
fn start_stops_at_the_very_generation_at_any_speed_step_and_rule() {
    let diehard = "6bo$2o$bo3b3o!";
    for (rule, generation) in [("B3/S23", 130), ("LifeHistory", 130), ("B/S/40", 39)] {
        for notch in [9, 12, 14, Speed::HYPER.notch()] {
            for step in [1_u128, 100] {
                let mut game = Game::with(diehard);
                game.send(RulesCommand::SetRule(rule.parse().unwrap()));
                game.send(RunCommand::SetFixedStep(step.try_into().unwrap()));
                game.send(RunCommand::SetSpeed(notch.into()));
                game.send(RunCommand::Start);
                game.until_stopped();
                let end = game.get::<Board>().timeline().end();
                assert_eq!([game.grid().generation(), end], [generation; 2], "{rule} {notch} {step}");
            }
        }
    }
}

#[test]
fn advance_ends_on_its_own_generation_and_start_replays_an_edit_after_a_death() {
    let mut game = Game::new();
    draw(&mut game, &[(10, 10)]);
    game.send(RunCommand::Advance(9));
    game.until_stopped();
    game.until(|game| game.shows("It died out at generation 1"));
    assert_eq!(game.grid().generation(), 9);

    // Erasing is no death, so what is drawn next stays at its generation.
    draw(&mut game, &[(10, 10), (11, 10), (12, 10)]);
    game.seek(4);
    game.drag(&[(10, 10), (12, 10)]);
    game.drag(&[(20, 20), (22, 20)]);
    assert_eq!(game.grid().generation(), 4);
    game.seek(0);
    game.send(RunCommand::Start);
    game.until(|game| game.grid().generation() == 8);
    assert_eq!(game.cells(), points([(20, 20), (21, 20), (22, 20)]));
}

#[test]
fn a_stroke_on_a_dead_board_begins_a_drawing_and_the_old_one_is_kept_twice() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path());
    let old = draw(&mut game, &[(10, 10), (11, 10)]);
    start_until(&mut game, "It died out");
    game.drag(&[(15, 12), (17, 12)]);
    game.frames(30);
    assert_eq!((game.grid().generation(), game.cells()), (0, points([(15, 12), (16, 12), (17, 12)])));
    let new = game.grid().clone();
    game.until_idle();
    game.until_stored();
    let mut crashed = Game::after_a_crash(home.path());
    assert_eq!((crashed.grid().clone(), crashed.missing(std::slice::from_ref(&old))), (new, vec![]));

    game.send(EditCommand::Undo);
    game.until(|game| game.shows(BACK));
    game.press(BACK);
    assert_eq!(*game.grid(), old);
}

#[test]
fn start_runs_a_dead_board_again_and_says_so_of_an_empty_one() {
    let mut game = Game::new();
    draw(&mut game, &[]);
    game.press("Start");
    assert!(!game.is_running() && game.has_notice("Nothing is alive yet"));
    let drawing = draw(&mut game, &[(10, 10)]);
    start_until(&mut game, "It died out");
    game.press("Start");
    assert!(game.is_running() && *game.grid() == drawing);
    game.until_stopped();
    assert_eq!(game.grid().generation(), 1);
}

#[test]
fn a_drawing_that_settles_is_named_and_its_card_belongs_to_its_tab() {
    let mut game = Game::new();
    let corners_and_glider =
        [(2, 2), (3, 2), (2, 3), (8, 2), (9, 2), (8, 3), (21, 20), (22, 21), (20, 22), (21, 22), (22, 22)];
    draw(&mut game, &corners_and_glider);
    start_until(&mut game, "It became 2 blocks and a glider");
    assert!(game.is_running() && game.shows("Settled at generation 1."));
    game.send(TabCommand::New);
    game.frames(2);
    assert!(!game.shows("It became"));
    draw(&mut game, &[(0, 0), (1, 0), (2, 0)]);
    start_until(&mut game, "This is a blinker");
    game.press("Put the card away");
    game.frames(30);
    assert!(!game.shows("This is"));
}

#[test]
fn the_first_scene_has_no_card_and_its_glider_flies_for_ever() {
    let mut game = Game::new();
    game.send(RunCommand::Advance(1000));
    game.until_stopped();
    game.until_idle();
    assert_eq!(game.grid().cropped(Rect::at((250, 250), 20, 20)).population(), 5);
    assert!(!game.shows("Back to"));
}

#[test]
fn the_card_keeps_clear_of_the_cells_that_it_speaks_of() {
    let mut game = Game::new();
    draw(&mut game, &[(20, 10)]);
    start_until(&mut game, "It died out");
    let usual_place = game.panels.get_by_label(BACK).rect();
    let under_it =
        game.get::<View>().cell_at([usual_place.center().x, usual_place.center().y].map(f64::from).into());
    game.send(EditCommand::Clear);
    game.frames(3);
    game.click(under_it.x, under_it.y);
    assert_eq!(game.grid().population(), 1);
    start_until(&mut game, "It died out");
    assert!(!game.panels.get_by_label(BACK).rect().expand(30.0).intersects(usual_place));
}

#[test]
fn clicks_that_die_beside_the_first_scene_are_explained_too() {
    let mut game = Game::new();
    game.drag(&[(30, 25), (31, 25)]);
    start_until(&mut game, "Your loose cells died, which leaves a glider and a pulsar");
    assert!(game.shows("these had too few") && game.shows(BACK));
}
