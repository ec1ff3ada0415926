//! Following a post's script, and copying the board as a post.

use bevy::input::keyboard::Key;
use petri::game::{
    Board, CopiedText, EditCommand, FileCommand, Playback, RunCommand, Speed, TabCommand, View, ViewCommand,
};
use petri::{Point, Rect};

use crate::harness::{Game, letter};
use crate::labels::cell_of;

fn glider_with(script: &str) -> Game {
    let mut game = Game::with(&format!("#C [[ {script} ]]\nx = 3, y = 3\nbo$2bo$3o!"));
    game.frames(3);
    game
}

fn view_of(game: &Game) -> (Point, String) {
    (game.get::<View>().centre(), game.get::<View>().cell_size().to_string())
}

#[test]
fn the_camera_and_the_speed_are_set() {
    let game = glider_with("X 10 Y -4 ZOOM 6 GPS 20");
    assert_eq!(view_of(&game), (Point::new(11, -3), "6".into()));
    assert!(game.shows("20 gen/s") && !game.is_running());
    assert_eq!(view_of(&glider_with("zoom -4")), (Point::new(1, 1), "0.25".into()));
    assert!(glider_with("AUTOFIT").get::<View>().is_following());
}

#[test]
fn a_run_stops_where_the_script_says_and_can_go_on() {
    for speed in [Speed::from(8), Speed::HYPER] {
        let mut game = glider_with("AUTOSTART STOP 37");
        assert!(game.is_running());
        game.send(RunCommand::SetSpeed(speed));
        game.until_stopped();
        assert_eq!(game.grid().generation(), 37);
        game.send(RunCommand::Start);
        game.until(|game| game.grid().generation() > 50);
    }
}

#[test]
fn a_loop_tracks_and_begins_again_until_the_first_edit() {
    let mut game = glider_with("AUTOSTART GPS 240 ZOOM 8 TRACKLOOP 40 1/4 1/4");
    let mut generations = Vec::new();
    for _ in 0..40 {
        game.frames(1);
        let behind = game.grid().bounds().unwrap().centre().x - game.get::<View>().centre().x;
        assert!(behind.abs() <= 1);
        generations.push(game.grid().generation());
    }
    assert!(generations.iter().all(|&generation| generation < 40) && !generations.is_sorted());
    game.send(RunCommand::Stop);
    let corner = game.grid().bounds().unwrap().min();
    game.click(corner.x - 9, corner.y + 9);
    game.send(RunCommand::Start);
    game.until(|game| game.grid().generation() > 100);
}

#[test]
fn what_is_not_followed_is_listed_and_saved_and_a_launch_does_not_start_it() {
    let script = "AUTOSTART THEME Book GRID COLOR ARROW Red ARROW 0 0 9 9 8 POLYFILL 0 0 5 0 2 1 0 5 8 T 50 ZOOM 2 LOOP OFF";
    let home = tempfile::tempdir().unwrap();
    let mut game = Game::stored_in(home.path());
    let pattern = petri::format::read(format!("#C [[ {script} ]]\nx = 3, y = 1\n3o!").as_bytes()).unwrap();
    game.send(FileCommand::OpenPattern(Box::new(pattern)));
    game.frames(3);
    assert!(game.shows("Not followed, but saved with it: THEME, GRID, COLOR, T, ZOOM at a waypoint."));
    drop(game);
    let mut game = Game::stored_in(home.path());
    game.frames(5);
    assert!(!game.get::<Playback>().is_playing() && game.get::<Board>().info().comments[0].contains(script));
}

#[test]
fn a_post_that_is_pasted_into_a_new_tab_is_followed() {
    let mut game = Game::new();
    game.send(TabCommand::New);
    game.world().resource_mut::<CopiedText>().0 =
        "[code]\nx = 3, y = 1, rule = B3/S23\n3o!\n#C [[ ZOOM 12 AUTOSTART ]]\n[/code]".into();
    game.send(EditCommand::Paste);
    game.until(Game::is_running);
    assert_eq!(view_of(&game), (Point::new(1, 0), "12".into()));
}

#[test]
fn odd_scripts_do_no_harm() {
    for script in [
        "ZOOM 1e308 X 1e308 Y -1e308",
        "TRACK 1e308 -1e308 GPS 1e308 AUTOSTART",
        "LOOP 1e308 STOP 0 GPS -1 Z 0 X",
        "POLYFILL 0 0 1e308 0 0 0 0 0 1 ARROW 1 1 1 1 1",
    ] {
        let mut game = glider_with(script);
        game.frames(5);
        assert_eq!(game.grid().population(), 5, "{script}");
    }
}

#[test]
fn a_post_opens_with_the_view_the_speed_and_the_labels_that_it_was_copied_with() {
    let mut game = Game::with("#C [[ LABEL 21 6 8 \"[/code] me\" ]]\nx = 23, y = 8\n2o$2o4$21bo$22bo$20b3o!");
    game.frames(2);
    game.send(ViewCommand::Look { at: Point::new(25, 2), cell_size: 11.0 });
    game.send(RunCommand::SetSpeed(Speed::from(5)));
    game.send(EditCommand::Select(Some(Rect::at((15, 0), 12, 12))));
    game.keys(&[Key::Control, Key::Shift, letter("c")]);
    let post = game.get::<CopiedText>().0.clone();
    let lines = [
        "[code]",
        "#C [[ LABEL 1 1 11 \"[ /code] me\" ]]",
        "#C [[ ZOOM 11 X 4 Y -4 GPS 30 ]]",
        "x = 3, y = 3, rule = B3/S23",
        "bo$2bo$3o!",
        "[/code]",
    ];
    assert_eq!(post.lines().collect::<Vec<_>>(), lines);
    game.send(FileCommand::OpenClipboard);
    game.until_idle();
    assert_eq!(view_of(&game), (Point::new(5, -3), "11".into()));
    assert_eq!(cell_of(&mut game, "[ /code] me"), Some((1, 1)));
}
