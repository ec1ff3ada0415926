//! Start, Stop, Advance and the other controls, pressed by their labels.

use bevy::input::keyboard::{Key, KeyCode};
use egui_kittest::kittest::Queryable;
use petri::advance;
use petri::game::{Playback, RunCommand, Speed};

use crate::harness::{Game, first_grid, letter};

const FIELD: &str = "Generations to advance";

#[test]
fn it_opens_stopped_on_the_demo() {
    let mut game = Game::new();
    game.frames(30);
    assert_eq!(*game.grid(), first_grid());
    assert!(game.shows("Generation") && game.shows("53"));
}

#[test]
fn start_runs_at_the_chosen_speed_until_stop() {
    let mut game = Game::new();
    game.press("Start");
    game.frames(120);
    game.press("Stop");
    let stopped = game.grid().clone();
    assert!((30..=32).contains(&stopped.generation()), "two seconds at 15 a second: {stopped:?}");
    game.frames(30);
    assert_eq!(*game.grid(), stopped);
    assert_eq!(stopped, advance(&first_grid(), stopped.generation()).unwrap());
}

#[test]
fn advance_7_shows_each_generation_and_ends_at_7() {
    let mut game = Game::new();
    game.fill(FIELD, "7");
    game.press("Advance");
    let mut seen = vec![];
    for _ in 0..90 {
        seen.push(game.grid().generation());
        assert!(!game.is_running() || game.shows(&format!("{} of 7", game.grid().generation())));
        game.frames(1);
    }
    seen.dedup();
    assert_eq!(seen, [1, 2, 3, 4, 5, 6, 7]);
    assert!(!game.is_running());
}

#[test]
fn enter_starts_an_advance_and_a_long_one_speeds_up() {
    let mut game = Game::new();
    game.fill(FIELD, " 1,000 ");
    game.enter();
    game.frames(200);
    game.until_stopped();
    assert_eq!(game.grid().generation(), 1000);
    game.fill(FIELD, "1e12");
    game.enter();
    game.until_stopped();
    assert_eq!(*game.grid(), advance(&first_grid(), 1_000_000_001_000).unwrap());
}

#[test]
fn an_advance_of_30_seconds_keeps_the_chosen_speed() {
    let mut game = Game::new();
    game.send(RunCommand::Advance(450));
    game.frames(60);
    assert_eq!(game.grid().generation(), 16);
}

#[test]
fn stop_interrupts_an_advance() {
    for (rle, generations) in [("3o!", 400), ("x = 0, y = 0, rule = B2/S\n2o$bo!", 1 << 80)] {
        let mut game = Game::with(rle);
        let start = game.grid().clone();
        game.send(RunCommand::Advance(generations));
        game.until(|game| game.grid().generation() > 2);
        game.press("Stop");
        let stopped = game.grid().clone();
        game.frames(30);
        assert!(!game.is_running() && *game.grid() == stopped && stopped.generation() < generations);
        assert_eq!(stopped, advance(&start, stopped.generation()).unwrap());
    }
}

#[test]
fn a_bad_number_gets_a_message_and_starts_nothing() {
    let mut game = Game::new();
    for (text, message) in [("0", "at least 1"), ("-3", "negative"), ("many", "digits")] {
        game.fill(FIELD, text);
        game.press("Advance");
        assert!(game.shows(message) && !game.is_running() && game.grid().generation() == 0, "{text}");
    }
}

#[test]
fn step_reset_clear_and_random() {
    let mut game = Game::in_a_box();
    game.click(5, 30);
    let seeded = game.grid().clone();
    game.press("Step");
    assert_eq!(*game.grid(), petri::tick(&seeded));
    game.press("Reset");
    assert_eq!(*game.grid(), seeded);
    game.press("Clear");
    assert_eq!(*game.grid(), seeded.emptied());
    game.press("Random");
    assert!((400..800).contains(&game.grid().population()));
}

#[test]
fn an_edit_is_never_overwritten_by_work_in_the_background() {
    let mut game = Game::with("2o$2o!");
    game.send(RunCommand::SetSpeed(Speed::HYPER));
    game.send(RunCommand::Start);
    game.until(|game| game.grid().generation() > 1000);
    game.drag(&[(6, 6), (7, 6), (7, 7), (6, 7)]);
    let edited_at = game.grid().generation();
    game.until(|game| game.grid().generation() > edited_at + 100_000);
    assert_eq!(game.grid().population(), 8);
}

#[test]
fn keys_work_except_while_typing() {
    let mut game = Game::new();
    game.keys(&[letter("n")]);
    game.keys(&[letter("+")]);
    assert_eq!(
        (game.grid().generation(), game.get::<Playback>().speed().to_string().as_str()),
        (1, "30 gen/s")
    );
    game.fill(FIELD, "1");
    game.keys(&[letter("n")]);
    game.keys(&[Key::Space]);
    assert!(game.grid().generation() == 1 && !game.is_running());
}

#[test]
fn keys_work_under_any_layout() {
    // Russian, Greek, Hebrew, Arabic and German.
    for (z, z_code, step) in [
        ("я", KeyCode::KeyZ, "т"),
        ("ζ", KeyCode::KeyZ, "ν"),
        ("ז", KeyCode::KeyZ, "מ"),
        ("ئ", KeyCode::KeyZ, "ى"),
        ("z", KeyCode::KeyY, "n"),
    ] {
        let mut game = Game::new();
        game.keys_at(&[letter(step)], KeyCode::KeyN);
        assert_eq!(game.grid().generation(), 1, "{step}");
        game.keys_at(&[Key::Control, letter(z)], z_code);
        assert_eq!(game.grid().generation(), 0, "{z}");
    }
    // Dvorak has a comma where W is, and Hebrew an apostrophe.
    let mut game = Game::new();
    game.keys_at(&[Key::Control, letter(",")], KeyCode::KeyW);
    assert_eq!(game.grid().population(), 53);
    game.keys_at(&[Key::Control, letter("'")], KeyCode::KeyW);
    assert_eq!(game.grid().population(), 0);
}

#[test]
fn changing_the_board_keeps_what_fits_and_says_how_much_did_not() {
    let mut game = Game::in_a_box();
    let cells = game.cells();
    game.press("Board");
    game.press("Infinite plane");
    assert_eq!((game.grid().rule_string().as_str(), game.cells()), ("B3/S23", cells));
    game.press("Board");
    game.fill("Board width", "20");
    game.press("Torus");
    game.press("Set board");
    let lost = 53 - game.grid().population();
    assert_eq!(game.grid().rule_string(), "B3/S23:T20,40");
    assert!(lost > 0 && game.has_notice(&format!("{lost} cells did not fit")));
    game.press("Board");
    game.press("Wrapping 10×10");
    assert_eq!(game.grid().rule_string(), "B3/S23:T10,10+1");
}

#[test]
fn no_control_is_clipped_or_overlaps_another_at_any_width() {
    for width in [800, 900, 1100, 1290, 1300, 1360] {
        let game = Game::in_window(width, 500, 1.0, |_| {});
        let labels =
            ["Reset", "Back", "Start", "Stop", "Step", "Advance", FIELD, "15 gen/s", "Random", "Clear"];
        let rects = labels.map(|label| game.panels.get_by_label(label).rect());
        assert!(
            rects.iter().all(|rect| rect.right() <= width as f32 && rect.bottom() <= 500.0),
            "{width}: {rects:?}"
        );
        assert!(
            rects.iter().all(|a| rects.iter().all(|b| a == b || !a.intersects(*b))),
            "{width}: {rects:?}"
        );
    }
}

#[test]
fn a_tap_on_the_speed_slider_moves_it() {
    use bevy_egui::egui::{Event, Modifiers, PointerButton, accesskit::Role};
    let mut game = Game::new();
    let pos = game.panels.get_by_role_and_label(Role::Slider, "Speed").rect().right_center()
        - bevy_egui::egui::vec2(2.0, 0.0);
    let button = |pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    game.panels.event(Event::PointerMoved(pos));
    game.frames(2);
    game.panels.input_mut().events.extend([button(true), button(false)]);
    game.frames(3);
    assert_eq!(game.get::<Playback>().speed(), Speed::HYPER);
}
